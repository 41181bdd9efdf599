"""Whether a sheet that was not read holds part of the event."""

import re
from collections.abc import Collection
from itertools import islice

from c8site.formats.workbook.grid import CellRow, Sheet
from c8site.formats.workbook.read import resemblance as looks
from c8site.formats.workbook.read.headers import CARD_COLUMNS, OUTCOMES, PLAYER_COLUMNS, find_header, read_header
from c8site.formats.workbook.read.leftovers import Known
from c8site.formats.workbook.read.rounds import is_header, must_be_read
from c8site.formats.workbook.read.settings import unread_setting
from c8site.formats.workbook.source_map import SourceMap
from c8site.names import name_key, nearest, squash
from c8site.parse.round_names import is_stage, round_in_heading, round_number
from c8site.wording import quoted

HEADERS = 'Put "Table", "Player 1", "Player 2", "Wins 1" and "Wins 2" above the columns.'
CROSSTABLE = (
    "this is a crosstable, which does not say in which round each match was played. "
    'Give each match a row, under "Round", "Player 1", "Player 2", "Wins 1" and "Wins 2".'
)
_LISTS = re.compile(
    r"player|sign(ed)?up|regist|entr(y|ies|ant)|attend|participa|roster|walkin|late|checkin|teilnehm|spieler|^names"
)
_OTHER_GAMES = re.compile(
    r"\b(last|old|past|prev\w*|archive\w*|history|backup|casual|friendl\w+|practice|side|example|sample|[0-9]{4})\b",
    re.I,
)
_ABOUT_GAMES = re.compile(r"\b(opponent|won|wins|score|result)", re.I)
_SAMPLE = 2000  # rows


def doubt(sheet: Sheet, source: SourceMap, known: Known) -> str | None:
    """Why it may, and how to have it read."""
    if setting := unread_setting(sheet, known.settings):
        return f'{quoted(setting)} is not read here. If these are the settings, they belong on a sheet called "Event".'
    why = _about_results(sheet, source, known.names)
    if why and (number := _round_in(sheet, source, known.names)):
        source.unread_results.setdefault(number, sheet.place)
    return why or _about_lists(sheet, source, known)


def _round_in(sheet: Sheet, source: SourceMap, names: Collection[str]) -> int | None:
    """The round that is not recorded and may be here: the sheet's, or the next if most players meet anew in it."""
    number = round_number(sheet.name)
    if number and number not in source.recorded:
        return number
    met = {frozenset(_players_in(block.sheet.rows[line], names)) for block in source.rounds for line in block.rows}
    rows = (frozenset(_players_in(row, names)) for row in islice(sheet.rows.values(), _SAMPLE))
    anew = {name for players in rows if players not in met for name in players}
    is_this_event = len(anew) * 2 > len(names) and not _OTHER_GAMES.search(sheet.name)
    return max(source.recorded, default=0) + 1 if is_this_event else None


def _about_results(sheet: Sheet, source: SourceMap, names: Collection[str]) -> str | None:
    recorded = source.recorded
    rows = dict(islice(sheet.rows.items(), _SAMPLE))
    header = next(filter(None, (read_header(line, row) for line, row in rows.items() if len(row) > 1)), None)
    number = round_in_heading(sheet.name)
    if header and max(sheet.rows) > header.row:
        if not header.by_seat or any(header.of(name) for name in OUTCOMES):
            if number in recorded:
                return f"round {number} is read from another sheet, so this one is not."
            advice = f'Name it "Round {number or max(recorded, default=0) + 1}" if it should be.'
            return f"this sheet has a round's headers but no round number as its name, so it is not read. {advice}"
        rounds = {row[n] for n in header.of("round") for row in rows.values() if row.get(n, "").isdecimal()}
        if rounds - set(map(str, recorded)) or is_stage(sheet.name) or (number and number not in recorded):
            return 'this sheet has tables but no known results, so it is not read. Head those "Game 1" or "Wins".'
    if is_crosstable(sheet):
        return None if recorded else CROSSTABLE
    firsts = (next(iter(row.values())) for row in rows.values())
    is_missing = (number is not None and number not in recorded) or is_stage(sheet.name)
    suggests_rounds = is_missing or must_be_read(sheet) or any(re.match(r"round\b", text, re.I) for text in firsts)
    pairs = [row for row in rows.values() if len(_players_in(row, names)) == 2]
    asks_for_scores = any(_ABOUT_GAMES.search(title[:200]) for title in next(iter(rows.values())).values())
    # Under a subject of the organizer's own, bare figures are no scores.
    has_own_subject = looks.is_own_title(sheet.name) and not (suggests_rounds or asks_for_scores)
    scored = [row for row in pairs if _is_scored(row, not has_own_subject)]
    if not names and suggests_rounds:
        scored = [row for row in rows.values() if _is_scored(row, True) and sum(map(looks.is_name, row.values())) > 1]
    if scored or (pairs and (is_missing or (suggests_rounds and len(pairs) > 1 and not recorded))):
        return f'this sheet looks like results, but is not read. {HEADERS} Name it "Round N", or add a "Round" column.'
    if is_missing and any(_players_in(row, names) for row in rows.values()) and round_number(sheet.name):
        return f"this round has no headers that c8site knows, so it is not read. {HEADERS}"
    return None


