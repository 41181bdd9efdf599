"""Splits a table's rows into events, and finds each one's name, date and season."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from c8site.importing.cells import (
    is_date,
    read_date,
    read_dated_cell,
    read_place,
    read_two_names,
    says_nothing,
    without_time,
)
from c8site.importing.draft import DraftEvent, RoleRow, is_no_player
from c8site.importing.guess import TableLayout
from c8site.importing.roles import SEATS, WALL_ROUNDS, Shape, read_title, round_of
from c8site.names import clean, name_key
from c8site.problems import Problems, column_letters
from c8site.wording import quoted

_NOT_A_TITLE = re.compile("http|update|print|export", re.I)
_CONSOLATION = re.compile(r"\b(plate|consolation)\b", re.I)  # a knock-out of its own, for those who lost early
_UNNAMED_SHEET = re.compile(r"(sheet|tabelle|feuille?|hoja|foglio|blad) ?[0-9]+", re.I)


def split_into_events(layouts: Sequence[TableLayout]) -> list[DraftEvent]:
    """Starts a draft for each sheet, each value of `Event` and `Season`, and each heading that begins anew."""
    drafts: dict[object, DraftEvent] = {}
    for layout in layouts:
        for key, label, row in (each for entry in _rows_by_event(layout) for each in _as_simple_rows(*entry)):
            # Only a match list goes on under another header, as it does on a sheet for each round.
            key = key if layout.shape == "match list" else (id(layout), key)
            drafts.setdefault(key, DraftEvent(layout.shape, label)).rows.append(row)
    return list(filter(_is_event, drafts.values())) or [*drafts.values()][:1]


def _rows_by_event(layout: TableLayout) -> Iterator[tuple[object, str, RoleRow]]:
    """Gives each row with the key and the label of its event. An empty cell of `Event` continues the one above."""
    columns = {role: layout.columns(role) for role in set(layout.roles.values())}
    telling = layout.columns("Event", "Season")
    seasons = [n for n in layout.columns("Event") if read_title(layout.header.get(n, "")).role == "Season"]
    columns |= {"Season": seasons} if seasons and "Season" not in columns else {}
    blocks_on = Counter(block.sheet.name for block in layout.blocks)
    part, heading, first_round, values = 0, "", "", dict[int, str]()
    above: RoleRow | None = None
    for block in layout.blocks:
        sheet = "" if round_of(block.sheet.name) else block.sheet.name
        rows = [RoleRow(block, line, block.sheet.rows[line], columns) for line in block.lines]
        title = next((title for title in reversed(block.titles) if not round_of(title)), "")
        if above is None or (sheet and sheet != above.block.sheet.name):
            part, first_round, values = 0, rows[0].round, {}
            heading = title if blocks_on[block.sheet.name] > 1 else ""
        elif "Event" not in columns and _begins_anew(layout.shape, rows[0], above, first_round):
            part, first_round, heading = part + 1, rows[0].round, title or str(part + 2)
        for before, above in pairwise([rows[0], *rows]):
            if above.line > before.line + 1 and not telling and _counts_again(before, above, first_round):
                part, heading = part + 1, str(part + 2)
            values |= {n: _event_value(above, n) for n in telling if n in above.cells}
            named = [values.get(n, "") for n in columns.get("Event", ())]
            label = " ".join([text for text in named if not is_date(text)] or named) or heading or sheet
            side = "".join(_CONSOLATION.findall(above.round)[:1]).title()
            key = (sheet, part, side, *(name_key(text) for _, text in sorted(values.items())))
            yield key, clean(f"{label} {side}"), above


def _as_simple_rows(key: object, label: str, row: RoleRow) -> Iterator[tuple[object, str, RoleRow]]:
    """Gives a row as the shapes read it, where it has both players in one cell, several places or several names."""
    header, names, places = row.block.header, row.columns.get("Name", []), row.columns.get("Place", [])
    if both := row.columns.get("Both players"):
        text = row.get("Both players")
        players = dict(zip(SEATS, read_two_names(text) or (text, ""), strict=False))
        yield key, label, row._replace(columns=row.columns | dict.fromkeys(players, both), derived=players)
    elif len(places) > 1:  # a column an event
        for n in (n for n in places if not says_nothing(row.cells.get(n, ""))):
            title = clean(f"{label if 'Event' in row.columns else ''} {header.get(n) or column_letters(n)}")
            yield (key, n), title, row._replace(columns=row.columns | {"Place": [n]})
    elif len(names) > 1:  # a row an event
        for rank, n in enumerate(names, 1):
            place = {"Place": str((read_place(header.get(n, "")) or [rank])[0])}
            own = row._replace(columns=row.columns | {"Name": [n], "Place": [n]}, derived=place)
            yield (key, row.line), label if "Event" in row.columns else row.get("Date") or label, own
    else:
        yield key, label, row


def _event_value(row: RoleRow, column: int) -> str:
    """Gives what a cell says of its event. Of a date, that is the day."""
    text = row.cells[column]
    is_count = text[0].isdigit() and not is_date(text) and read_title(row.block.header.get(column, "")).role == "Date"
    return str(read_dated_cell(text) or text) if is_count else without_time(text)


def _begins_anew(shape: Shape, first: RoleRow, above: RoleRow, first_round: str) -> bool:
    """Tells whether the rows under a further heading or header are another event."""
    if shape == "placings":
        return "Place" not in first.columns or 1 in (read_place(first.get("Place")) or ())
    if shape != "match list":
        return shape != "list of players"
    if first.round:
        return _counts_again(above, first, first_round)
    is_apart = first.block.top != above.block.top or any(map(read_date, first.block.titles))
    before, now = _matches_by_player(above), _matches_by_player(first)
    is_next_round = max((*before.values(), *now.values()), default=0) == 1 and (before & now).total() * 2 > len(now)
    return is_apart and not is_next_round


def _counts_again(above: RoleRow, row: RoleRow, first_round: str) -> bool:
    """Tells whether the rounds or the places begin again in this row."""
    if "Place" in row.columns:
        return [1 in (read_place(each.get("Place")) or ()) for each in (above, row)] == [False, True]
    return row.round == first_round != above.round and bool(above.round and row.round)


def _matches_by_player(row: RoleRow) -> Counter[str]:
    """Counts each player's matches in the block of this row."""
    rows = (row._replace(cells=row.block.sheet.rows[line]) for line in row.block.lines)
    return Counter(name_key(name) for each in rows for name in map(each.player, row.seats) if not is_no_player(name))


