"""Putting a round into the organizer's workbook, at the level of the zip's parts.

Loading and saving it with openpyxl would lose saved formula values, pictures and more. Here only the round's sheet,
the parts that list it, and the flag of the sheet that was selected ever change.
"""

import posixpath
import re
from html import escape
from itertools import count

from c8site.formats.workbook.edit import sheet_xml as sx
from c8site.formats.workbook.edit.plan import Plan
from c8site.formats.workbook.edit.styles import BLANK_SHEET, Styles, find_styles, names_range, validations, widths
from c8site.formats.workbook.package import DAMAGE, Package, damaged, relationships_of
from c8site.formats.workbook.scan import Address
from c8site.model import Event
from c8site.problems import Place, refuse
from c8site.rules.match import Terms

_SHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"


def styles_of(package: Package) -> Styles:
    paths = [path for kind, path in package.related(package.workbook).values() if kind == "styles"]
    return find_styles(package.read(paths[0]).decode() if paths else "")


def filled(xml: str, plan: Plan, event: Event, terms: Terms, styles: Styles, names: str | None) -> str:
    """A sheet's XML with the plan carried out."""
    heads = {(plan.header_row, column) for column in plan.columns.values()}.difference(
        (plan.header_row, column) for column in plan.new_columns.values()
    )
    cells = {at: value for at, value in plan.cells.items() if at not in heads}  # headers that are there already
    clash = next((at for at in cells if at in plan.sheet.formulas), None)
    if clash or (plan.new_columns and "tablePart " in xml):
        what = "a formula is in the way" if clash else "this sheet is an Excel table with other columns"
        place = plan.sheet.at(*clash) if clash else plan.sheet.place
        raise refuse(place, "cannot-write", f"{what} of the round. Rename the sheet, and c8site will add a new one.")
    looks: dict[Address, int | None] = {}
    if plan.new_columns:
        xml = sx.set_columns(xml, widths(plan, event), styles.centred)
        replaced = {column for row, column in cells if row == plan.header_row}
        xml = sx.set_validations(xml, replaced, plan.header_row, validations(plan, event, terms, names))
        looks = {at: styles.header if value else 0 for at, value in cells.items() if at[0] == plan.header_row}
    for row in {row for row, _ in cells} - {plan.header_row}:
        look = styles.ruled if row in plan.firsts else styles.centred
        looks |= {(row, column): look for column in plan.columns.values()}
    return sx.set_cells(xml, cells, {at: look for at, look in looks.items() if look is not None}, styles)


def with_round(data: bytes, plan: Plan, event: Event, terms: Terms) -> bytes:
    try:
        return _patched(Package(data, event.place), plan, event, terms)
    except DAMAGE:
        raise damaged(event.place) from None


def _patched(package: Package, plan: Plan, event: Event, terms: Terms) -> bytes:
    sheets, name = package.sheets(), plan.sheet.name
    book = package.read(package.workbook).decode()
    changed: dict[str, str] = {}
    if plan.exists:
        position, path = next((n, sheet.path) for n, sheet in enumerate(sheets) if sheet.name == name)
        xml = package.read(path).decode()
    elif any(sheet.name.lower() == name.lower() for sheet in sheets):
        raise refuse(Place(event.place.file, 0, name), "cannot-write", "a chart has this sheet's name. Rename it.")
    else:
        position = len(sheets)  # at the end, because defined names point to sheets by their position
        book, path, xml = _add_sheet(package, book, name, changed)
    xml = filled(xml, plan, event, terms, styles_of(package), names_range(event))
    changed[path] = sx.set_selected(xml, True)
    referred_to = False
    for sheet in sheets:
        if sheet.path != path and sheet.path.lower() in package.paths:
            before = package.read(sheet.path).decode()
            referred_to = referred_to or bool(re.search(rf"{re.escape(name)}(?:'|&apos;)?!", before))
            if (after := sx.set_selected(before, False)) != before:
                changed[sheet.path] = after
    if referred_to:  # formulas elsewhere read these cells, so their saved values are now behind
        book = re.sub(
            r"(<(?:\w+:)?calcPr)([^>]*)", lambda m: f'{m[1]} fullCalcOnLoad="1"{_no_flag(m[2])}', book, count=1
        )
    changed[package.workbook] = _activate(book, position)
    return package.with_parts({part: text.encode() for part, text in changed.items()})


def _no_flag(attributes: str) -> str:
    return sx.without(attributes, "fullCalcOnLoad")


def _append(xml: str, parent: str, child: str) -> str:
    return re.sub(rf"(?=</(?:\w+:)?{parent}>)", lambda _: sx.prefixed(child, xml), xml, count=1)


def _add_sheet(package: Package, book: str, name: str, changed: dict[str, str]) -> tuple[str, str, str]:
    folder, links_path = posixpath.dirname(package.workbook), relationships_of(package.workbook)
    links, types = package.read(links_path).decode(), package.read("[Content_Types].xml").decode()
    target = next(
        t for n in count(1) if (t := f"worksheets/sheet{n}.xml") not in links + types + " ".join(package.paths)
    )
    link = next(f"rId{n}" for n in count(1) if f"rId{n}" not in package.related(package.workbook))
    # Strict workbooks have namespaces of their own, so both are taken from the file.
    namespace = re.findall(r"""["']([^"']*/spreadsheetml/(?:2006/)?main)["']""", book)[0]
    relations = re.findall(r"""["']([^"']*)/worksheet["']""", links)[0]
    sheet_id = 1 + max(int(sx.attribute(s[1], "sheetId") or 0) for s in sx.element("sheet").finditer(book))
    path = posixpath.join(folder, target)
    entry = f'<Relationship Id="{link}" Type="{relations}/worksheet" Target="{target}"/>'
    changed[links_path] = _append(links, "Relationships", entry)
    changed["[Content_Types].xml"] = _append(
        types, "Types", f'<Override PartName="/{path}" ContentType="{_SHEET_TYPE}"/>'
    )
    entry = f'<sheet xmlns:r="{relations}" name="{escape(name)}" sheetId="{sheet_id}" r:id="{link}"/>'
    return _append(book, "sheets", entry), path, BLANK_SHEET.format(namespace=namespace)


def _activate(book: str, position: int) -> str:
    entry = list(sx.element("sheet").finditer(book))[position]
    if sx.attribute(entry[1], "state") not in (None, "visible"):
        book = book[: entry.start(1)] + sx.without(entry[1], "state") + book[entry.end(1) :]
    if view := sx.element("workbookView").search(book):
        attributes = f' activeTab="{position}"' + sx.without(view[1], "activeTab|firstSheet")
        return book[: view.start(1)] + attributes + book[view.end(1) :]
    views = sx.prefixed(f'<bookViews><workbookView activeTab="{position}"/></bookViews>', book)
    return re.sub(r"(?=<(?:\w+:)?sheets\b)", lambda _: views, sx.element("bookViews").sub("", book), count=1)
