"""Plans the cells of changed settings, on the sheet that holds them."""

from collections.abc import Iterable

from c8site.formats.workbook.edit.plan import EditPlan, Heading, SheetEdits, check_for
from c8site.formats.workbook.grid import Address
from c8site.formats.workbook.source_map import SettingsSheet
from c8site.model import Event
from c8site.parse.keys import Key, as_written


def write_settings(plan: EditPlan, event: Event, keys: Iterable[Key]) -> None:
    found = plan.source.settings
    for key in keys:
        value = as_written(getattr(event.settings, key.attribute)) if key.key in event.stated else None
        if found and (cells := found.cells.get(key.key)):
            edits = plan.edits_of(found.sheet.name)
            if cells.value == cells.name:
                value = f"{edits.text(*cells.name).partition(':')[0]}: {'' if value is None else value}".strip()
            edits.put(*cells.value, value)
        elif value is not None:
            found = found or start_settings(plan)
            edits = plan.edits_of(found.sheet.name)
            edits.put(*add_setting(edits, found, key), value)


def start_settings(plan: EditPlan) -> SettingsSheet:
    edits = plan.edits_of("Event")
    for column, heading in enumerate((Heading("Setting", 20), Heading("Value", 34)), 1):
        edits.head(edits.last_row + (column == 1), column, heading)
    return SettingsSheet(edits.sheet, False, 1, 2)


def add_setting(edits: SheetEdits, found: SettingsSheet, key: Key) -> Address:
    """Adds a setting's name after all the others, and gives the cell for its value."""
    if found.across:
        column = edits.next_column(range(found.name_line, found.value_line + 1))
        name, value = (found.name_line, column), (found.value_line, column)
    else:
        row = max((edits.last_row, *(row for row, _ in (*edits.covered, *edits.sheet.formulas)))) + 1
        name, value = (row, found.name_line), (row, found.value_line)
        edits.models[row] = max((cells.name[0] for cells in found.cells.values()), default=0)
    edits.put(*name, key.key.capitalize())
    if check := check_for(key):
        edits.checks[value] = check
    elif key.kind != "date":
        edits.styles[value] = "text"
    return value
