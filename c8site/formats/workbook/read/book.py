"""Reads a workbook's sheets into a tree: first the settings, then the players and their cards, then the rounds."""

import re
from collections.abc import Collection, Iterator
from functools import cache, lru_cache

from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.read import rounds, suspect_cells
from c8site.formats.workbook.read.classify import EMAIL, LABEL
from c8site.formats.workbook.read.players import entries_of, find_players, read_cards
from c8site.formats.workbook.read.rounds import is_header
from c8site.formats.workbook.read.settings import read_settings
from c8site.formats.workbook.read.unread import judge_unread
from c8site.formats.workbook.source_map import Ignored, RoundBlock, SourceMap
from c8site.names import name_key, squash
from c8site.parse.keys import PLAYER_KEYS, SETTINGS
from c8site.parse.round_names import round_in_figures, round_number
from c8site.parse.tree import Fields, Items, Parsed, Text
from c8site.problems import Hint, Place, Problems, refuse
from c8site.wording import listed, quoted

_ROLES = {
    "event": ("event", "settings", "setup", "tournament", "eventinfo", "eventdetails", "eventsettings", "info"),
    "players": ("players", "playerlist", "player", "entrants", "participants", "roster"),
    "deck": ("decks", "decklists", "deck"),
    "pool": ("pools", "cardpools", "pool"),
}


def is_sheet_name(title: str) -> bool:
    return round_number(title) is not None or any(squash(title) in names for names in _ROLES.values())


def read_workbook(
    source: SourceMap, file: str, problems: Problems, ignore: str = "", earlier: SourceMap | None = None
) -> Fields:
    """Reads the sheets in `source` into a tree, and notes in `source` where each fact stands.

    `ignore` adds to the setting of that name.
    """
    root = Fields({}, Place(file), {})
    settings = _roles(source.sheets).get("event")
    ignored = read_settings(settings, root, source, ignore, problems) if settings else Ignored([ignore])
    sheets = [sheet for sheet in source.sheets if sheet is settings or not ignored.has(sheet.name)]
    roles = _roles(sheets)
    others = [sheet for sheet in sheets if not any(sheet is taken for taken in roles.values())]
    for sheet in sheets:
        if sheet.too_large and (rounds.must_be_read(sheet) or any(sheet is taken for taken in roles.values())):
            raise sheet.too_large
        if sheet.too_large:
            message = "this sheet spreads over too many cells to be searched for rounds, so it is not read."
            problems.warn(sheet.too_large.problems[0].place, "sheet-not-read", message)
    for sheet in source.sheets:
        check_privacy(sheet, problems)

    players = _read_players(roles["players"], others, root, source, ignored, problems) if "players" in roles else {}
    for role in ("deck", "pool"):
        if role in roles and (cards := read_cards(roles[role], role, players, ignored, problems)):
            source.cards[role] = cards
            source.use(cards.sheet, [cards.header_row, *cards.rows], cards.columns.values())
    source.read_against = [(block.sheet.stamp, block.rows) for block in source.players], ignored.names
    known = earlier.rounds if earlier and players and earlier.read_against == source.read_against else []
    for block in _round_blocks(others, players, source, ignored, known, problems):
        source.rounds.append(block)
        source.use(block.sheet, [block.header.row, *block.rows], block.header.columns.values())
        if block.rows and isinstance(
            tables := root.values.setdefault(f"round{block.number}", Items([], block.place)), Items
        ):
            suspect_cells.check_block(block, problems)
            tables.items += (
                [Parsed(block.parsed, block.place)] if block.parsed else rounds.tables_in(block, players, problems)
            )
    suspect_cells.check_lone_scores(source.rounds, problems)
    judge_unread(source, players or _seated(source.rounds), root.values, ignored, problems)

    if not (roles or source.rounds or any(round_number(sheet.name) for sheet in sheets)):
        advice = 'It needs sheets called "Players" and "Round 1".'
        if sheets and sheets[0].noun == "file":
            advice = 'It needs files called "Players.csv" and "Round 1.csv".'
        to_import = Hint("If it holds results in a layout of your own, import it.", "c8site convert")
        raise refuse(Place(file), "not-an-event", "no event was found here.", advice, to_import)
    return root