def _players_in(row: CellRow, names: Collection[str]) -> set[str]:
    return {
        key for cell in row.values() if not cell.isdecimal() for key in looks.names_in(cell, names) if len(cell) < 80
    }


def _is_scored(row: CellRow, by_figures: bool) -> bool:
    figures = [cell for cell in row.values() if by_figures and looks.is_figure(cell, 2)]
    return any(looks.holds_score(cell) or looks.is_outcome(cell) for cell in row.values()) or len(figures) > 1


def is_crosstable(sheet: Sheet) -> bool:
    """The same names along a row and down a column; or names down, and their numbers or the rounds along."""
    rows = list(islice(sheet.rows.values(), 200))
    for n, top in enumerate(rows[:5]):
        below = rows[n + 1 :]
        along = {name_key(cell) for cell in top.values()}
        if len(along) < 3 or not any(
            looks.holds_score(c) or looks.is_outcome(c) or c[-1].isdecimal()
            for row in below
            for c in list(row.values())[1:]
        ):
            continue
        for column in sorted({column for row in below for column in row})[:3]:
            down = [name_key(row[column]) for row in below if column in row]
            is_names = sum(not name.isdecimal() for name in down) > 2
            numbered = len(down) > 3 and along.issuperset(map(str, range(1, len(down) + 1)))
            rounds = sum(round_number(cell) is not None for cell in top.values()) > 1
            if is_names and (numbered or rounds or (len(along.intersection(down)) > 2 and _is_grid(below, along))):
                return True
    return False


def _is_grid(rows: list[CellRow], along: set[str]) -> bool:
    return all(sum(name_key(cell) in along and not cell.isdecimal() for cell in row.values()) < 2 for row in rows)


def _about_lists(sheet: Sheet, source: SourceMap, known: Known) -> str | None:
    if near := nearest(sheet.name, ("Decks", "Pools"), 0.7) or ("Decks" if "deck" in squash(sheet.name) else None):
        cards = find_header(sheet, CARD_COLUMNS, known.ignored, "name", "card")
        if cards and max(sheet.rows) > cards.header_row:
            return f"this sheet of cards is not read. Put them on a sheet called {quoted(near)}."
    is_listed = any(block.rows for block in source.players)
    is_called_so = bool(_LISTS.search(squash(sheet.name)) or nearest(sheet.name, ("Players",), 0.8))
    is_called_so = is_called_so and not (looks.is_own_title(sheet.name) and "entry" not in squash(sheet.name))
    if is_listed and not is_called_so:
        return None
    header = find_header(sheet, PLAYER_COLUMNS, known.ignored, "name")
    if header:
        column = header.columns["name"]
        facts = [n for key, n in header.columns.items() if key not in ("name", "table", "colors")]
        if facts and not is_listed:
            return 'this looks like the list of players, but is not read. Name it "Players".'
        rows = [row for line, row in sheet.rows.items() if line > header.header_row and column in row]
        cells = [f"{row[column]} {row.get(header.last_name or 0, '')}".strip() for row in rows]
    else:
        cells = [next(filter(looks.is_name, row.values()), "") for row in sheet.rows.values() if not is_header(row)]
        cells = cells if is_called_so or (sum(map(bool, cells)) > 3 and max(map(len, sheet.rows.values())) < 3) else []
    strangers = [
        cell for cell in cells if cell and name_key(cell) not in known.names and not looks.LABEL.fullmatch(cell)
    ]
    if strangers and (is_called_so or not (known.names or looks.is_own_title(sheet.name))):
        advice = 'The players go under "Name" on a sheet called "Players".'
        return f"this sheet is not read, so {quoted(strangers[0])} is not a player. {advice}"
    return None
