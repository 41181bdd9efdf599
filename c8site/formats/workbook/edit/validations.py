"""A sheet's data validations. They belong to the header that they were made for, and go when it does."""

from xml.etree.ElementTree import Element

from c8site.formats.workbook.edit.columns import Check
from c8site.formats.workbook.edit.draft import SPARE_ROWS, Page
from c8site.formats.workbook.edit.markup import add, children, ensure
from c8site.formats.workbook.edit.worksheet import reference
from c8site.formats.workbook.scan import address
from c8site.problems import column_letters

_BEFORE = (
    "sheetData", "sheetCalcPr", "sheetProtection", "protectedRanges", "scenarios", "autoFilter", "sortState",
    "dataConsolidate", "customSheetViews", "mergeCells", "phoneticPr", "conditionalFormatting",
)  # fmt: skip
_LONGEST = 255  # Excel calls a workbook damaged if a message is longer


def set_validations(root: Element, page: Page) -> None:
    if not (page.headings or page.checks):
        return
    group = ensure(root, "dataValidations", _BEFORE)
    _remove_replaced(group, page)
    for extensions in children(root, "extLst"):  # where Excel keeps those that refer to another sheet
        for extension in list(extensions):
            for inner in children(extension, "dataValidations"):
                _remove_replaced(inner, page)
                _tidy(extension, inner)
                _tidy(extensions, extension)
        _tidy(root, extensions)
    theirs = [cells for old in children(root, "dataValidations", "dataValidation") for cells in _ranges(old)]
    last = page.last_row + SPARE_ROWS
    for (row, column), heading in page.headings.items():
        if heading is None or any(column in columns and rows.stop > row for rows, columns in theirs):
            continue  # a cell can have only one
        if heading.check:
            first, head = reference(row + 1, column), f"{column_letters(column)}${row}"
            formulas = tuple(_placed(formula, first, head) for formula in heading.check.formulas)
            _add(group, heading.check._replace(formulas=formulas), f"{first}:{reference(last, column)}")
        if heading.help:
            prompt = {"showInputMessage": 1, "prompt": heading.help[:_LONGEST], "sqref": reference(row, column)}
            add(group, "dataValidation", prompt)
    for at, check in page.checks.items():
        if not any(at[0] in rows and at[1] in columns for rows, columns in theirs):
            _add(group, check, reference(*at))
    _tidy(root, group)


def _placed(formula: str, cell: str, head: str) -> str:
    return formula.replace("CELL", cell).replace("HEAD", head) if formula.startswith("IF(") else formula


def _add(group: Element, check: Check, cells: str) -> None:
    insists = {"showErrorMessage": 1, "error": check.error[:_LONGEST]} if check.error else {}
    validation = add(group, "dataValidation", {"type": check.kind, "allowBlank": 1, **insists, "sqref": cells})
    for n, formula in enumerate(check.formulas, 1):
        add(validation, f"formula{n}").text = formula


def _ranges(validation: Element) -> list[tuple[range, range]]:
    """Its rows and columns."""
    found = []
    for cells in (validation.get("sqref") or "".join(e.text or "" for e in children(validation, "sqref"))).split():
        first, last = cells.replace("$", "").split(":")[0], cells.replace("$", "").split(":")[-1]
        top, left = address(first if first[-1].isdigit() else f"{first}1")
        bottom, right = address(last if last[-1].isdigit() else f"{last}1048576")
        found.append((range(top, bottom + 1), range(left or 1, (right or 16384) + 1)))
    return found


def _remove_replaced(group: Element, page: Page) -> None:
    replaced = {at for at in page.headings if page.text(*at)}

    def is_replaced(rows: range, columns: range) -> bool:
        return all(not replaced.isdisjoint([(rows.start, n), (rows.start - 1, n)]) for n in columns)

    group[:] = [old for old in group if not all(is_replaced(*cells) for cells in _ranges(old))]


def _tidy(parent: Element, group: Element) -> None:
    """The schema allows no empty group."""
    if not len(group):
        parent.remove(group)
    elif group.tag.endswith("dataValidations"):
        group.set("count", str(len(group)))