def _roles(sheets: list[Sheet]) -> dict[str, Sheet]:
    by_name = {squash(sheet.name): sheet for sheet in reversed(sheets)}
    found = {role: next((by_name[name] for name in names if name in by_name), None) for role, names in _ROLES.items()}
    return {role: sheet for role, sheet in found.items() if sheet}


def _read_players(
    sheet: Sheet, others: list[Sheet], root: Fields, source: SourceMap, ignored: Ignored, problems: Problems
) -> dict[str, Fields]:
    """Reads the list of players, and gives each one's entry by the key of their name."""
    in_rounds = cache(lambda: _texts_in_rounds(others))
    source.players = find_players(sheet, lambda name: name_key(name) in in_rounds(), ignored, problems)
    entries = [entry for block in source.players for entry in entries_of(block, problems)]
    for block in source.players:
        source.use(sheet, [block.header_row, *block.rows], [*block.columns.values(), block.last_name or 0])
    root.values["players"] = Items([*entries], sheet.place)
    return {name_key(name.text): entry for entry in entries if isinstance(name := entry.values.get("name"), Text)}


def _round_blocks(
    sheets: list[Sheet],
    names: Collection[str],
    source: SourceMap,
    ignored: Ignored,
    known: list[RoundBlock],
    problems: Problems,
) -> Iterator[RoundBlock]:
    """Finds the rounds on these sheets.

    `Round One` is read last, and only for a round that no other sheet has: beside `Round 1`, it is a copy.
    """
    for sheet in sorted(sheets, key=lambda sheet: round_number(sheet.name) != round_in_figures(sheet.name)):
        number, spelt = round_in_figures(sheet.name), round_number(sheet.name)
        if number and (same := [b for b in known if b.sheet is sheet]) and all(block.parsed for block in same):
            yield from same
            continue
        if number is None and spelt and not any(block.number == spelt and block.rows for block in source.rounds):
            says_so_itself = any(block.rows for block in rounds.find_blocks(sheet, None, names, ignored, Problems()))
            number = None if says_so_itself else spelt
        blocks = rounds.find_blocks(sheet, number, names, ignored, problems)
        if not blocks and round_in_figures(sheet.name) is not None:
            _check_headless(sheet, names, problems)
        yield from blocks


def _check_headless(sheet: Sheet, names: Collection[str], problems: Problems) -> None:
    for line, row in sheet.rows.items():
        if len(row) > 2 or any(name_key(cell) in names for cell in row.values()):
            message = f"this round has no headers that c8site knows. {rounds.HEADERS}"
            problems.error(sheet.at(line, min(row)), "unknown-headers", message)
            return


def _seated(blocks: list[RoundBlock]) -> set[str]:
    cells = (
        block.sheet.rows[line].get(n) for block in blocks for line in block.rows for n in block.header.of("player")
    )
    return {name_key(cell) for cell in cells if cell} - {"bye"}


def _texts_in_rounds(sheets: list[Sheet]) -> set[str]:
    """Collects the keys of the texts on the rounds' sheets, leaving out rows of totals and notes.

    A row that starts with a bare "Total" and has a name too is a table.
    """
    texts: set[str] = set()
    for row in (row for sheet in sheets if rounds.must_be_read(sheet) for row in sheet.rows.values()):
        words = [cell for cell in row.values() if not cell.isdigit()]
        first = next(iter(row.values()))
        is_table = not LABEL.fullmatch(first) or (first.lower() == "total" and len(words) > 1)
        if is_table and not (len(row) > 1 and is_header(row)):
            texts.update(words)
    return set(map(name_key, texts))


_PRIVATE = re.compile(r"e-?mail|phone|mobile|\b(tel|cell|contact)\b|address|birth|\bdob\b|whatsapp|postcode|zip code")
_PHONE = re.compile(r"[+(0](?:[ ()/.-]*[0-9]){9,15}|[0-9]{3}[ .-][0-9]{3}[ .-][0-9]{4}")
_HELP = {key.explained for key in (*SETTINGS, *PLAYER_KEYS)}


@lru_cache(maxsize=4096)
def _is_harmless(text: str) -> bool:
    return "@" not in text and not (len(text) < 40 and _PRIVATE.search(text.lower())) and not _PHONE.fullmatch(text)


def check_privacy(sheet: Sheet, problems: Problems) -> None:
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
