"""Reads a workbook's sheets into a tree: first the settings, then the players and their cards, then the rounds."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import PurePath

from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.opening import read_sheets
from c8site.formats.workbook.read.classify import EMAIL
from c8site.formats.workbook.read.doubtful_scores import check_lone_scores
from c8site.formats.workbook.read.players import find_players, player_entries, read_cards
from c8site.formats.workbook.read.rounds import find_rounds, is_named_for_rounds, numbers_its_rounds, texts_in_rounds
from c8site.formats.workbook.read.settings import read_settings
from c8site.formats.workbook.read.tables import read_tables
from c8site.formats.workbook.read.unread import warn_of_unread_cells
from c8site.formats.workbook.source_map import Ignored, SourceMap
from c8site.names import name_key, squash
from c8site.parse.keys import PLAYER_KEYS, SETTINGS
from c8site.parse.round_names import round_number
from c8site.parse.tree import Fields, Items, Text
from c8site.problems import Hint, Place, Problems, refuse
from c8site.wording import listed, quoted

# The names that a sheet may have, by what it holds.
_ROLES = {
    "event": ("event", "settings", "setup", "tournament", "eventinfo", "eventdetails", "eventsettings", "info"),
    "players": ("players", "playerlist", "player", "entrants", "participants", "roster"),
    "deck": ("decks", "decklists", "deck"),
    "pool": ("pools", "cardpools", "pool"),
}


def read_workbook(
    source: SourceMap, file: str, problems: Problems, ignore: str = "", earlier: SourceMap | None = None
) -> Fields:
    """Reads the sheets in `source` into a tree, and notes in `source` where each fact stands.

    `ignore` adds to the setting of that name. A round that an `earlier` reading has parsed is not read again.
    """
    root = Fields({}, Place(file), {})
    settings = _by_role(source.sheets).get("event")
    source.ignored = read_settings(settings, root, source, ignore, problems) if settings else Ignored([ignore])
    sheets = [sheet for sheet in source.sheets if sheet is settings or not source.ignored.has(sheet.name)]
    roles = _by_role(sheets)
    others = [sheet for sheet in sheets if not any(sheet is taken for taken in roles.values())]
    for sheet in sheets:
        if sheet.too_large and (is_named_for_rounds(sheet) or any(sheet is taken for taken in roles.values())):
            raise sheet.too_large
        if sheet.too_large:
            message = "this sheet spreads over too many cells to be searched for rounds, so it is not read."
            problems.warn(sheet.too_large.problems[0].place, "sheet-not-read", message)
    for sheet in source.sheets:
        _check_privacy(sheet, problems)

    _read_players(roles, others, root, source, problems)
    _read_rounds(others, root, source, earlier, problems)
    warn_of_unread_cells(source, root.values, problems)

    if not (roles or source.rounds or any(round_number(sheet.name) for sheet in sheets)):
        advice = 'It needs sheets called "Players" and "Round 1".'
        if sheets and sheets[0].noun == "file":
            advice = 'It needs files called "Players.csv" and "Round 1.csv".'
        to_import = Hint("If it holds results in a layout of your own, import it.", "c8site convert")
        raise refuse(Place(file), "not-an-event", "no event was found here.", advice, to_import)
    return root


def read_csv_files(files: Mapping[str, bytes], name: str, problems: Problems, ignore: str = "") -> Fields:
    """Reads CSV files as the sheets of one workbook.

    An export may put the workbook's name first, as in `Friday - Round 1.csv`.
    """
    source = SourceMap()
    for file, data in files.items():
        stem = PurePath(file).stem
        endings = (stem[start.end() :] for start in re.finditer(r"^|[ _-]+", stem))
        title = next(filter(is_sheet_name, endings), stem)
        (sheet,) = read_sheets(data, file, problems)
        # A lone file that gives its own round numbers is read by those, whatever it is called.
        is_whole = len(files) == 1 and (not is_sheet_name(title) or numbers_its_rounds(sheet, source))
        sheet.place = Place(file, sheet="" if is_whole else title)
        if any(other.name == title for other in source.sheets):
            raise refuse(Place(file), "given-twice", f'another of these files is also "{title}". Leave one out.')
        source.sheets.append(sheet)
    return read_workbook(source, name, problems, ignore)


def is_sheet_name(title: str) -> bool:
    """Tells whether a title is that of a round, or of another sheet that an event's workbook has."""
    return round_number(title) is not None or any(squash(title) in names for names in _ROLES.values())


