"""Reads the sheet of settings, which has a setting in one column and its value in the next."""

import re
from collections.abc import Collection
from itertools import islice

from c8site.formats.workbook.grid import Address, DateCell, Sheet
from c8site.formats.workbook.read.classify import is_harmless_title
from c8site.formats.workbook.read.headers import fits_key, may_be_own_key
from c8site.formats.workbook.source_map import Ignored, OwnArea, SettingCells, SettingsSheet, SourceMap
from c8site.model import ELIMINATIONS
from c8site.names import nearest_choice, squash
from c8site.parse.keys import BY_KEY, SETTINGS, Key
from c8site.parse.tree import Fields, Node, Text
from c8site.problems import IgnorableAdvice, Place, Problems, Suggestion
from c8site.wording import quoted

_KEYS = BY_KEY | {
    word: BY_KEY[key]
    for key, words in {
        "name": "eventname",
        "rounds": "numberofrounds",
        "time": "starttime",
        "fee": "entryfee",
        "signup": "signuplink signupform",
        "thirdplace": "thirdplacematch 3rdplacematch",
    }.items()
    for word in words.split()
}
_DECISIVE = ("format", "bestof", "tablesize", "topcut")
_ABOUT_PLAY = re.compile(
    r"round|format|cut|best of|points|tie|bye|elimin|swiss|table size|deck|draft|max|limit|length", re.I
)
_IN_ONE_CELL = re.compile(
    r"(?:bestof|topcut|rounds|tablesize)[0-9]+|[0-9]+rounds|" + "|".join(map(squash, ELIMINATIONS))
)


def read_settings(sheet: Sheet, root: Fields, source: SourceMap, ignore: str, problems: Problems) -> Ignored:
    """Adds the settings to the tree, and gives what the setting `ignore` names."""
    source.settings = found = _find_columns(sheet)
    pairs = [_name_and_value(sheet, name, value) for name, value in _addresses(found)]
    ignored = Ignored([ignore, *(text for _, typed, text in pairs if squash(typed) == "ignore")])
    for cells, typed, text in pairs:
        key = _KEYS.get(squash(typed))
        if ignored.has(typed) and (key is None or (may_be_own_key(key.key) and key.key != "ignore")):
            source.own.append(OwnArea(sheet.name, cells.name[1], typed))
        elif key is None:
            if not text or squash(text) == "value":  # a title, or the header
                continue
            if _is_own_row(typed):
                source.own.append(OwnArea(sheet.name, cells.name[1], typed))
            else:
                _report_unknown(sheet.at(*cells.name), typed, problems)
        else:
            for row, column in cells:
                source.use(sheet, [row], [column])
            if (name := squash(key.key)) not in root.values:
                found.cells[key.key] = cells
                if text and (node := _value(sheet, cells, key, typed, text, problems)):
                    root.values[name] = node
            elif text:
                report = problems.warn if may_be_own_key(key.key) else problems.error
                message = f"{quoted(typed)} is also in {root.values[name].place.within}. Keep one of them."
                report(sheet.at(*cells.name), "given-twice", message)
    _check_other_cells(found, root, source, ignored, problems)
    return ignored


def _name_and_value(sheet: Sheet, name: Address, value: Address) -> tuple[SettingCells, str, str]:
    """Gives a setting's cells, its name as typed, and its value's text. Both may stand in one cell."""
    typed, text = sheet.rows[name[0]][name[1]], sheet.rows.get(value[0], {}).get(value[1], "")
    before, _, rest = typed.partition(":")
    if not text and rest.strip() and squash(before) in _KEYS:
        return SettingCells(name, name), before, rest
    return SettingCells(name, value), typed, text


def _value(sheet: Sheet, cells: SettingCells, key: Key, typed: str, text: str, problems: Problems) -> Node | None:
    """Reads a setting's value. It gives None if the value does not fit, and so the row may be the organizer's own."""
    faults = Problems() if may_be_own_key(key.key) else problems
    node: Node
    if cells.value == cells.name:
        node = Text(text, sheet.at(*cells.name))
    elif isinstance(text, DateCell) and text.time and key.kind in ("date", "time"):
        node = Text(text.time if key.kind == "time" else f"{text} {text.time}", sheet.at(*cells.value))
    else:
        node = sheet.node(*cells.value, faults, None if key.kind in ("date", "text", "notes") else "")
    return node if not may_be_own_key(key.key) or fits_key(key, typed, node, faults, problems) else None


def _is_own_row(typed: str) -> bool:
    """Tells whether an unknown setting is plainly the organizer's own, as `Prizes` is."""
    return is_harmless_title(typed) and not (
        _ABOUT_PLAY.search(typed) or nearest_choice(typed, (key.key for key in SETTINGS), 0.8)
    )


