"""Judges, in one pass, each filled cell that the reader did not use. It is the organizer's own, or it gets a warning.

A column is judged by the table `_COULD_COUNT`, and a row by the players whom it names. Where that is unsure, it asks:
each warning carries the word by which the setting `ignore` silences it.
"""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, pairwise

from c8site.formats.workbook.grid import CellRow, Sheet, is_empty_cell
from c8site.formats.workbook.read.classify import (
    LABEL,
    STANDINGS,
    Kind,
    Topic,
    cell_kind,
    has_score,
    is_name,
    is_number_up_to,
    names_in,
    topic_of,
)
from c8site.formats.workbook.read.headers import (
    PLAYER_COLUMNS,
    header_meaning,
    header_word,
)
from c8site.formats.workbook.read.players import is_heading
from c8site.formats.workbook.read.tables import rows_by_table
from c8site.formats.workbook.read.unread_sheets import unread_sheet_warning
from c8site.formats.workbook.source_map import GUIDE, Header, ListBlock, OwnArea, RoundBlock, SourceMap
from c8site.names import name_key, nearest_choice
from c8site.parse.keys import PLAYER_KEYS
from c8site.parse.players import is_bye
from c8site.parse.round_names import is_stage, round_in_heading, round_number
from c8site.problems import Advice, IgnorableAdvice, Problem, Problems, Suggestion, column_letters
from c8site.wording import quoted

# Beside what, and under which header, a kind of cell could change who plays or who won. All else is left alone.
_MARKS: set[Kind] = {"figure", "result", "tick", "player", "gone"}
_COULD_COUNT: dict[tuple[str, Topic], set[Kind]] = {
    ("open table", "unknown"): _MARKS | {"zero", "report", "mention"},
    ("open table", "attendance"): _MARKS,
    ("open table", "total"): _MARKS | {"report"},
    ("open table", "remark"): {"result", "player", "report"},
    ("finished table", "unknown"): _MARKS | {"zero"},
    ("finished table", "attendance"): _MARKS,
    ("game on a score pad", "remark"): {"result"},
    ("player", "unknown"): {"figure", "tick", "round"},
    ("player", "attendance"): _MARKS | {"round", "report", "mention", "text"},
}

_ROUND_HEADERS = (
    "Table", "Draws", "Winner", "Sudden death", "Forfeit", "Deck owner", "Game points", "Result", "Round",
    *(f"{word} {n}" for word in ("Wins", "Game", "Game points", "Cards", "Player") for n in (1, 2)), "Game 3",
)  # fmt: skip
_PLAYER_HEADERS = tuple(key.key.capitalize() for key in PLAYER_KEYS if len(key.key) > 4 and key.kind != "cards")
_FOR_WHO_PLAYS = (
    'For someone who leaves, put their last round under "Dropped after". '
    'There are also "Joined", "Checked in", "Sits out", "Disqualified" and "Avoid".'
)
_MOST_WARNINGS = 200  # for one sheet


@dataclass
class _Area:
    """The cells under one header that were not read."""

    source: SourceMap
    sheet: Sheet
    top: int  # the header's row
    columns: dict[int, dict[int, str]] = field(default_factory=dict)  # by column and row, beside what was read
    rows: dict[int, CellRow] = field(default_factory=dict)  # of which nothing was read
    warned: set[int] = field(default_factory=set)  # the other columns are the organizer's own

    def title(self, column: int) -> str:
        return self.sheet.rows[self.top].get(column, "")

    def name_to_ignore(self, column: int) -> str:
        return self.title(column) or f"{self.sheet.name}!{column_letters(column)}"

    def columns_to_judge(self) -> list[tuple[int, dict[int, str]]]:
        return [(n, cells) for n, cells in sorted(self.columns.items()) if not self._is_ignored(n)]

    def rows_to_judge(self) -> Iterator[tuple[int, CellRow]]:
        for line, row in self.rows.items():
            cells = {n: cell for n, cell in row.items() if not self._is_ignored(n)}
            if cells and not self.source.ignored.has_row(self.sheet, line):
                yield line, cells

    def _is_ignored(self, column: int) -> bool:
        return self.source.ignored.has_column(self.sheet, column, self.title(column))

    def about_column(self, line: int, column: int, code: str, before: str, advice: Advice, after: str = "") -> Problem:
        """Makes a warning that a column is not read, with the words that go before and after that."""
        self.warned.add(column)
        called = f"the column {quoted(self.title(column))}" if self.title(column) else "a column with no header"
        both = advice, IgnorableAdvice(self.name_to_ignore(column))
        return Problem(self.sheet.at(line, column), "warning", code, f"{before}{called} is not read{after}.", both)

    def about_row(self, line: int, column: int, code: str, fault: str) -> Problem:
        return Problem(
            self.sheet.at(line, column), "warning", code, fault, (IgnorableAdvice(f"{self.sheet.name}!{line}"),)
        )


