"""The organizer's Markdown as HTML that can do nothing but show text, links and the site's own pictures."""

import re
from html import escape
from urllib.parse import urlsplit

from markupsafe import Markup

_TAGS = "a b blockquote br code del em h2 h3 h4 h5 h6 hr i img li ol p pre strong sub sup table tbody td th thead tr ul"
_TANGLED = 400  # Python-Markdown slows with the square of such marks in one paragraph


def _attribute(tag: str, name: str, value: str) -> str | None:
    if name not in ("src", "href"):
        return value
    try:
        address = urlsplit(value.replace("\\", "/").strip())
    except ValueError:
        return None
    if address.scheme or address.netloc or address.path.startswith("//"):
        return value if name == "href" else None  # nothing is loaded from another host
    return re.sub(r"\.md(?=#|$)", ".html", value)


def to_html(text: str, top_heading: int) -> Markup:
    """Its largest heading becomes `h{top_heading}`, to fit under the page's own."""
    if not text:
        return Markup()
    import markdown
    import nh3

    plain = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in text.split("\n\n"))
    tangled = text.count("<") > 5 * _TANGLED or any(sum(map(p.count, "[*_`<")) > _TANGLED for p in text.split("\n\n"))
    try:
        html = plain if tangled else markdown.markdown(text, extensions=["tables", "sane_lists", "fenced_code"])
    except (RecursionError, AssertionError):  # its HTML parser asserts on some stray marks
        html = plain
    shift = top_heading - min(map(int, re.findall(r"<h([1-6])\b", html)), default=1)
    html = re.sub(r"(</?h)([1-6])\b", lambda found: f"{found[1]}{min(6, int(found[2]) + shift)}", html)
    allowed = {"a": {"href", "title"}, "img": {"src", "alt", "title"}, "ol": {"start"}}
    schemes = {"http", "https", "mailto", "tel"}
    return Markup(
        nh3.clean(html, set(_TAGS.split()), attributes=allowed, attribute_filter=_attribute, url_schemes=schemes)
    )


def split_title(text: str, name: str) -> tuple[str, str]:
    """A page's title, from its opening heading or else its file's name, and the rest of it."""
    if found := re.match(r"\s*# +(.+?)[ #]*(?:\n|$)", text):
        return found[1], text[found.end() :]
    return name.rpartition("/")[2].replace("-", " ").replace("_", " ").capitalize(), text
