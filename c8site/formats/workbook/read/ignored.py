"""The sheets, columns and rows that the setting `ignore` names."""

from collections.abc import Iterable

from c8site.formats.workbook.grid import Row, Sheet
from c8site.names import squash
from c8site.parse.values import split_list
from c8site.problems import column_letters
from c8site.wording import quoted


class Ignored:
    """A column goes by its header, or by its sheet and header or letter: `Side bet`, `Players!Seat`, `Round 2!G`."""

    def __init__(self, settings: Iterable[str] = ()) -> None:
        self._names = {squash(name).strip("'") for text in settings for name in (text, *split_list(text))} - {""}
        self._names = {name.replace("'!", "!") for name in self._names}

    def has(self, title: str) -> bool:
        return bool(self._names) and squash(title) in self._names

    def has_column(self, sheet: Sheet, column: int, title: str) -> bool:
        return self.has(title) or self.has_on(sheet, column, title)

    def has_on(self, sheet: Sheet, column: int, title: str) -> bool:
        return bool(self._names) and any(self.has(f"{sheet.name}!{name}") for name in (title, column_letters(column)))

    def has_row(self, sheet: Sheet, line: int) -> bool:
        """By its first cell, or as `Round 2!9`."""
        return self.has(next(iter(sheet.rows[line].values()))) or self.has(f"{sheet.name}!{line}")

    def without(self, sheet: Sheet, row: Row) -> Row:
        """A row that may be a header, less what is ignored."""
        if not self._names:
            return row
        return {column: title for column, title in row.items() if not self.has_column(sheet, column, title)}


def how_to_ignore(name: str) -> str:
    return f'If it is your own, put {quoted(name)} under the setting "Ignore".'