def warn_of_unread_cells(source: SourceMap, stated: Collection[str], problems: Problems) -> None:
    """Warns of the unread cells that could count, and fills in `source.own` and `source.unread_results`.

    `stated` has the settings that were read.
    """
    spoken_of = {(p.place.sheet, p.place.column) for p in problems if p.code != "private-data"}
    blocks: Sequence[RoundBlock | ListBlock] = (*source.rounds, *source.players, *source.cards.values())
    for sheet in source.sheets:
        if not sheet.rows or (source.settings and source.settings.sheet is sheet) or _is_guide(sheet):
            continue
        if here := [block for block in blocks if block.sheet is sheet]:
            problems += [
                warning
                for warning in list(_judge_cells(sheet, here, source))[:_MOST_WARNINGS]
                if warning.code != "column-not-read" or (sheet.name, warning.place.column) not in spoken_of
            ]
        elif any(name == sheet.name for name, _ in spoken_of):
            continue
        elif not source.ignored.has(sheet.name) and (why := unread_sheet_warning(sheet, stated, source)):
            problems.warn(sheet.place, "sheet-not-read", why, IgnorableAdvice(sheet.name))
        else:
            source.own.append(OwnArea(sheet.name))
    source.own = [own for own in dict.fromkeys(source.own) if not own.column or own[:2] not in spoken_of]


def _is_guide(sheet: Sheet) -> bool:
    """Tells whether this is the first sheet of a workbook that c8site made."""
    return sheet.name == GUIDE and len(sheet.rows) < 30 and "c8site" in sheet.rows.get(1, {}).get(2, "")


def _judge_cells(sheet: Sheet, blocks: list[RoundBlock | ListBlock], source: SourceMap) -> Iterator[Problem]:
    """Judges what was left under each header of a sheet. The first header also answers for the rows above it."""
    under: dict[int, list[RoundBlock | ListBlock]] = {}
    for block in blocks:
        under.setdefault(block.header_row, []).append(block)
    tops, used, areas = sorted(under), source.used[sheet.name], dict[int, _Area]()
    for line, row in sheet.rows.items():
        if line in used and used[line].issuperset(row):
            continue
        top = tops[max(bisect_right(tops, line) - 1, 0)]
        area = areas.get(top) or areas.setdefault(top, _Area(source, sheet, top))
        if line not in used:
            area.rows[line] = row
            continue
        for column in row.keys() - used[line]:
            area.columns.setdefault(column, {}).update({} if line == top else {line: row[column]})

    for top, area in areas.items():
        if isinstance(first := under[top][0], ListBlock):
            yield from _beside_players(area, first)
        else:
            yield from _beside_tables(area, [block for block in under[top] if isinstance(block, RoundBlock)])
        source.own += [
            OwnArea(sheet.name, n, area.name_to_ignore(n)) for n in sorted(area.columns.keys() - area.warned)
        ]


@lru_cache(maxsize=256)
def _misspelt(title: str, headers: tuple[str, ...]) -> str | None:
    """Finds the header that this one misspells. Another number is no misspelling."""
    near = nearest_choice(title, headers, 0.8) if title else None
    return near if near and re.findall("[0-9]", near) == re.findall("[0-9]", title) else None


