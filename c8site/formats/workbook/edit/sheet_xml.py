"""Edits to one sheet's XML, made on its text so that everything not edited stays exactly as it was."""

import re
from collections.abc import Container, Mapping, Sequence
from html import escape

from c8site.formats.workbook.grid import GUARDED
from c8site.formats.workbook.layout import Value
from c8site.formats.workbook.scan import Address, address
from c8site.problems import column_letters

_AFTER_VALIDATIONS = (
    "hyperlinks|printOptions|pageMargins|pageSetup|headerFooter|rowBreaks|colBreaks|customProperties|cellWatches|"
    "ignoredErrors|smartTags|drawing|legacyDrawing|legacyDrawingHF|picture|oleObjects|controls|webPublishItems|"
    "tableParts|extLst"
)


def element(name: str) -> re.Pattern[str]:
    """Matches a whole element: group 1 is its attributes, and group 2 its content."""
    return re.compile(rf"<(?:\w+:)?{name}((?:\s[^>]*?)?)(?:/>|>(.*?)</(?:\w+:)?{name}>)", re.S)


def attribute(attributes: str, name: str) -> str | None:
    found = re.search(rf"""\s{name}\s*=\s*(["'])(.*?)\1""", attributes)
    return found[2] if found else None


def without(attributes: str, names: str) -> str:
    return re.sub(rf"""\s(?:{names})\s*=\s*(["']).*?\1""", "", attributes)


def prefixed(fragment: str, document: str) -> str:
    """New elements take the namespace prefix, if any, that the document gives its own."""
    root = re.search(r"<(\w+:)?\w", document)
    return re.sub(r"<(/?)(?=\w+[\s/>])", rf"<\g<1>{root[1]}", fragment) if root and root[1] else fragment


def cell_text(text: str) -> str:
    """Spreadsheets read `_x0041_` as an escaped letter, and the grid takes one apostrophe off `'=`."""
    text = f"'{text}" if GUARDED.match(text) else text
    return re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)


def set_cells(
    xml: str, cells: Mapping[Address, Value], styles: Mapping[Address, int], ours: Sequence[int | None]
) -> str:
    """Text goes in as an inline string, which is never a formula and needs no other part.

    A style replaces only the default or one of `ours`: the organizer's formatting stays.
    """
    data = element("sheetData").search(xml)
    if data is None:
        raise ValueError("a sheet without cells")
    rows: dict[int, tuple[str, str, str]] = {}
    number = 0
    for row in element("row").finditer(data[2] or ""):
        number = int(attribute(row[1], "r") or number + 1)
        rows[number] = row[0] if attribute(row[1], "r") else "", row[1], row[2] or ""
    changes: dict[int, list[int]] = {number: [] for number, row in rows.items() if not row[0]}
    for number, column in {**styles, **cells}:
        changes.setdefault(number, []).append(column)
    for number, columns in changes.items():
        _, attributes, content = rows.get(number, ("", "", ""))
        old: dict[int, tuple[str, str]] = {}
        column = 0
        for cell in element("c").finditer(content):
            column = address(reference)[1] if (reference := attribute(cell[1], "r")) else column + 1
            old[column] = without(cell[1], "r"), cell[2] or ""
        for column in columns:
            kept, value = old.get(column, ("", ""))
            if (number, column) in cells:
                kind, value = _value(cells[number, column])
                kept = without(kept, "t|cm|vm") + kind
            if (number, column) in styles and int(attribute(kept, "s") or 0) in (0, *ours):
                kept = f' s="{styles[number, column]}"' + without(kept, "s")
            old[column] = kept, value
        inner = "".join(f'<c r="{column_letters(n)}{number}"{a}>{v}</c>' for n, (a, v) in sorted(old.items()))
        attributes = without(attributes, "r|spans|hidden" if columns else "r")
        rows[number] = f'<row r="{number}"{attributes}>{inner}</row>', "", ""
    body = prefixed(f"<sheetData>{''.join(rows[number][0] for number in sorted(rows))}</sheetData>", xml)
    head = element("dimension").sub(lambda old: _dimension(old, list(cells), xml), xml[: data.start()], 1)
    return head + body + xml[data.end() :]


