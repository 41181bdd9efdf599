"""An SVG picture that can do nothing but be looked at."""

import re
from collections.abc import Callable
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

_SVG, _XLINK, _XML = (
    "http://www.w3.org/2000/svg",
    "http://www.w3.org/1999/xlink",
    "http://www.w3.org/XML/1998/namespace",
)
_ACTIVE = {"script", "foreignobject", "handler", "listener", "iframe", "embed", "object", "metadata"}
_GEOMETRY = {"d", "points", "transform", "viewBox"}
_OWN = re.compile(r"\s*(#|data:image/(png|jpe?g|gif|webp)[;,])", re.I)
_FETCHES = re.compile(r"@import|image-set|\\|url\((?!\s*['\"]?\s*(#|data:))", re.I)


def harmless(data: bytes, public: Callable[[str], str]) -> bytes | None:
    """Without scripts, other hosts' files and the drawing program's notes, and with `public` applied to its words.

    None if it is no SVG that can be read.
    """
    try:
        root = ElementTree.fromstring(data)
        if _split(root.tag) not in ((_SVG, "svg"), ("", "svg")):
            return None
        _clean(root, public)
        root.attrib |= {"xmlns": _SVG, "xmlns:xlink": _XLINK}
        return ElementTree.tostring(root, "unicode").encode()
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError):
        return None


def _split(name: str) -> tuple[str, str]:
    space, _, local = name.lstrip("{").rpartition("}")
    return space, local


def _clean(element: Element, public: Callable[[str], str]) -> None:
    element.tag = _split(element.tag)[1]
    attributes = {}
    for name, value in element.attrib.items():
        space, local = _split(name)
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
        _clean(child, public)


def _is_active(element: Element) -> bool:
    space, tag = _split(element.tag)
    animated = element.get("attributeName", "").strip().lower().rpartition(":")[2]
    if space not in ("", _SVG) or tag.lower() in _ACTIVE or animated == "href" or animated.startswith("on"):
        return True
    return tag == "style" and bool(_FETCHES.search("".join(element.itertext())))


def _is_harmless(tag: str, name: str, value: str) -> bool:
    if name in ("href", "src"):
        return bool(_OWN.match(value)) or (tag == "a" and value.startswith(("https://", "http://")))
    return not (name.startswith("on") or name == "base" or _FETCHES.search(value))