def _beside_tables(area: _Area, blocks: list[RoundBlock]) -> Iterator[Problem]:
    """Warns of what was left under a round's header, if it could be a result or a player."""
    sheet, header, names, finished = area.sheet, blocks[0].header, area.source.names, _finished_rows(blocks)
    round_of = {line: block.number for block in blocks for line in block.rows}
    seated: dict[int, dict[str, bool]] = {}  # by round and player, whether their table is finished
    for line, number in round_of.items():
        players = (name_key(sheet.rows[line].get(column, "")) for column in header.of("player"))
        seated.setdefault(number, {}).update(dict.fromkeys(players, line in finished))
    side_list = _side_list(area, set().union(*seated.values()))

    for column, cells in area.columns_to_judge():
        if column in (*side_list, *header.repeated, *header.totals) or _numbers_the_rows(header, column, cells):
            continue
        title, suspects = area.title(column), [n for n in cells if _could_count(area, header, n, column, n in finished)]
        for line in suspects:
            area.source.unread_results.setdefault(round_of[line], sheet.at(line, column))
        near = None if header_meaning(title) else _misspelt(title, _ROUND_HEADERS)
        if near and header_meaning(near) not in header.columns and (suspects or topic_of(title) != "own"):
            yield area.about_column(area.top, column, "column-not-read", "", Suggestion(title, near))
        elif suspects:
            fault = f"{quoted(cell := cells[suspects[0]])} looks like part of a result, but "
            yield area.about_column(suspects[0], column, "stray-result", fault, _advice(header, cell_kind(cell, names)))

    lines, texts = sorted(round_of), (cell for row in area.rows.values() for cell in row.values() if len(cell) < 40)
    has_standings = any(STANDINGS.fullmatch(cell) or header_meaning(cell) == ("player", 0) for cell in texts)
    for line, row in area.rows_to_judge():
        number = round_of[lines[max(bisect_right(lines, line) - 1, 0)]] if lines else blocks[-1].number
        cells = {column: cell for column, cell in row.items() if column not in side_list}
        named = {column: found for column, cell in cells.items() if (found := names_in(cell, names))}
        everyone, seats = set().union(*named.values()), seated.get(number, {})
        if not everyone:
            yield from _unlisted_name(area, header, line, cells)
        elif len(everyone) == 1 and (everyone <= seats.keys() or has_standings):
            continue
        elif len(everyone) == 1 and any(re.search(r"\bbye\b", cell[:200], re.I) for cell in cells.values()):
            fault = 'this bye is not read. Give the name a cell of its own, with "BYE" as the opponent or the table.'
            yield area.about_row(line, min(named), "row-not-read", fault)
        elif _could_be_table(cells, named, seats, names):
            area.source.unread_results.setdefault(number, sheet.at(line, min(named)))
            fault = "this row looks like part of a table, but is not read."
            advice = "Put each name and score under its own header."
            yield area.about_row(line, min(named), "stray-result", f"{fault} {advice}")


def _finished_rows(blocks: list[RoundBlock]) -> set[int]:
    """Finds the rows of byes, and of tables with a result. On a score pad, one row may bear its whole table's mark."""
    rows, outcomes = blocks[0].sheet.rows, blocks[0].header.outcomes

    def has_outcome(line: int) -> bool:
        return not all(is_empty_cell(rows[line].get(n)) for n in outcomes) or any(map(is_bye, rows[line].values()))

    return {
        line for block in blocks for lines in rows_by_table(block) if any(map(has_outcome, lines)) for line in lines
    }


def _side_list(area: _Area, seated: set[str]) -> set[int]:
    """Finds the columns of a list beside the tables, such as standings: those around one column of players."""

    def lists_players(column: int) -> bool:
        """A list runs on below the tables, unlike a column of winners."""
        below = {line: row[column] for line, row in area.rows.items() if column in row}
        cells = area.columns.get(column, {}) | below
        named = {line: key for line, cell in cells.items() if (key := name_key(cell)) in area.source.names}
        players = set(named.values())
        if header_meaning(area.title(column)) == ("player", 0):
            return len(named) > 3 or players <= seated or not seated
        return len(players) > 3 and bool(players & seated) and bool(below.keys() & named)

    read = area.source.used[area.sheet.name][area.top]
    unread = sorted({*area.columns, *(column for row in area.rows.values() for column in row)} - read)
    found: set[int] = set()
    for _, group in groupby(enumerate(unread), lambda pair: pair[1] - pair[0]):
        run = [column for _, column in group]
        if len(lists := list(filter(lists_players, run))) == 1:
            found.update(column for column in run if run[0] - 1 not in read or column >= lists[0])
    return found


