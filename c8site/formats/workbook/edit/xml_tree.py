"""One XML part of a workbook, as a tree that keeps the prefixes of its names.

ElementTree's own parser resolves namespaces, and its writer then renames the prefixes that `mc:Ignorable` refers to.
Fed by expat with namespaces off, it takes `x:row` and `xmlns:x` for plain names and writes them back as they were.
"""

from collections.abc import Collection, Mapping
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

_CHUNK = 4096
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'


def parse(xml: bytes, until: str = "") -> Element:
    """Parses a part.

    With `until`, it stops soon after the top's child of that name begins, which spares a sheet's cells.
    """
    builder, parser = TreeBuilder(), expat.ParserCreate()
    holder = builder.start("", {})
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    for start in range(0, len(xml), _CHUNK):
        parser.Parse(xml[start : start + _CHUNK])
        if until and len(holder) and children(holder[0], until):
            return holder[0]
    parser.Parse(b"", True)
    return holder[0]


def write(root: Element) -> bytes:
    """Gives a part's bytes. A carriage return survives parsing only as a reference, so it is written as one."""
    return (_DECLARATION + tostring(root, "unicode").replace("\r", "&#13;")).encode()


def name_of(element: Element) -> str:
    """Gives an element's name without its prefix."""
    return element.tag.rpartition(":")[2]


def children(parent: Element, *path: str) -> list[Element]:
    """Finds the elements at the end of a path of names, whatever their prefixes."""
    found = [parent]
    for name in path:
        found = [child for element in found for child in element if child.tag == name or name_of(child) == name]
    return found


def add(parent: Element, name: str, attributes: Mapping[str, object] = {}, at: int | None = None) -> Element:
    """Adds a child, with its parent's prefix and so in its namespace."""
    prefix, colon, _ = parent.tag.rpartition(":")
    child = Element(prefix + colon + name)
    for key, value in attributes.items():
        child.set(key, str(value))
    parent.insert(len(parent) if at is None else at, child)
    return child


def ensure(parent: Element, name: str, after: Collection[str] = ()) -> Element:
    """Gives the child of this name, adding it if need be.

    The schema fixes the order, so it goes behind those in `after`.
    """
    if found := children(parent, name):
        return found[0]
    return add(parent, name, at=max((n for n, child in enumerate(parent, 1) if name_of(child) in after), default=0))


def is_on(element: Element, attribute: str) -> bool:
    return element.get(attribute) in ("1", "true")