def _value(value: Value) -> tuple[str, str]:
    if isinstance(value, str):
        return ' t="inlineStr"', f"<is><t>{escape(cell_text(value), False)}</t></is>"
    return "", "" if value is None else f"<v>{value}</v>"


def _dimension(old: re.Match[str], cells: list[Address], xml: str) -> str:
    rows, columns = zip(*cells, address((attribute(old[1], "ref") or "A1").rpartition(":")[2]), strict=True)
    return prefixed(f'<dimension ref="A1:{column_letters(max(columns))}{max(rows)}"/>', xml)


def set_columns(xml: str, widths: Mapping[int, float], style: int | None) -> str:
    spans = [(n, n, f' width="{width}" customWidth="1" style="{style or 0}"') for n, width in widths.items()]
    old = element("cols").search(xml)
    for column in element("col").finditer(old[2] or "" if old else ""):
        first, last = (int(attribute(column[1], edge) or 1) for edge in ("min", "max"))
        for edge in (*sorted(n for n in widths if first <= n <= last), last + 1):
            if first < edge:
                spans.append((first, edge - 1, without(column[1], "min|max")))
            first = edge + 1
    entries = "".join(f'<col min="{first}" max="{last}"{rest}/>' for first, last, rest in sorted(spans))
    new = prefixed(f"<cols>{entries}</cols>", xml)
    if old:
        return xml[: old.start()] + new + xml[old.end() :]
    return re.sub(r"(?=<(?:\w+:)?sheetData\b)", lambda _: new, xml, count=1)


def set_validations(xml: str, columns: Container[int], header_row: int, validations: Sequence[str]) -> str:
    """Replaces the checks that came with these columns' old headers, also where Excel keeps them in an extension."""

    def unless_ours(old: re.Match[str]) -> str:
        inner = element("sqref").search(old[2] or "")
        ranges = [part.split(":") for part in (attribute(old[1], "sqref") or (inner[2] if inner else "")).split()]
        corners = [[address(end if end[-1:].isdigit() else f"{end}1") for end in ends] for ends in ranges]
        ours = all(ends[0][0] - header_row in (0, 1) and all(n in columns for _, n in ends) for ends in corners)
        return "" if ours else old[0]

    split = xml.rindex("sheetData")
    head, tail = xml[:split], element("dataValidation").sub(unless_ours, xml[split:])
    theirs = ""
    for group in reversed(list(element("dataValidations").finditer(tail))):
        if "x14" not in group[0][:6]:
            theirs = group[2] or ""
        rest = re.sub(r'\scount="\d+"', "", group[0], count=1) if "x14" in group[0][:6] and group[2] else ""
        tail = tail[: group.start()] + rest + tail[group.end() :]
    tail = re.sub(
        r"<(?:\w+:)?extLst>\s*</(?:\w+:)?extLst>", "", re.sub(r"<(?:\w+:)?ext\s[^>]*>\s*</(?:\w+:)?ext>", "", tail)
    )
    nested = [m.end() for m in re.finditer(prefixed("</customSheetViews>|</conditionalFormatting>", xml), tail)]
    after = re.compile(rf"<(?:\w+:)?(?:{_AFTER_VALIDATIONS})\b|</(?:\w+:)?worksheet>").search(
        tail, max(nested, default=0)
    )
    assert after is not None
    total = len(validations) + len(element("dataValidation").findall(theirs))
    if not total:
        return head + tail
    new = prefixed(f'<dataValidations count="{total}">{theirs}{"".join(validations)}</dataValidations>', xml)
    return head + tail[: after.start()] + new + tail[after.start() :]


def set_selected(xml: str, selected: bool) -> str:
    """Excel types into every selected sheet at once, so selecting one means clearing the flag on the others."""
    view = re.search(r"<(?:\w+:)?sheetView(?=[\s/>])([^>]*?)/?>", xml)
    if view is None:
        new = prefixed('<sheetViews><sheetView tabSelected="1" workbookViewId="0"/></sheetViews>', xml) * selected
        return re.sub(r"(?=<(?:\w+:)?(?:sheetFormatPr|cols|sheetData)\b)", lambda _: new, xml, count=1)
    if (attribute(view[1], "tabSelected") in ("1", "true")) == selected:
        return xml
    attributes = ' tabSelected="1"' * selected + without(view[1], "tabSelected")
    return xml[: view.start(1)] + attributes + xml[view.end(1) :]
