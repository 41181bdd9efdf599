"""Judges whether a sheet of which nothing was read may hold part of the event: settings, results, players or cards."""

import re
from collections.abc import Collection
from itertools import islice

from c8site.formats.workbook.grid import CellRow, Sheet
from c8site.formats.workbook.read.classify import LABEL, has_score, is_name, names_in, topic_of
from c8site.formats.workbook.read.headers import (
    CARD_COLUMNS,
    PLAYER_COLUMNS,
    find_list_header,
    is_round_header,
    read_header,
)
from c8site.formats.workbook.read.rounds import HEADERS_ADVICE, is_named_for_rounds
from c8site.formats.workbook.read.settings import unread_setting
from c8site.formats.workbook.source_map import SourceMap
from c8site.names import name_key, nearest_choice, squash
from c8site.parse.round_names import is_stage, round_in_heading, round_number
from c8site.wording import quoted

_LIST_OF_PLAYERS = re.compile(r"player|sign(ed)?up|regist|entr(y|ies|ant)|attend|participa|roster|walkin|late|^names")
_OTHER_GAMES = re.compile(r"\b(last|old|past|prev\w*|backup|casual|practice|side|example|[0-9]{4})\b", re.I)
_MOST_ROWS = 2000  # that are looked at


def unread_sheet_warning(sheet: Sheet, stated: Collection[str], source: SourceMap) -> str | None:
    """Says why a sheet that was not read may hold part of the event, and how to have it read."""
    if setting := unread_setting(sheet, stated):
        return f'{quoted(setting)} is not read here. The settings belong in a {sheet.noun} called "Event".'
    rows = dict(islice(sheet.rows.items(), _MOST_ROWS))
    players = {line: _players_in(row, source.names) for line, row in rows.items()}
    if not (why := _about_results(sheet, rows, players, source)):
        return _about_lists(sheet, source)
    # If it may be the next round, that round is not paired until the organizer has said what it is.
    met = {_players_in(block.sheet.rows[line], source.names) for block in source.rounds for line in block.rows}
    meet_anew = {name for together in players.values() if together not in met for name in together}
    names_the_cut = is_stage(sheet.name) or re.search(r"\b(cut|knock-?outs?|bracket)\b", sheet.name, re.I)
    if names_the_cut and any(len(together) > 1 for together in players.values()):
        source.unread_cut = sheet.place
    if (number := round_number(sheet.name)) and number not in source.recorded:
        source.unread_results.setdefault(number, sheet.place)
    elif len(meet_anew) * 2 > (2 if is_stage(sheet.name) else len(source.names)) and not _OTHER_GAMES.search(
        sheet.name
    ):
        source.unread_results.setdefault(max(source.recorded, default=0) + 1, sheet.place)
    return why


def _players_in(row: CellRow, names: Collection[str]) -> frozenset[str]:
    return frozenset(key for cell in row.values() if len(cell) < 80 for key in names_in(cell, names))


def _about_results(
    sheet: Sheet, rows: dict[int, CellRow], players: dict[int, frozenset[str]], source: SourceMap
) -> str | None:
    """Says why a sheet may hold results. `players` has those whom each of its rows names."""
    recorded, number = source.recorded, round_in_heading(sheet.name)
    is_missing = (number is not None and number not in recorded) or is_stage(sheet.name)
    header = next(filter(None, (read_header(line, row) for line, row in rows.items() if len(row) > 1)), None)
    if header and max(sheet.rows) > header.row:
        if not header.by_seat or header.outcomes:
            if number in recorded:
                return f"round {number} is read from another {sheet.noun}, so this one is not."
            advice = f'Name it "Round {number or max(recorded, default=0) + 1}" if it should be.'
            return f"this has a round's headers but no round number as its name, so it is not read. {advice}"
        rounds = {row[n] for n in header.of("round") for row in rows.values() if row.get(n, "").isdecimal()}
        if is_missing or rounds - set(map(str, recorded)):
            return 'this has tables but no known results, so it is not read. Head those "Game 1" or "Wins".'
    is_called_so = is_missing or is_named_for_rounds(sheet)
    has_figures = is_called_so or topic_of(sheet.name) != "own"  # under a subject of one's own, they are no scores
    pairs = [row for line, row in rows.items() if len(players[line]) == 2]
    if not source.names and is_called_so:
        pairs = [row for row in rows.values() if sum(map(is_name, row.values())) > 1 and has_score(row)]
    # A crosstable has one player in a row. Beside recorded rounds, it is a summary of them.
    grid = [] if recorded else [row for line, row in rows.items() if len(players[line]) == 1 and len(row) > 3]
    if (
        any(has_score(row, has_figures) for row in pairs)
        or (pairs and is_called_so and not recorded)
        or (is_missing and any(players.values()) and (pairs or round_number(sheet.name)))
        or (has_figures and sum(has_score({n: c for n, c in row.items() if c != "0"}) for row in grid) > 1)
    ):
        return f'this looks like results, but is not read. {HEADERS_ADVICE} Name it "Round N", or add a "Round" column.'
    return None


def _about_lists(sheet: Sheet, source: SourceMap) -> str | None:
    """Says why a sheet may be a list of players or of cards."""
    if near := nearest_choice(sheet.name, ("Decks", "Pools"), 0.7) or (
        "Decks" if "deck" in squash(sheet.name) else None
    ):
        cards = find_list_header(sheet, CARD_COLUMNS, source.ignored, "name", "card")
        if cards and max(sheet.rows) > cards.header_row:
            return f"these cards are not read. Put them in a {sheet.noun} called {quoted(near)}."
    is_own, is_listed = topic_of(sheet.name) == "own", any(block.rows for block in source.players)
    is_called_so = not is_own and (
        _LIST_OF_PLAYERS.search(squash(sheet.name)) or nearest_choice(sheet.name, ["Players"], 0.8)
    )
    if is_listed and not is_called_so:
        return None
    if header := find_list_header(sheet, PLAYER_COLUMNS, source.ignored, "name"):
        if header.columns.keys() - {"name", "table", "colors", "place"} and not is_listed:
            return 'this looks like the list of players, but is not read. Name it "Players".'
        rows = (row for line, row in sheet.rows.items() if line > header.header_row)
        cells = [header.name_in(row) for row in rows]
    else:
        cells = [next(filter(is_name, row.values()), "") for row in sheet.rows.values() if not is_round_header(row)]
        cells = cells if is_called_so or (sum(map(bool, cells)) > 3 and max(map(len, sheet.rows.values())) < 3) else []
    strangers = [cell for cell in cells if cell and name_key(cell) not in source.names and not LABEL.fullmatch(cell)]
    if strangers and (is_called_so or not (source.names or is_own)):
        advice = f'The players go under "Name" in a {sheet.noun} called "Players".'
        return f"this {sheet.noun} is not read, so {quoted(strangers[0])} is not a player. {advice}"
    return None
