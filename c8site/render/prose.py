"""The organizer's Markdown as HTML that can do nothing but show text, links and the site's own pictures."""

import re
from html import escape
from urllib.parse import urlsplit

from markupsafe import Markup

_TAGS = "a b blockquote br code del em h2 h3 h4 h5 h6 hr i img li ol p pre strong sub sup table tbody td th thead tr ul"
_EXTENSIONS = ["tables", "sane_lists", "fenced_code"]
_TANGLED = 400  # Python-Markdown slows with the square of such marks in one paragraph


def _address(tag: str, name: str, value: str) -> str | None:
    try:
        address = urlsplit(value.replace("\\", "/").strip())
    except ValueError:
        return None
    if address.scheme or address.netloc or address.path.startswith("//"):
        return value if name == "href" else None  # nothing is loaded from another host
    return re.sub(r"\.md(?=#|$)", ".html", value)


def to_html(text: str, top_heading: int) -> Markup:
    """Renders Markdown as safe HTML. Its largest heading becomes `h{top_heading}`, to fit under the page's own."""
    if not text:
        return Markup()
    import markdown

    plain = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in text.split("\n\n"))
    tangled = text.count("<") > 5 * _TANGLED or any(sum(map(p.count, "[*_`<")) > _TANGLED for p in text.split("\n\n"))
    try:
        html = plain if tangled else markdown.markdown(text, extensions=_EXTENSIONS, output_format="html")
    except (RecursionError, AssertionError):  # its HTML parser asserts on some stray marks
        html = plain
    shift = top_heading - min(map(int, re.findall(r"<h([1-6])\b", html)), default=1)
    html = re.sub(r"(</?h)([1-6])\b", lambda found: f"{found[1]}{min(6, int(found[2]) + shift)}", html)
    return Markup(_sanitised(html))


def _sanitised(html: str) -> str:
    from justhtml import JustHTML, SanitizationPolicy, UrlPolicy, UrlRule

    rules = {("a", "href"): UrlRule(allowed_schemes={"http", "https", "mailto", "tel"}), ("img", "src"): UrlRule()}
    policy = SanitizationPolicy(
        allowed_tags=_TAGS.split(),
        allowed_attributes={"*": {"title", "lang"}, "a": {"href"}, "img": {"src", "alt"}, "ol": {"start"}},
        url_policy=UrlPolicy(allow_rules=rules, url_filter=_address),
        force_link_rel={"noopener", "noreferrer"},
        strip_invisible_unicode=False,  # emoji and Persian need their joiners
    )
    return JustHTML(html, fragment=True, policy=policy).to_html(pretty=False)


def split_title(text: str, name: str) -> tuple[str, str]:
    """A page's title, from its opening heading or else its file's name, and the rest of it."""
    if found := re.match(r"\s*# +(.+?)[ #]*(?:\n|$)", text):
        return found[1], text[found.end() :]
    return name.rpartition("/")[2].replace("-", " ").replace("_", " ").capitalize(), text