def _numbers_the_rows(header: Header, column: int, cells: dict[int, str]) -> bool:
    """Tells whether a column to the left of the names counts upwards, as the numbers of rows or matches do."""
    figures = [int(cell) if is_number_up_to(cell, 999) else 0 for cell in cells.values()]
    counts = all(figures) and all(b - a in (0, 1) or b == 1 for a, b in pairwise(figures))
    return column < min(header.of("player")) and counts and (len(set(figures)) > 1 or len(figures) == 1)


def _could_count(area: _Area, header: Header, line: int, column: int, is_finished: bool) -> bool:
    """Looks up whether a cell beside a table could change its result."""
    topic = "total" if (line, column) in area.sheet.formulas else topic_of(area.title(column))
    kinds = _COULD_COUNT.get(("finished table" if is_finished else "open table", topic), set())
    if header.by_seat and not {column - 1, column + 1}.isdisjoint(header.of("game")):
        kinds = kinds | _COULD_COUNT.get(("game on a score pad", topic), set())
    return bool(kinds) and cell_kind(area.columns[column][line], area.source.names) in kinds


def _advice(header: Header, kind: Kind) -> str:
    """Says how to have a cell of this kind read."""
    if kind == "gone":
        return 'Use "Forfeit" here, or "Dropped after" in the list of players.'
    if header.by_seat:
        game = max((n for name, n in header.columns if name == "game"), default=0) + 1
        return f'Head it "Game {game}", "Wins", "Draws", "Game points" or "Winner", or move the cell.'
    if kind == "player":
        return 'Head it "Winner", "Forfeit", "Game 1" or "Player 3", or move the cell.'
    return 'Games won go under "Wins 1" and "Wins 2", and drawn games under "Draws".'


def _could_be_table(row: CellRow, named: dict[int, set[str]], seats: dict[str, bool], names: Collection[str]) -> bool:
    """Tells whether a row that names players has a pairing or a score which their round, in `seats`, lacks."""
    everyone = set().union(*named.values())
    if len(everyone) == 1:
        kinds = {cell_kind(cell, names) for cell in row.values()}
        return "player" in kinds and bool(kinds & {"result", "figure", "zero"})
    is_pairing = len(named) > 1 or bool(re.search(r" (vs?\.?|versus|-|–) ", row[min(named)], re.I))
    return (is_pairing and not everyone <= seats.keys()) or (has_score(row) and not all(map(seats.get, everyone)))


def _unlisted_name(area: _Area, header: Header, line: int, row: CellRow) -> Iterator[Problem]:
    """Asks about a name that stands alone in a column of players, but is not on their list."""
    for column, cell in row.items() if len(row) == 1 and line > area.top else ():
        is_title = is_stage(cell) or round_in_heading(cell) or STANDINGS.fullmatch(cell) or header_meaning(cell)
        if column in header.of("player") and is_name(cell) and not is_title:
            fault = f"{quoted(cell)} is taken for a note. If it is a player, add them to the list of players."
            yield area.about_row(line, column, "row-not-read", fault)


