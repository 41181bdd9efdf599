"""The club's own pages, pictures and logo, as they may be published. An SVG picture loses all that could run."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from c8site.club.folder import files_in
from c8site.club.privacy import Redactor
from c8site.club.settings import PICTURES
from c8site.formats.text import decode
from c8site.names import INVISIBLE
from c8site.problems import Place, Problems, Refused
from c8site.storage import display_path, read_bytes


class PublicFile(NamedTuple):
    """One of the club's files that is copied to the site."""

    path: Path
    cleaned: bytes | None = None  # to publish in place of what the file holds

    def read_bytes(self) -> bytes:
        return self.path.read_bytes() if self.cleaned is None else self.cleaned


class OwnFiles(NamedTuple):
    """The pages and files that a club has added to its site, and what is wrong with them."""

    pages: dict[str, str]  # Markdown, by name
    files: dict[str, PublicFile]  # by their path in the site
    problems: Problems


def read_own_files(root: Path, logo: str, redactor: Redactor) -> OwnFiles:
    """Reads the logo and pages/, with hidden names replaced. A file whose name holds one is left out."""
    own, folder = OwnFiles({}, {}, Problems()), root / "pages"
    wanted = {f"assets/logo{Path(logo).suffix.lower()}": root / logo} if logo else {}
    for path in (path for path in files_in(folder) if path.suffix.lower() in (".md", ".pdf", *PICTURES)):
        name = path.relative_to(folder).as_posix()
        target = path.resolve()
        if not target.is_relative_to(root.resolve() / "pages") or target.suffix.lower() != path.suffix.lower():
            message = "this is a link to a file that is no page or picture in pages/, so it is not published."
            own.problems.warn(Place(display_path(path)), "file-not-read", f"{message} Copy the file here instead.")
        elif redactor.admits(name, path, own.problems):
            wanted[f"pages/{name}"] = path
    for path in files_in(root / "templates" / "assets") if redactor.hidden else ():
        redactor.admits(path.relative_to(root / "templates" / "assets").as_posix(), path, own.problems)
    for address, path in wanted.items():
        try:
            _read(address, path, redactor, own)
        except Refused as refusal:
            own.problems.extend(refusal.problems)
    return own


def _read(address: str, path: Path, redactor: Redactor, own: OwnFiles) -> None:
    place, ending = Place(display_path(path)), path.suffix.lower()
    if ending == ".md":
        text = INVISIBLE.sub("", "\n".join(decode(read_bytes(path), place, own.problems).text.splitlines()))
        redactor.require_decided(text, place, own.problems, by_line=True)
        own.pages[address.removeprefix("pages/").removesuffix(path.suffix)] = redactor.text(text)
    elif ending != ".svg":
        own.files[address] = PublicFile(path)
    else:
        if cleaned := clean_svg(read_bytes(path), redactor.text):
            own.files[address] = PublicFile(path, cleaned)
        else:
            message = "this is not an SVG picture that can be read, so it is not published. Save it again, or as PNG."
            own.problems.warn(place, "file-not-read", message)


_SVG, _XLINK, _XML = (
    "http://www.w3.org/2000/svg",
    "http://www.w3.org/1999/xlink",
    "http://www.w3.org/XML/1998/namespace",
)
_ACTIVE = {"script", "foreignobject", "handler", "listener", "iframe", "embed", "object", "metadata"}
_GEOMETRY = {"d", "points", "transform", "viewBox"}
_OWN = re.compile(r"\s*(#|data:image/(png|jpe?g|gif|webp)[;,])", re.I)
_FETCHES = re.compile(r"@import|image-set|\\|url\((?!\s*['\"]?\s*(#|data:))", re.I)


def clean_svg(data: bytes, public: Callable[[str], str]) -> bytes | None:
    """Gives an SVG picture without scripts, other hosts' files and the drawing program's notes.

    `public` is applied to its words. The result is None if this is no SVG that can be read.
    """
    try:
        root = ElementTree.fromstring(data)
        if _split_tag(root.tag) not in ((_SVG, "svg"), ("", "svg")):
            return None
        _clean_element(root, public)
        root.attrib |= {"xmlns": _SVG, "xmlns:xlink": _XLINK}
        return ElementTree.tostring(root, "unicode").encode()
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError):
        return None


def _split_tag(name: str) -> tuple[str, str]:
    space, _, local = name.lstrip("{").rpartition("}")
    return space, local


def _clean_element(element: Element, public: Callable[[str], str]) -> None:
    element.tag = _split_tag(element.tag)[1]
    attributes = {}
    for name, value in element.attrib.items():
        space, local = _split_tag(name)
        if space in ("", _XLINK, _XML) and _is_harmless(element.tag, local.lower(), value):
            is_drawing = local in _GEOMETRY or value.startswith("data:")
            attributes[f"xlink:{local}" if space == _XLINK else name] = value if is_drawing else public(value)
    element.attrib = attributes
    element[:] = [child for child in element if not _is_active(child)]
    if element.tag == "text" and len(element) and (words := " ".join(element.itertext())) != public(words):
        element[:], element.text = [], words  # a name may run over several spans
    element.text = element.text and public(element.text)
    for child in element:
        child.tail = child.tail and public(child.tail)
        _clean_element(child, public)


def _is_active(element: Element) -> bool:
    space, tag = _split_tag(element.tag)
    animated = element.get("attributeName", "").strip().lower().rpartition(":")[2]
    if space not in ("", _SVG) or tag.lower() in _ACTIVE or animated == "href" or animated.startswith("on"):
        return True
    return tag == "style" and bool(_FETCHES.search("".join(element.itertext())))


def _is_harmless(tag: str, name: str, value: str) -> bool:
    if name in ("href", "src"):
        return bool(_OWN.match(value)) or (tag == "a" and value.startswith(("https://", "http://")))
    return not (name.startswith("on") or name == "base" or _FETCHES.search(value))
