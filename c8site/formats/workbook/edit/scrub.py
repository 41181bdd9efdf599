"""Takes a text, such as a person's name, out of a CSV file or of every part of a workbook, read or not."""

import csv
import io
import re
from collections.abc import Callable, Collection, Mapping
from string import ascii_uppercase
from typing import NamedTuple
from xml.etree.ElementTree import Element

from c8site.formats.workbook.edit.save import EditedPackage
from c8site.formats.workbook.edit.xml_tree import children, name_of
from c8site.formats.workbook.grid import Address, reference
from c8site.formats.workbook.opening import separator_of
from c8site.formats.workbook.package import Package, refusing_damage, relationships_of
from c8site.problems import Place

_PRINT_CODE = re.compile(r'(&"[^"]*"|&K[0-9A-Fa-f+-]{6}|&[0-9]+|&[A-Z])')  # &CAda is Ada, centred
_IN_RUNS = ("si", "is", "text", "p")  # whose text may be cut into differently styled pieces
_FORMULAS = ("f", "definedName", "formula", "formula1", "formula2")
_WORDED = ("v", "name", "display", "displayName", "userId", "tooltip", "descr", "title", "prompt", "url", "Target")


class Scrubbed(NamedTuple):
    """A workbook with a text taken out of it."""

    data: bytes
    left: list[str]  # what still holds the text, or may, in words


def scrub_delimited(text: str, change: Callable[[list[str]], list[str]]) -> str:
    """Passes the cells of each row of a CSV file through `change`. A row that stays the same keeps its bytes."""
    lines, separator, out, start = io.StringIO(text, newline="").readlines(), separator_of(text), io.StringIO(), 0
    for row in (reader := csv.reader(lines, delimiter=separator)):
        old, start = "".join(lines[start : reader.line_num]), reader.line_num
        if (new := change(row)) == row:
            out.write(old)
        else:
            csv.writer(line := io.StringIO(), delimiter=separator).writerow(new)
            out.write(line.getvalue().removesuffix("\r\n") + old[len(old.rstrip("\r\n")) :])
    return out.getvalue()


def scrub_workbook(
    data: bytes, place: Place, reword: Callable[[str], str], cells: Mapping[Place, str], rows: Collection[Place]
) -> Scrubbed:
    """Passes every text through `reword`. These cells get other texts and lose their links, and these rows their notes.

    A formula and a sheet's name stay, since changing them could break the workbook.
    """
    with refusing_damage(place):
        parts = EditedPackage(package := Package(data, place))
        for sheet in {cell.sheet for cell in cells}:
            _set_cells(parts, sheet, {(at.line, at.column): text for at, text in cells.items() if at.sheet == sheet})
        for row in rows:
            _empty_comments(parts, parts.paths[row.sheet], row.line)
        parts.empty_unused_strings()
        left, titles = [], {path.lower(): title for title, path in parts.paths.items()}
        for path in package.paths:
            if path.endswith((".xml", ".rels")):
                if _reword(root := parts.read(path), reword, found := list[str]()):
                    parts.keep(path, root)
                left += [f"{what} on {titles[path]}" if path in titles else what for what in found]
            elif "/media/" in path or "thumbnail" in path or "/embeddings/" in path:
                left.append("a picture, which c8site can't read")
        return Scrubbed(parts.to_bytes(), list(dict.fromkeys(left)))


def _set_cells(parts: EditedPackage, name: str, texts: Mapping[Address, str]) -> None:
    """Gives cells of one sheet other texts, and takes their links away."""
    sheet, path = parts.worksheet(name), parts.paths[name]
    for (row, column), text in texts.items():
        if (cell := sheet.cells(row).get(column)) is not None:
            sheet.write(cell, text or None)
    references = {reference(*at) for at in texts}
    for links in children(sheet.root, "hyperlinks"):
        gone = [link for link in links if link.get("ref") in references]
        ids = {value for link in gone for key, value in link.attrib.items() if key.endswith(":id")}
        links[:] = [link for link in links if link not in gone]
        if ids and parts.package.has(relationships_of(path)):
            targets = parts.open(relationships_of(path))
            targets[:] = [target for target in targets if target.get("Id") not in ids]
        if not len(links):
            sheet.root.remove(links)


def _empty_comments(parts: EditedPackage, path: str, line: int) -> None:
    for part in parts.package.attached_to(path, "comments", "threadedComment"):
        for comment in parts.open(part).iter():
            if comment.get("ref", "").lstrip(ascii_uppercase) == str(line):
                for element in comment.iter():
                    element.text = None


def _reword(element: Element, reword: Callable[[str], str], left: list[str]) -> bool:
    """Rewords an element and all within it, and tells whether that changed anything."""
    kind, changed = name_of(element), False
    if kind in _IN_RUNS and (runs := [each for each in element.iter() if name_of(each) == "t"]):
        whole = "".join(run.text or "" for run in runs)
        if changed := (new := reword(whole)) != whole:
            for run in runs:
                run.text = new if run is runs[0] else ""
    pieces = _PRINT_CODE.split(element.text or "") if kind.endswith(("Header", "Footer")) else [element.text or ""]
    if element.text and (new := "".join(map(reword, pieces))) != element.text:
        if kind in _FORMULAS and not element.text.startswith('"'):  # one in quotes is a drop-down's plain list
            left.append("a formula")
        else:
            element.text, changed = new, True
    for key in (key for key in _WORDED if key in element.attrib):
        is_part = key == "Target" and element.get("TargetMode") != "External"
        if not is_part and (new := reword(element.attrib[key])) != element.attrib[key]:
            if kind in ("sheet", "definedName", "table"):
                left.append("the name of a sheet or a range")
            else:
                element.attrib[key], changed = "about:blank" if key == "Target" else new, True
    return any([changed, *(_reword(child, reword, left) for child in element)])