def _is_event(draft: DraftEvent) -> bool:
    """Tells an event from the notes or totals that stand below one."""
    names = ("Name", "Player", "Player 2", "Loser")
    results = [role for role in ("Place", "Opponent", *WALL_ROUNDS) if role in draft.rows[0].columns]
    return any(any(map(row.get, names)) and (not results or any(map(row.get, results))) for row in draft.rows)


def describe_event(
    draft: DraftEvent, file_title: str, is_alone: bool, order: str | None, problems: Problems
) -> dict[str, str]:
    """Finds an event's name, date and season. Where its rows don't name it, it is called after the file."""
    first = draft.rows[0]
    titles = [title for title in first.block.titles if not (_NOT_A_TITLE.search(title) or round_of(title))]
    events = [first.cells.get(column, "") for column in first.columns.get("Event", ())]
    written = [text for row in draft.rows if (text := row.get("Date"))] or list(filter(is_date, events))
    date = min(filter(None, (read_dated_cell(text, order) for text in written)), default=None)
    if written and not date:
        fault = f"{quoted(written[0])} is not a date with one meaning, so it is left out."
        problems.warn(first.at("Date", "Event"), "bad-date", fault, "Write year, month and day, as in 2026-11-06.")
    others = (*events, *([] if events[2:] else [draft.label]), *titles, first.block.sheet.name)
    date = date or next(filter(None, (read_date(text, order) for text in others)), None)
    label = (draft.label or first.get("Season")) if "Event" in first.columns or not is_alone else ""
    if not label and draft.shape != "match list":
        label = next((title for title in titles if len(title) < 80 and ":" not in title and title[0].isalnum()), "")
    if date and is_date(label):
        label = "" if is_alone else date.isoformat()
    is_name = any(map(str.isalpha, label)) and not (_UNNAMED_SHEET.fullmatch(label) or _CONSOLATION.fullmatch(label))
    name = label if is_name else f"{file_title} {label}".strip()
    return {"name": name[:150], "date": str(date or ""), "season": first.get("Season")}