def _beside_players(area: _Area, block: ListBlock) -> Iterator[Problem]:
    """Warns of what was left under the header of the players or their cards, if it could change who plays."""
    names, is_cards, name_column = area.source.names, "card" in block.columns, block.columns["name"]
    told: set[int] = set()  # the columns that have had their warning
    is_across = not (is_cards or block.rows) and sum(map(is_name, map(area.title, area.columns))) > 3
    for column, cells in area.columns_to_judge():
        title, key = area.title(column), PLAYER_COLUMNS.get(header_word(area.title(column)))
        kinds = {line: kind for line in cells if not is_cards and (kind := cell_kind(cells[line], names)) != "empty"}
        near = None if key else _misspelt(title, ("Colors", "Count") if is_cards else _PLAYER_HEADERS)
        advice: Advice | None
        if near and near.lower() not in block.columns:
            advice = Suggestion(title, near)
        elif is_across and not key:
            advice = None if told else f"If {quoted(title)} and the others play, give each a row of their own."
        else:
            advice = _advice_on_players(area, block, column, kinds) if kinds else None
        if advice:
            told.add(column)
            yield area.about_column(area.top, column, "column-not-read", "", advice)
        elif gone := [line for line, kind in kinds.items() if kind == "gone" and not _is_out(block, line)]:
            fault = f"this says {quoted(cells[gone[0]])}, but "
            yield area.about_column(
                gone[0], column, "row-not-read", fault, _FOR_WHO_PLAYS, ", so they are still paired"
            )

    # A row that has a name was judged as it was read.
    for line, row in () if is_cards else area.rows_to_judge():
        texts = {n: cell for n, cell in row.items() if cell_kind(cell) == "text" and not cell.isdecimal()}
        if line < area.top or name_column in row or any(map(LABEL.fullmatch, texts.values())):
            continue
        for column, cell in texts.items():
            if column in told or is_heading(cell) or (block.rows and name_key(cell) in names):
                continue
            is_entry = _could_be_entry(cell, area.title(column))
            if is_entry or (is_name(cell) and len(texts) == 1):  # or a name that is typed to one side
                told.update(() if is_entry else [column])
                fault = f"this row has {quoted(cell)}, but nothing under {quoted(area.title(name_column))}."
                yield area.about_row(line, column, "row-not-read", f"{fault} If it is a player, put their name there.")
                break


def _could_be_entry(cell: str, title: str) -> bool:
    """Tells whether a cell under this header could be a player's tag or address."""
    words = len(cell.split())
    is_short = topic_of(title) != "remark" and words < 4 and not cell[-1].isdecimal()
    return bool(title) and (is_short or (words == 1 and cell[0].isalpha()))


def _advice_on_players(area: _Area, block: ListBlock, column: int, kinds: Mapping[int, Kind]) -> str | None:
    """Says how to have a column beside the players read, if it could count. `kinds` has its filled cells, by row."""
    source, title, cells = area.source, area.title(column), area.columns[column]
    key, number, topic = PLAYER_COLUMNS.get(header_word(title)), round_number(title), topic_of(title)
    if key in ("name", "first name") or (not title and sum(map(is_name, cells.values())) * 2 > max(len(cells), 2)):
        strangers = [cell for line, cell in cells.items() if _is_stranger(cell, block, line, source.names)]
        if not strangers or (key == "first name" and len(strangers) < len(cells)):
            return None
        return f"If {quoted(strangers[0])} and the others play, move them under the other players' names."
    if key:  # if it is not read from another column, its values have had their warning
        return f"Another column is read as {quoted(key.capitalize())}. Keep one." if key in block.columns else None
    if number or name_key(title) in source.names:
        is_summary = number in source.recorded if number else source.recorded
        if is_summary or all(k == "zero" or (k == "text" and not cells[n][-1].isdecimal()) for n, k in kinds.items()):
            return None
        source.unread_results.setdefault(number or 1, area.sheet.at(area.top, column))
        return f'It looks like results. Give each round a {area.sheet.noun} such as "Round 1", or import them.'
    # Marks that single some players out could be drops or check-ins.
    marks = [kind for line, kind in kinds.items() if kind not in ("no", "zero") and not _is_out(block, line)]
    if not marks or not _COULD_COUNT.get(("player", topic), set()).issuperset(marks):
        return None
    is_everyone = len(marks) == sum(not _is_out(block, line) for line in block.rows)
    return _FOR_WHO_PLAYS if topic == "attendance" or not is_everyone else None


def _is_stranger(name: str, block: ListBlock, line: int, names: Collection[str]) -> bool:
    """Tells whether a name is no listed player's, and shares no word with the name in its row."""
    own = name_key(block.cell(block.sheet.rows[line], "name"))
    return name_key(name) not in names and set(name_key(name).split()).isdisjoint(own.split())


def _is_out(block: ListBlock, line: int) -> bool:
    """Tells whether a player's row already says that they dropped or were disqualified."""
    return not all(is_empty_cell(block.cell(block.sheet.rows[line], key)) for key in ("dropped after", "disqualified"))