def _report_unknown(place: Place, typed: str, problems: Problems) -> None:
    """Reports an unknown setting. A likely misspelling is an error, unless the word has other uses."""
    sure = nearest_choice(typed, (key.key for key in SETTINGS if not may_be_own_key(key.key)), 0.8)
    near = nearest_choice(typed, (key.key for key in SETTINGS), 0.7)
    advice = Suggestion(typed, near) if near else "It is not read."
    report = problems.error if sure and sure == near else problems.warn
    report(place, "unknown-key", f"{quoted(typed)} is not a setting.", advice, IgnorableAdvice(typed))


def _check_other_cells(
    found: SettingsSheet, root: Fields, source: SourceMap, ignored: Ignored, problems: Problems
) -> None:
    """Warns of settings and values that stand outside the two columns that are read."""
    sheet = found.sheet
    for line, row in sheet.rows.items():
        for column, typed in row.items():
            if len(typed) > 40 or ignored.has(typed):
                continue
            key, is_read = _KEYS.get(squash(typed.partition(":")[0])), source.was_read(sheet, line, column)
            if key and squash(key.key) not in root.values and not (is_read and found.across):
                beside = (
                    [(n, text) for n, text in row.items() if n > column]
                    if is_read
                    else [(column, typed.partition(":")[2]), (column, row.get(column + 1, ""))]
                )
                for n, text in beside:
                    if _could_be(key, text) and not source.was_read(sheet, line, n):
                        message = f'this is not read as "{key.key}". Move it in line with the other settings.'
                        problems.warn(sheet.at(line, n), "column-not-read", message, IgnorableAdvice(typed))
            elif not is_read and len(row) == 1 and _IN_ONE_CELL.fullmatch(word := squash(typed)):
                name = re.sub("[0-9]", "", word)
                if (name if name in BY_KEY else "format") not in root.values:
                    message = f"{quoted(typed)} is not read. Put a setting in one cell, and its value in the next."
                    problems.warn(sheet.at(line, column), "row-not-read", message, IgnorableAdvice(typed))


def _could_be(key: Key, text: str) -> bool:
    """Tells whether a text is plainly a value of this setting: a number, or one of its choices."""
    choices = ("yes", "no") if key.kind == "flag" else tuple(map(squash, key.choices))
    return squash(text) in choices or (key.kind == "number" and text.strip().isdigit())


def unread_setting(sheet: Sheet, stated: Collection[str]) -> str | None:
    """Finds a setting that would change the results, on a sheet that is not read for settings."""
    for row in islice(sheet.rows.values(), 40):
        for column, typed in row.items():
            name, _, rest = typed.partition(":") if len(typed) < 40 else ("", "", "")
            key, value = _KEYS.get(squash(name)), rest or row.get(column + 1, "")
            if not key or squash(key.key) in stated or squash(value) == squash(str(key.default)):
                continue
            is_pair = len(row) == 2 and column == min(row) and squash(name) in _DECISIVE
            if is_pair or (squash(name) in (*_DECISIVE, "rounds", "cutformat") and _could_be(key, value)):
                return name
    return None


def _addresses(found: SettingsSheet) -> list[tuple[Address, Address]]:
    """Lists where each setting's name is, and where its value would be."""
    rows, names, values = found.sheet.rows, found.name_line, found.value_line
    if found.across:
        return [((names, column), (values, column)) for column in rows[names]]
    return [((line, names), (line, values)) for line, row in rows.items() if names in row]


def _find_columns(sheet: Sheet) -> SettingsSheet:
    """Finds the column, or the row, that holds the settings' names, and the one that holds their values."""
    cells = [(r, c, text) for r, row in sheet.rows.items() for c, text in row.items()]
    known = [(r, c) for r, c, text in cells if squash(text[:40].partition(":")[0]) in _KEYS][:200]
    rows, columns = ([at[n] for at in known] for n in (0, 1))
    if known and max(map(rows.count, set(rows))) > max(2, *map(columns.count, set(columns))):  # settings side by side
        top = max(rows, key=rows.count)
        return SettingsSheet(sheet, True, top, top + 1)
    left = max(sorted(set(columns)), key=columns.count, default=min((c for _, c, _ in cells), default=1))
    titled = [c for _, c, text in cells if c > left and len(text) < 12 and squash(text) == "value"]
    right = titled[0] if titled else min((c for r, c, _ in cells if c > left and r in rows), default=left + 1)
    return SettingsSheet(sheet, False, left, right)
