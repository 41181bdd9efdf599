"""Writes the plan of an edit into the organizer's workbook, by changing XML parts inside its zip.

Loading and saving it with openpyxl would lose saved formula values, pictures and more. Here only the edited sheets
change, with the workbook's flags and, for a new sheet, the parts that list it.
"""

import datetime
import posixpath
from collections.abc import Mapping
from copy import copy
from itertools import count
from xml.etree.ElementTree import Element

from c8site.formats.workbook.edit.obstacles import refuse_obstacles
from c8site.formats.workbook.edit.plan import CellStyle, EditPlan
from c8site.formats.workbook.edit.worksheet import Worksheet, read_styles, set_validations
from c8site.formats.workbook.edit.xml_tree import add, children, ensure, is_on, parse, write
from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.package import Package, damage_refusal, relationships_of
from c8site.formats.workbook.source_map import GUIDE
from c8site.problems import refuse

_SHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"
_BLANK_SHEET = (
    '<worksheet xmlns="{namespace}"><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr><dimension ref="A1"/>'
    '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" '
    'state="frozen"/><selection pane="bottomLeft" activeCell="A2" sqref="A2"/></sheetView></sheetViews>'
    '<sheetFormatPr defaultRowHeight="15"/><sheetData/><printOptions gridLines="1"/>'
    '<pageMargins left="0.5" right="0.5" top="0.9" bottom="0.6" header="0.4" footer="0.3"/>'
    '<pageSetup fitToHeight="0"/><headerFooter><oddHeader>&amp;C&amp;A</oddHeader></headerFooter></worksheet>'
)


