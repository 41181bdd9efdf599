"""A workbook's sheets to a tree."""

import re
from functools import cache

from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.read import event_sheet, lists, rounds
from c8site.formats.workbook.source_map import SourceMap
from c8site.names import name_key, squash
from c8site.parse.tree import Fields, Items, Text, round_number
from c8site.problems import Place, Problems, refuse
from c8site.wording import listed, quoted

_ROLES = {
    "event": ("event", "settings", "setup", "tournament", "eventinfo", "eventdetails", "eventsettings", "info"),
    "players": ("players", "playerlist", "player", "entrants", "participants", "roster"),
    "deck": ("decks", "decklists", "deck"),
    "pool": ("pools", "cardpools", "pool"),
}
_PRIVATE = re.compile(
    r"e-?mail|phone|mobile|\b(tel|cell|contact)\b|address|birth|\bdob\b|whatsapp|postcode|zip code", re.I
)
_PHONE = re.compile(r"[+(0](?:[ ()/.-]*[0-9]){9,15}|[0-9]{3}[ .-][0-9]{3}[ .-][0-9]{4}")
EMAIL = re.compile(r"[^@\s]{1,64}@[^@\s]{1,64}\.[a-z]{2,12}", re.I)


def is_sheet_name(title: str) -> bool:
    return round_number(title) is not None or any(squash(title) in names for names in _ROLES.values())


def read_workbook(source: SourceMap, file: str, problems: Problems) -> Fields:
    sheets = source.sheets
    by_name = {squash(sheet.name): sheet for sheet in reversed(sheets)}
    roles = {}
    for role, names in _ROLES.items():
        if sheet := next((by_name[name] for name in names if name in by_name), None):
            roles[role] = sheet
    others = [sheet for sheet in sheets if not any(sheet is taken for taken in roles.values())]
    for sheet in sheets:
        if sheet.too_large and (rounds.must_be_read(sheet) or any(sheet is taken for taken in roles.values())):
            raise sheet.too_large
        if sheet.too_large:
            message = "this sheet spreads over too many cells to be searched for rounds, so it is not read."
            problems.warn(sheet.too_large.problems[0].place, "sheet-not-read", message)
        _check_privacy(sheet, problems)

    root = Fields({}, Place(file), {})
    if "event" in roles:
        event_sheet.read_settings(roles["event"], root, source, problems)
    elif sheet := next(filter(event_sheet.holds_settings, others), None):
        problems.warn(
            sheet.place, "sheet-not-read", 'this sheet is not read. If these are the settings, name it "Event".'
        )
    players: dict[str, Fields] = {}
    if "players" in roles:
        in_rounds = cache(lambda: _texts_in_rounds(others))
        entries = lists.read_players(roles["players"], lambda name: name_key(name) in in_rounds(), source, problems)
        root.values["players"] = entries
        for entry in entries.items:
            if isinstance(entry, Fields) and isinstance(name := entry.values.get("name"), Text):
                players[name_key(name.text)] = entry
    for role in ("deck", "pool"):
        if role in roles:
            lists.read_cards(roles[role], role, players, source, problems)
    has_rounds = False
    for sheet in others:
        for block in rounds.find_blocks(sheet, players, problems):
            has_rounds = True
            source.rounds.append(block)
            source.use(sheet, [block.header.row, *block.rows], block.header.columns.values())
            if block.rows:
                key = f"round{block.number}"
                tables = root.values.setdefault(key, Items([], block.place))
                if isinstance(tables, Items):
                    tables.items += rounds.tables_in(sheet, block, problems)
    if not (roles or has_rounds or any(round_number(sheet.name) for sheet in sheets)):
        advice = 'It needs sheets called "Players" and "Round 1". "c8site new" makes such a workbook.'
        if sheets and not sheets[0].name:
            advice = 'A CSV file needs headers such as "Round", "Player 1", "Player 2", "Wins 1" and "Wins 2".'
        raise refuse(Place(file), "not-an-event", f"no event was found in this file. {advice}")
    return root


def _texts_in_rounds(sheets: list[Sheet]) -> set[str]:
    rows = (row for sheet in sheets if rounds.must_be_read(sheet) for row in sheet.rows.values())
    tables = (row for row in rows if not rounds.LABEL.fullmatch(next(iter(row.values()))))
    return set(map(name_key, {cell for row in tables for cell in row.values() if not cell.isdigit()}))


def _check_privacy(sheet: Sheet, problems: Problems) -> None:
    private: dict[int, tuple[int, str]] = {}
    lines = list(sheet.rows)
    for n, line in enumerate(lines[:10]):
        for column, text in sheet.rows[line].items():
            if len(text) < 40 and _PRIVATE.search(text) and "@" not in text:
                if any(column in sheet.rows[below] for below in lines[n + 1 :]):
                    private.setdefault(column, (line, quoted(text)))
            elif "@" in text and EMAIL.fullmatch(text):
                private.setdefault(column, (line, "e-mail addresses"))
            elif _PHONE.fullmatch(text):
                private.setdefault(column, (line, "phone numbers"))
    if private:
        column = min(private)
        problems.warn(
            sheet.at(private[column][0], column),
            "private-data",
            f"this sheet holds {listed(dict.fromkeys(what for _, what in private.values()))}. The site never shows "
            'that, but a file committed to a public repository is public for good. Remove it, or use "c8site publish".',
        )
