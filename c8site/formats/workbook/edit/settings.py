"""Settings into the sheet that holds them."""

from collections.abc import Iterable

from c8site.formats.workbook.edit.columns import Heading, check_for
from c8site.formats.workbook.edit.draft import Draft, Page
from c8site.formats.workbook.scan import Address
from c8site.formats.workbook.source_map import SettingsSheet
from c8site.model import Event
from c8site.parse.keys import Key, as_written


def write_settings(draft: Draft, event: Event, keys: Iterable[Key]) -> None:
    found = draft.source.settings
    for key in keys:
        value = as_written(getattr(event.settings, key.attribute)) if key.key in event.stated else None
        if found and (cells := found.cells.get(key.key)):
            page = draft.page(found.sheet.name)
            if cells.value == cells.name:
                value = f"{page.text(*cells.name).partition(':')[0]}: {'' if value is None else value}".strip()
            page.put(*cells.value, value)
        elif value is not None:
            found = found or start_settings(draft)
            page = draft.page(found.sheet.name)
            page.put(*add_setting(page, found, key), value)


def start_settings(draft: Draft) -> SettingsSheet:
    page = draft.page("Event")
    for column, heading in enumerate((Heading("Setting", 20), Heading("Value", 34)), 1):
        page.head(page.last_row + (column == 1), column, heading)
    return SettingsSheet(page.sheet, False, 1, 2)


def add_setting(page: Page, found: SettingsSheet, key: Key) -> Address:
    """After all the others. Gives the cell for its value."""
    if found.across:
        column = page.next_column(range(found.name_line, found.value_line + 1))
        name, value = (found.name_line, column), (found.value_line, column)
    else:
        row = max((page.last_row, *(row for row, _ in (*page.covered, *page.sheet.formulas)))) + 1
        name, value = (row, found.name_line), (row, found.value_line)
        page.models[row] = max((cells.name[0] for cells in found.cells.values()), default=0)
    page.put(*name, key.key.capitalize())
    if check := check_for(key):
        page.checks[value] = check
    elif key.kind != "date":
        page.looks[value] = "text"
    return value