class EditedPackage:
    """A workbook's zip, with those of its XML parts that have been opened to be changed."""

    def __init__(self, package: Package, named_styles: Mapping[CellStyle, int] = {}) -> None:
        self.package, self.book_path = package, package.workbook
        self.paths = {sheet.name: sheet.path for sheet in package.sheets}
        self._changed: dict[str, Element] = {}  # by the path in the zip
        self._book = parse(package.read(self.book_path))
        styled = package.attached_to(self.book_path, "styles")
        self._styles = copy(read_styles(package.read(styled[0]) if styled else b"<styleSheet/>"))
        self._styles.named = {**self._styles.named, **named_styles}

    def read(self, path: str) -> Element:
        """Gives a part as it now stands, without marking it as changed. A missing one is empty."""
        if (stored := self.package.stored_as(path)) in self._changed:
            return self._changed[stored]
        if stored == self.package.stored_as(self.book_path):
            return self._book
        return parse(self.package.read(path)) if self.package.has(path) else Element("missing")

    def keep(self, path: str, root: Element) -> Element:
        """Marks a part as changed, to this tree."""
        self._changed[self.package.stored_as(path)] = root
        return root

    def open(self, path: str) -> Element:
        """Gives a part that is about to be changed."""
        if not (self.package.has(path) or path in self._changed):
            raise damage_refusal(self.package.place)
        return self.keep(path, self.read(path))

    def worksheet(self, name: str) -> Worksheet:
        """Gives a sheet that is about to be changed."""
        from_1904 = any(is_on(flags, "date1904") for flags in children(self._book, "workbookPr"))
        day_zero = datetime.date(1904, 1, 1) if from_1904 else datetime.date(1899, 12, 30)
        return Worksheet(self.open(self.paths[name]), self._styles, day_zero)

    def apply(self, plan: EditPlan) -> None:
        """Writes a plan's cells, unless something is in their way, and has the formulas worked out on opening."""
        for edits in plan.changed:
            if not edits.exists:
                self._add_sheet(edits.sheet)
        sheets = {edits.sheet.name: self.worksheet(edits.sheet.name) for edits in plan.changed}
        refuse_obstacles(plan, sheets)
        for edits in plan.changed:
            sheets[edits.sheet.name].fill(edits)
            set_validations(sheets[edits.sheet.name].root, edits)
        if plan.opens_at:
            self._select(plan.opens_at.sheet.name, {GUIDE, *plan.source.used, *sheets})
        if not any(is_on(flags, "fullCalcOnLoad") for flags in children(self._book, "calcPr")):
            before = ("sheets", "functionGroups", "externalReferences", "definedNames")
            ensure(self.open(self.book_path), "calcPr", before).set("fullCalcOnLoad", "1")

    def empty_unused_strings(self) -> None:
        """Empties each shared string that no cell uses, such as a name that was replaced.

        The entries keep their positions, so no sheet has to change.
        """
        table = next(iter(self.package.attached_to(self.book_path, "sharedStrings")), "")
        if not self.package.has(table):
            return
        cells = (cell for path in self.paths.values() for cell in children(self.read(path), "sheetData", "row", "c"))
        used = {(value.text or "").strip() for cell in cells if cell.get("t") == "s" for value in children(cell, "v")}
        strings = self.read(table)
        for number, entry in enumerate(children(strings, "si")):
            if str(number) not in used and any(entry.itertext()):
                entry.clear()
                add(entry, "t")
                self.keep(table, strings)

    def to_bytes(self) -> bytes:
        return self.package.with_parts({path: write(root) for path, root in self._changed.items()})

    def _add_sheet(self, sheet: Sheet) -> None:
        """Adds an empty sheet at the end, because defined names point to sheets by their position."""
        name, book = sheet.name, self.open(self.book_path)
        if name.casefold() in map(str.casefold, self.paths):
            raise refuse(sheet.place, "cannot-write", "a chart has the name that this sheet needs. Rename it.")
        links, types = self.open(relationships_of(self.book_path)), self.open("[Content_Types].xml")
        folder = posixpath.dirname(self.book_path)
        taken = {*self.package.paths, *(entry.get("PartName", "").lstrip("/").lower() for entry in types)}
        path = next(p for n in count(1) if (p := f"{folder}/worksheets/sheet{n}.xml".lstrip("/")) not in taken)
        link = next(f"rId{n}" for n in count(1) if all(old.get("Id") != f"rId{n}" for old in links))
        # Strict workbooks have namespaces of their own, so both are taken from the file.
        namespace = book.attrib[f"xmlns:{book.tag.rpartition(':')[0]}".rstrip(":")]
        main = parse(self.package.read(relationships_of("")))
        kinds = (old.get("Type", "").rpartition("/") for old in main)
        relations = next(base for base, _, kind in kinds if kind == "officeDocument")
        target = posixpath.relpath(f"/{path}", f"/{folder}")
        add(links, "Relationship", {"Id": link, "Type": f"{relations}/worksheet", "Target": target})
        add(types, "Override", {"PartName": f"/{path}", "ContentType": _SHEET_TYPE})
        entries = children(book, "sheets")[0]
        number = 1 + max((int(entry.get("sheetId", 0)) for entry in entries), default=0)
        add(entries, "sheet", {"xmlns:r": relations, "name": name, "sheetId": number, "r:id": link})
        self.paths[name] = path
        self.keep(path, parse(_BLANK_SHEET.format(namespace=namespace).encode()))

    def _select(self, name: str, may_change: set[str]) -> None:
        """Makes the workbook open at this sheet.

        The others are deselected, since Excel types into all that are selected. A workbook that was left on a sheet of
        the organizer's own opens there again, and that sheet keeps its bytes.
        """
        book = self.open(self.book_path)
        entries = children(book, "sheets", "sheet")
        position = next(n for n, entry in enumerate(entries) if entry.get("name") == name)
        entries[position].attrib.pop("state", None)  # or it would stay hidden
        selected = [other for other, path in self.paths.items() if other != name and self._is_selected(path)]
        if not may_change.issuperset(selected):
            return
        for other in selected:
            for view in children(self.open(self.paths[other]), "sheetViews", "sheetView"):
                view.attrib.pop("tabSelected", None)
        views = ensure(self.open(self.paths[name]), "sheetViews", ("sheetPr", "dimension"))
        view = ensure(views, "sheetView")
        view.attrib |= {"tabSelected": "1", "workbookViewId": view.get("workbookViewId", "0")}
        if not children(book, "bookViews"):
            add(book, "bookViews", at=list(book).index(children(book, "sheets")[0]))
        window = ensure(children(book, "bookViews")[0], "workbookView")
        window.attrib.pop("firstSheet", None)
        window.set("activeTab", str(position))

    def _is_selected(self, path: str) -> bool:
        if self.package.stored_as(path) in self._changed or not self.package.has(path):
            root = self.read(path)
        else:
            root = parse(self.package.read(path), until="sheetData")
        return any(is_on(view, "tabSelected") for view in children(root, "sheetViews", "sheetView"))