def _by_role(sheets: list[Sheet]) -> dict[str, Sheet]:
    by_name = {squash(sheet.name): sheet for sheet in reversed(sheets)}
    found = {role: next((by_name[name] for name in names if name in by_name), None) for role, names in _ROLES.items()}
    return {role: sheet for role, sheet in found.items() if sheet}


def _read_players(
    roles: dict[str, Sheet], others: list[Sheet], root: Fields, source: SourceMap, problems: Problems
) -> None:
    """Adds the list of players to the tree, each with their deck and pool."""
    players: dict[str, Fields] = {}
    if sheet := roles.get("players"):
        in_rounds = cache(lambda: texts_in_rounds(others))
        source.players = find_players(sheet, lambda name: name_key(name) in in_rounds(), source.ignored, problems)
        entries = [entry for block in source.players for entry in player_entries(block, problems)]
        root.values["players"] = Items([*entries], sheet.place)
        players = {name_key(name.text): each for each in entries if isinstance(name := each.values.get("name"), Text)}
    source.names = set(players)
    for role in ("deck", "pool"):
        if role in roles and (cards := read_cards(roles[role], role, players, source.ignored, problems)):
            source.cards[role] = cards
    for block in (*source.players, *source.cards.values()):
        source.use(block.sheet, [block.header_row, *block.rows], [*block.columns.values(), block.last_name or 0])


def _read_rounds(
    sheets: list[Sheet], root: Fields, source: SourceMap, earlier: SourceMap | None, problems: Problems
) -> None:
    """Adds the rounds to the tree. With no list of players, those who are seated in them are the players."""
    known = earlier.rounds if earlier and source.reads_rounds_like(earlier) else []
    for block in find_rounds(sheets, source, known, problems):
        source.rounds.append(block)
        source.use(block.sheet, [block.header_row, *block.rows], block.header.columns.values())
        tables = root.values.setdefault(f"round{block.number}", Items([], block.place)) if block.rows else None
        if isinstance(tables, Items):
            tables.items += read_tables(block, source.names, problems)
    check_lone_scores(source.rounds, problems)
    if not source.names:
        rows = ((block.sheet.rows[line], block.header) for block in source.rounds for line in block.rows)
        source.names = {name_key(row[n]) for row, header in rows for n in header.of("player") if n in row} - {"bye"}


_PRIVATE = re.compile(r"e-?mail|phone|mobile|\b(tel|cell|contact)\b|address|birth|\bdob\b|whatsapp|postcode|zip code")
_PHONE = re.compile(r"[+(0](?:[ ()/.-]*[0-9]){9,15}|[0-9]{3}[ .-][0-9]{3}[ .-][0-9]{4}")
_HELP = {key.explained for key in (*SETTINGS, *PLAYER_KEYS)}  # which c8site wrote, and may speak of an address


@lru_cache(maxsize=4096)
def _is_harmless(text: str) -> bool:
    return "@" not in text and not (len(text) < 40 and _PRIVATE.search(text.lower())) and not _PHONE.fullmatch(text)


def _check_privacy(sheet: Sheet, problems: Problems) -> None:
    """Warns if a sheet's first rows show e-mail addresses, phone numbers or a header for such things."""
    private: dict[int, tuple[int, str]] = {}
    lines = list(sheet.rows)
    for n, line in enumerate(lines[:10]):
        for column, text in sheet.rows[line].items():
            if len(text) < 3 or text in _HELP or _is_harmless(text):
                continue
            if "@" in text:
                if EMAIL.fullmatch(text):
                    private.setdefault(column, (line, "e-mail addresses"))
            elif _PHONE.fullmatch(text):
                private.setdefault(column, (line, "phone numbers"))
            elif any(column in sheet.rows[below] for below in lines[n + 1 :]):
                private.setdefault(column, (line, quoted(text)))
    if private:
        column = min(private)
        problems.warn(
            sheet.at(private[column][0], column),
            "private-data",
            f"this {sheet.noun} holds {listed(dict.fromkeys(what for _, what in private.values()))}.",
            "The site never shows that, but a file committed to a public repository is public for good.",
            'Remove it, or use "c8site publish".',
        )
