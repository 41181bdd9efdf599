"""The sheet of settings: a setting in one column and its value in the next."""

from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.scan import Address
from c8site.formats.workbook.source_map import SettingCells, SettingsSheet, SourceMap
from c8site.names import nearest, squash
from c8site.parse.keys import SETTINGS
from c8site.parse.settings import BY_KEY
from c8site.parse.tree import Fields, Node, Text
from c8site.problems import Problems
from c8site.wording import quoted

_KEYS = {key: key for key in BY_KEY} | {"eventname": "name", "numberofrounds": "rounds"}


def holds_settings(sheet: Sheet) -> bool:
    """Whether a sheet of another name gives a setting that changes the results."""
    rows = ([squash(text) for text in row.values()] for row in list(sheet.rows.values())[:40] if len(row) == 2)
    return any(key in ("format", "bestof", "tablesize", "topcut") for key, _ in rows)


def read_settings(sheet: Sheet, root: Fields, source: SourceMap, problems: Problems) -> None:
    source.settings = found = _find(sheet)
    for key_at, value_at in _pairs(found):
        typed, row = sheet.rows[key_at[0]][key_at[1]], sheet.rows.get(value_at[0], {})
        value: Node | None = None
        if named := _KEYS.get(squash(typed.partition(":")[0])):
            together = typed.partition(":")[2].strip() and value_at[1] not in row
            if named not in root.values:
                found.cells[BY_KEY[named].key] = SettingCells(key_at, key_at if together else value_at)
            for at in (key_at, value_at):
                source.use(sheet, at[:1], at[1:])
        if value_at[1] not in row:  # perhaps both in one cell
            typed, _, rest = typed.partition(":")
            if not (rest.strip() and squash(typed) in _KEYS):
                continue
            value = Text(rest, sheet.at(*key_at))
        key = _KEYS.get(squash(typed))
        if key in root.values:
            message = f"{quoted(typed)} is also in {root.values[key].place.within}. Keep one of them."
            problems.error(sheet.at(*key_at), "given-twice", message)
        elif key:
            as_text = BY_KEY[key].kind in ("date", "text", "notes")
            root.values[key] = value or sheet.node(*value_at, problems, None if as_text else "")
        elif squash(row[value_at[1]]) != "value":
            near = nearest(typed, (setting.key for setting in SETTINGS), 0.7)
            advice = f"Did you mean {quoted(near)}?" if near else "It is not read: move it to a sheet of your own."
            report = problems.error if near else problems.warn
            report(sheet.at(*key_at), "unknown-key", f"{quoted(typed)} is not a setting. {advice}")
    for line, row in sheet.rows.items():
        (_, typed), *beside = row.items()
        setting = BY_KEY.get(key := _KEYS.get(squash(typed), ""))
        if setting and key not in root.values:
            choices = ("yes", "no") if setting.kind == "flag" else tuple(map(squash, setting.choices))
            for column, text in beside:
                if squash(text) in choices or (setting.kind == "number" and text.isdigit()):
                    message = f'this is not read as "{setting.key}". Move it to the column of the other values.'
                    problems.warn(sheet.at(line, column), "column-not-read", message)


def _pairs(found: SettingsSheet) -> list[tuple[Address, Address]]:
    """Where each setting's name is, and where its value would be."""
    rows, names, values = found.sheet.rows, found.name_line, found.value_line
    if found.across:
        return [((names, column), (values, column)) for column in rows[names]]
    return [((line, names), (line, values)) for line, row in rows.items() if names in row]


def _find(sheet: Sheet) -> SettingsSheet:
    cells = [(r, c, text) for r, row in sheet.rows.items() for c, text in row.items()]
    known = [(r, c) for r, c, text in cells if squash(text[:40].partition(":")[0]) in _KEYS][:200]
    rows, columns = ([at[n] for at in known] for n in (0, 1))
    if known and max(map(rows.count, rows)) > max(2, *map(columns.count, columns)):  # settings side by side
        top = max(rows, key=rows.count)
        return SettingsSheet(sheet, True, top, top + 1)
    left = max(sorted(columns), key=columns.count, default=min((c for _, c, _ in cells), default=1))
    titled = [c for _, c, text in cells if c > left and squash(text) == "value"]
    right = titled[0] if titled else min((c for r, c, _ in cells if c > left and r in rows), default=left + 1)
    return SettingsSheet(sheet, False, left, right)
