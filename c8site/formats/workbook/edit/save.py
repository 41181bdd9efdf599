"""Writes the plan of an edit into the organizer's workbook, by changing XML parts inside its zip.

Loading and saving it with openpyxl would lose saved formula values, pictures and more. Here only the edited sheets
change, with the workbook's flags and, for a new sheet, the parts that list it.
"""

import datetime
import posixpath
from itertools import count
from xml.etree.ElementTree import Element

from c8site.formats.workbook.edit.obstacles import refuse_obstacles
from c8site.formats.workbook.edit.plan import EditPlan, SheetEdits
from c8site.formats.workbook.edit.worksheet import Styles, Worksheet, set_validations
from c8site.formats.workbook.edit.xml_tree import add, children, ensure, is_on, parse, write
from c8site.formats.workbook.package import Package, relationships_of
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

    def __init__(self, package: Package) -> None:
        self.package, self.book_path = package, package.workbook
        self.paths = {sheet.name: sheet.path for sheet in package.sheets}
        self.opened: dict[str, Element] = {}
        self.book = self.open(self.book_path)
        styled = [path for kind, path in package.related(self.book_path).values() if kind == "styles"]
        self.styles = Styles(parse(package.read(styled[0])) if styled else Element("styleSheet"))

    def open(self, path: str) -> Element:
        if path not in self.opened:
            self.opened[path] = parse(self.package.read(path))
        return self.opened[path]

    def _read(self, path: str) -> Element:
        """Gives a part as it now stands, without marking it as changed. A missing one is empty."""
        if path in self.opened:
            return self.opened[path]
        return parse(self.package.read(path)) if self.package.has(path) else Element("missing")

    def apply(self, plan: EditPlan) -> None:
        from_1904 = any(is_on(flags, "date1904") for flags in children(self.book, "workbookPr"))
        day_zero = datetime.date(1904, 1, 1) if from_1904 else datetime.date(1899, 12, 30)
        sheets = {edits.sheet.name: Worksheet(self._sheet(edits), self.styles, day_zero) for edits in plan.changed}
        refuse_obstacles(plan, sheets)
        for edits in plan.changed:
            sheets[edits.sheet.name].fill(edits)
            set_validations(sheets[edits.sheet.name].root, edits)
        if plan.opens_at:
            self._select(plan.opens_at.sheet.name, {GUIDE, *plan.source.used, *sheets})
        before = ("sheets", "functionGroups", "externalReferences", "definedNames")
        ensure(self.book, "calcPr", before).set("fullCalcOnLoad", "1")

    def empty_unused_strings(self) -> None:
        """Empties each shared string that no cell uses, such as a name that was replaced.

        The entries keep their positions, so no sheet has to change.
        """
        related = self.package.related(self.book_path).values()
        table = next((path for kind, path in related if kind == "sharedStrings"), "")
        if not self.package.has(table):
            return
        cells = (cell for path in self.paths.values() for cell in children(self._read(path), "sheetData", "row", "c"))
        used = {(value.text or "").strip() for cell in cells if cell.get("t") == "s" for value in children(cell, "v")}
        strings = self._read(table)
        for number, entry in enumerate(children(strings, "si")):
            if str(number) not in used and any(entry.itertext()):
                entry.clear()
                add(entry, "t")
                self.opened[table] = strings

    def to_bytes(self) -> bytes:
        parts = {path: write(root) for path, root in self.opened.items()}
        if parts[self.book_path] == write(parse(self.package.read(self.book_path))):
            del parts[self.book_path]
        return self.package.with_parts(parts)

    def _sheet(self, edits: SheetEdits) -> Element:
        if edits.exists:
            return self.open(self.paths[edits.sheet.name])
        if edits.sheet.name.casefold() in map(str.casefold, self.paths):
            raise refuse(edits.sheet.place, "cannot-write", "a chart has the name that this sheet needs. Rename it.")
        return self._add_sheet(edits.sheet.name)

    def _add_sheet(self, name: str) -> Element:
        """Adds an empty sheet at the end, because defined names point to sheets by their position."""
        links, types = self.open(relationships_of(self.book_path)), self.open("[Content_Types].xml")
        folder = posixpath.dirname(self.book_path)
        taken = {*self.package.paths, *(entry.get("PartName", "").lstrip("/").lower() for entry in types)}
        path = next(p for n in count(1) if (p := f"{folder}/worksheets/sheet{n}.xml".lstrip("/")) not in taken)
        link = next(f"rId{n}" for n in count(1) if all(old.get("Id") != f"rId{n}" for old in links))
        # Strict workbooks have namespaces of their own, so both are taken from the file.
        namespace = self.book.attrib[f"xmlns:{self.book.tag.rpartition(':')[0]}".rstrip(":")]
        main = parse(self.package.read(relationships_of("")))
        kinds = (old.get("Type", "").rpartition("/") for old in main)
        relations = next(base for base, _, kind in kinds if kind == "officeDocument")
        target = posixpath.relpath(f"/{path}", f"/{folder}")
        add(links, "Relationship", {"Id": link, "Type": f"{relations}/worksheet", "Target": target})
        add(types, "Override", {"PartName": f"/{path}", "ContentType": _SHEET_TYPE})
        entries = children(self.book, "sheets")[0]
        number = 1 + max((int(entry.get("sheetId", 0)) for entry in entries), default=0)
        add(entries, "sheet", {"xmlns:r": relations, "name": name, "sheetId": number, "r:id": link})
        self.paths[name], self.opened[path] = path, parse(_BLANK_SHEET.format(namespace=namespace).encode())
        return self.opened[path]

    def _select(self, name: str, may_change: set[str]) -> None:
        """Makes the workbook open at this sheet.

        The others are deselected, since Excel types into all that are selected. A workbook that was left on a sheet of
        the organizer's own opens there again, and that sheet keeps its bytes.
        """
        entries = children(self.book, "sheets", "sheet")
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
        if not children(self.book, "bookViews"):
            add(self.book, "bookViews", at=list(self.book).index(children(self.book, "sheets")[0]))
        window = ensure(children(self.book, "bookViews")[0], "workbookView")
        window.attrib.pop("firstSheet", None)
        window.set("activeTab", str(position))

    def _is_selected(self, path: str) -> bool:
        if path in self.opened or not self.package.has(path):
            root = self._read(path)
        else:
            root = parse(self.package.read(path), until="sheetData")
        return any(is_on(view, "tabSelected") for view in children(root, "sheetViews", "sheetView"))
