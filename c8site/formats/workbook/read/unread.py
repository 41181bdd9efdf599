"""Judges, in one pass, each filled cell that the reader did not use. It is the organizer's own, or it gets a warning.

A column is judged by the table `_COULD_COUNT`, and a row or a sheet by the players whom it names. Where that is unsure,
it asks: each warning carries the word by which the setting `ignore` silences it.
"""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby, islice, pairwise

from c8site.formats.workbook.grid import CellRow, Sheet
from c8site.formats.workbook.read.classify import LABEL, Kind, Topic, is_figure, is_name, kind_of, names_in, topic_of
from c8site.formats.workbook.read.headers import (
    CARD_COLUMNS,
    OUTCOMES,
    PLAYER_COLUMNS,
    find_header,
    header_meaning,
    header_word,
    read_header,
)
from c8site.formats.workbook.read.players import full_name, is_heading
from c8site.formats.workbook.read.rounds import HEADERS, STANDINGS, is_header, must_be_read
from c8site.formats.workbook.read.settings import unread_setting
from c8site.formats.workbook.source_map import GUIDE, Ignored, ListBlock, OwnArea, RoundBlock, SourceMap
from c8site.names import name_key, nearest, squash
from c8site.parse.keys import PLAYER_KEYS
from c8site.parse.players import is_bye
from c8site.parse.round_names import is_stage, round_in_heading, round_number
from c8site.parse.values import is_placeholder
from c8site.problems import Advice, Ignorable, Problem, Problems, Suggestion, column_letters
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
_LIST_OF_PLAYERS = re.compile(r"player|sign(ed)?up|regist|entr(y|ies|ant)|attend|participa|roster|walkin|late|^names")
_OTHER_GAMES = re.compile(r"\b(last|old|past|prev\w*|backup|casual|practice|side|example|[0-9]{4})\b", re.I)
_MOST_WARNINGS = 200  # for one sheet
_MOST_ROWS = 2000  # that are looked at on a sheet that is not read


@dataclass
class _WhatWasRead:
    """What was read, against which the rest is judged."""

    source: SourceMap
    names: Collection[str]  # the key of each player
    ignored: Ignored


@dataclass
class _Area:
    """The cells under one header that were not read."""

    sheet: Sheet
    top: int
    blocks: list[RoundBlock | ListBlock]
    columns: dict[int, dict[int, str]] = field(default_factory=dict)  # by column and row, beside what was read
    rows: dict[int, CellRow] = field(default_factory=dict)  # of which nothing was read

    def title(self, column: int) -> str:
        return self.sheet.rows[self.top].get(column, "")

    def column_name(self, column: int) -> str:
        return self.title(column) or f"{self.sheet.name}!{column_letters(column)}"

    def about_column(self, line: int, column: int, code: str, fault: str, advice: Advice) -> Problem:
        """Makes a warning. In `fault`, COLUMN stands for the column."""
        called = f"the column {quoted(self.title(column))}" if self.title(column) else "a column with no header"
        before, _, after = fault.rpartition("COLUMN")
        both = (advice, Ignorable(self.column_name(column)))
        return Problem(self.sheet.at(line, column), "warning", code, before + called + after, both)

    def about_row(self, line: int, column: int, code: str, fault: str) -> Problem:
        return Problem(self.sheet.at(line, column), "warning", code, fault, (Ignorable(f"{self.sheet.name}!{line}"),))


def judge_unread(
    source: SourceMap, names: Collection[str], stated: Collection[str], ignored: Ignored, problems: Problems
) -> None:
    """Warns of the unread cells that could count, and fills in `source.own` and `source.unread_results`."""
    facts = _WhatWasRead(source, names, ignored)
    spoken_of = {(p.place.sheet, p.place.column) for p in problems if p.code != "private-data"}
    blocks: Sequence[RoundBlock | ListBlock] = (*source.rounds, *source.players, *source.cards.values())
    for sheet in source.sheets:
        if not sheet.rows or (source.settings and source.settings.sheet is sheet) or _is_how_to(sheet):
            continue
        if here := [block for block in blocks if block.sheet is sheet]:
            found = [warning for area in _areas(sheet, here, source) for warning in _judge_area(area, facts)]
            problems += [
                warning
                for warning in found[:_MOST_WARNINGS]
                if warning.code != "column-not-read" or (sheet.name, warning.place.column) not in spoken_of
            ]
        elif any(name == sheet.name for name, _ in spoken_of):
            continue
        elif not ignored.has(sheet.name) and (why := _judge_sheet(sheet, stated, facts)):
            problems.warn(sheet.place, "sheet-not-read", why, Ignorable(sheet.name))
        else:
            source.own.append(OwnArea(sheet.name))
    source.own = [own for own in dict.fromkeys(source.own) if not own.column or own[:2] not in spoken_of]


def _is_how_to(sheet: Sheet) -> bool:
    """Tells whether this is the first sheet of a workbook that c8site made."""
    return sheet.name == GUIDE and len(sheet.rows) < 30 and "c8site" in sheet.rows.get(1, {}).get(2, "")


def _areas(sheet: Sheet, blocks: list[RoundBlock | ListBlock], source: SourceMap) -> Collection[_Area]:
    """Sorts what is left by the header that it stands under. The first header also answers for the rows above it."""
    by_top: dict[int, list[RoundBlock | ListBlock]] = {}
    for block in blocks:
        by_top.setdefault(block.header.row if isinstance(block, RoundBlock) else block.header_row, []).append(block)
    tops, used, areas = sorted(by_top), source.used[sheet.name], dict[int, _Area]()
    for line, row in sheet.rows.items():
        if line in used and used[line].issuperset(row):
            continue
        top = tops[max(bisect_right(tops, line) - 1, 0)]
        area = areas.get(top) or areas.setdefault(top, _Area(sheet, top, by_top[top]))
        if line not in used:
            area.rows[line] = row
            continue
        for column in row.keys() - used[line]:
            area.columns.setdefault(column, {}).update({} if line == top else {line: row[column]})
    return areas.values()


def _judge_area(area: _Area, facts: _WhatWasRead) -> Iterator[Problem]:
    sheet, first = area.sheet, area.blocks[0]
    judge = _BesideTables(area, facts) if isinstance(first, RoundBlock) else _BesidePlayers(area, first, facts)
    for column, cells in sorted(area.columns.items()):
        if not facts.ignored.has_column(sheet, column, area.title(column)) and (warning := judge.column(column, cells)):
            yield warning
        else:
            facts.source.own.append(OwnArea(sheet.name, column, area.column_name(column)))
    for line, row in area.rows.items():
        cells = {n: cell for n, cell in row.items() if not facts.ignored.has_column(sheet, n, area.title(n))}
        if cells and not facts.ignored.has_row(sheet, line) and (warning := judge.row(line, cells)):
            yield warning


@lru_cache(maxsize=256)
def _misspelt(title: str, headers: tuple[str, ...]) -> str | None:
    """Finds the header that this one misspells. Another number is no misspelling."""
    near = nearest(title, headers, 0.8) if title else None
    return near if near and re.findall("[0-9]", near) == re.findall("[0-9]", title) else None


class _BesideTables:
    """Judges whether what was left on a round's sheet could be a result or a player."""

    def __init__(self, area: _Area, facts: _WhatWasRead) -> None:
        self.area, self.sheet, self.source, self.names = area, area.sheet, facts.source, facts.names
        self.blocks = [block for block in area.blocks if isinstance(block, RoundBlock)]
        self.header = self.blocks[0].header
        self.round_of = {line: block.number for block in self.blocks for line in block.rows}
        self.lines = sorted(self.round_of)

    def column(self, column: int, cells: dict[int, str]) -> Problem | None:
        area, header, title = self.area, self.header, self.area.title(column)
        if column in (*self._side_list, *header.repeated, *header.totals) or self._numbers_the_rows(column, cells):
            return None
        suspects = [line for line, cell in cells.items() if self._could_count(line, column, cell)]
        for line in suspects:
            self.source.unread_results.setdefault(self.round_of[line], self.sheet.at(line, column))
        near = None if header_meaning(title) else _misspelt(title, _ROUND_HEADERS)
        if near and header_meaning(near) not in header.columns and (suspects or topic_of(title) != "own"):
            return area.about_column(
                area.top, column, "column-not-read", "COLUMN is not read.", Suggestion(title, near)
            )
        if not suspects:
            return None
        fault = f"{quoted(cell := cells[suspects[0]])} looks like part of a result, but COLUMN is not read."
        return area.about_column(suspects[0], column, "stray-result", fault, self._advice(kind_of(cell, self.names)))

    def _could_count(self, line: int, column: int, cell: str) -> bool:
        topic = "total" if (line, column) in self.sheet.formulas else topic_of(self.area.title(column))
        beside = ["finished table" if line in self._finished else "open table"]
        if self.header.by_seat and not {column - 1, column + 1}.isdisjoint(self.header.of("game")):
            beside.append("game on a score pad")
        kinds = [_COULD_COUNT[each, topic] for each in beside if (each, topic) in _COULD_COUNT]
        return any(kind_of(cell, self.names) in some for some in kinds)

    def _advice(self, kind: Kind) -> str:
        if kind == "gone":
            return 'Use "Forfeit" here, or "Dropped after" in the list of players.'
        if self.header.by_seat:
            game = max((n for name, n in self.header.columns if name == "game"), default=0) + 1
            return f'Head it "Game {game}", "Wins", "Draws", "Game points" or "Winner", or move the cell.'
        if kind == "player":
            return 'Head it "Winner", "Forfeit", "Game 1" or "Player 3", or move the cell.'
        return 'Games won go under "Wins 1" and "Wins 2", and drawn games under "Draws".'

    def row(self, line: int, row: CellRow) -> Problem | None:
        cells = {column: cell for column, cell in row.items() if column not in self._side_list}
        above = bisect_right(self.lines, line)
        number = self.round_of[self.lines[max(above - 1, 0)]] if self.lines else self.blocks[-1].number
        seated = self._seated.get(number, {})
        named = {column: found for column, cell in cells.items() if (found := names_in(cell, self.names))}
        everyone, kinds = set().union(*named.values()), [kind_of(cell, self.names) for cell in cells.values()]
        is_seated = everyone <= seated.keys()
        if len(everyone) > 1:
            is_pairing = len(named) > 1 or re.search(r" (vs?\.?|versus|-|–) ", cells[min(named)], re.I)
            is_table = (is_pairing and not is_seated) or (_is_scored(cells) and not all(map(seated.get, everyone)))
        elif everyone and not is_seated and not self._has_standings:
            if any(re.search(r"\bbye\b", cell[:200], re.I) for cell in cells.values()):
                fault = (
                    'this bye is not read. Give the name a cell of its own, with "BYE" as the opponent or the table.'
                )
                return self.area.about_row(line, min(named), "row-not-read", fault)
            is_table = "player" in kinds and not {"result", "figure", "zero"}.isdisjoint(kinds)
        else:
            return None if named or line < self.area.top else self._stranger(line, cells)
        if not is_table:
            return None
        self.source.unread_results.setdefault(number, self.sheet.at(line, min(named)))
        fault = "this row looks like part of a table, but is not read. Put each name and score under its own header."
        return self.area.about_row(line, min(named), "stray-result", fault)

    def _stranger(self, line: int, cells: CellRow) -> Problem | None:
        for column in self.header.of("player") if len(cells) == 1 else ():
            cell = cells.get(column, "")
            is_title = is_stage(cell) or round_in_heading(cell) or STANDINGS.fullmatch(cell) or header_meaning(cell)
            if is_name(cell) and not is_title:
                fault = f"{quoted(cell)} is taken for a note. If it is a player, add them to the list of players."
                return self.area.about_row(line, column, "row-not-read", fault)
        return None

    def _numbers_the_rows(self, column: int, cells: dict[int, str]) -> bool:
        """Tells whether a column to the left of the names counts upwards, as the numbers of rows or matches do."""
        figures = [int(cell) if is_figure(cell, 999) else 0 for cell in cells.values()]
        counts = all(figures) and all(b - a in (0, 1) or b == 1 for a, b in pairwise(figures))
        is_rising = len(set(figures)) > 1 or len(figures) == 1
        return column < min(self.header.of("player")) and counts and is_rising

    @cached_property
    def _has_standings(self) -> bool:
        cells = (cell for row in self.area.rows.values() for cell in row.values() if len(cell) < 40)
        return any(STANDINGS.fullmatch(cell) or header_meaning(cell) == ("player", 0) for cell in cells)

    @cached_property
    def _finished(self) -> set[int]:
        """The rows of byes, and of tables with a result. On a score pad, one row may bear its whole table's mark."""
        outcomes = [column for name in OUTCOMES for column in self.header.of(name)]
        numbers = self.header.of("table") if self.header.by_seat else []
        tables, finished, table = {}, set(), ""
        for line in self.lines:
            row = self.sheet.rows[line]
            table = row.get(numbers[0], table) if numbers else str(line)
            tables[line] = self.round_of[line], table
            if any(map(is_bye, row.values())) or not all(is_placeholder(row.get(n, "-")) for n in outcomes):
                finished.add(tables[line])
        return {line for line in self.lines if tables[line] in finished}

    @cached_property
    def _seated(self) -> dict[int, dict[str, bool]]:
        """Who is seated in each round, and whether their table is finished."""
        rounds: dict[int, dict[str, bool]] = {}
        for line, number in self.round_of.items():
            names = (name_key(self.sheet.rows[line].get(column, "")) for column in self.header.of("player"))
            rounds.setdefault(number, {}).update(dict.fromkeys(names, line in self._finished))
        return rounds

    @cached_property
    def _side_list(self) -> set[int]:
        """The columns of a list beside the tables, such as standings: those around one column of players."""
        read = self.source.used[self.sheet.name][self.area.top]
        unread = sorted({*self.area.columns, *(column for row in self.area.rows.values() for column in row)} - read)
        found: set[int] = set()
        for _, group in groupby(enumerate(unread), lambda pair: pair[1] - pair[0]):
            run = [column for _, column in group]
            if len(lists := list(filter(self._lists_players, run))) == 1:
                found.update(column for column in run if run[0] - 1 not in read or column >= lists[0])
        return found

    def _lists_players(self, column: int) -> bool:
        """Tells whether a column lists players. A list runs on below the tables, unlike a column of winners."""
        below = {line: row[column] for line, row in self.area.rows.items() if column in row}
        cells = self.area.columns.get(column, {}) | below
        named = {line: key for line, cell in cells.items() if (key := name_key(cell)) in self.names}
        seated = [any(key in seats for seats in self._seated.values()) for key in set(named.values())]
        if header_meaning(self.area.title(column)) == ("player", 0):
            return len(named) > 3 or all(seated) or not self.lines
        return any(seated) and len(seated) > 3 and not below.keys().isdisjoint(named)


class _BesidePlayers:
    """Judges whether what was left on the sheet of players, or of their cards, could change who plays."""

    def __init__(self, area: _Area, block: ListBlock, facts: _WhatWasRead) -> None:
        self.area, self.block, self.source, self.names = area, block, facts.source, facts.names
        self.is_cards = "card" in block.columns
        self.told: set[int] = set()  # the columns that have had their warning

    def column(self, column: int, cells: dict[int, str]) -> Problem | None:
        area, kinds = self.area, {line: kind_of(cell, self.names) for line, cell in cells.items()}
        kinds = {} if self.is_cards else {line: kind for line, kind in kinds.items() if kind != "empty"}
        if advice := self._advice(column, kinds):
            self.told.add(column)
            return area.about_column(area.top, column, "column-not-read", "COLUMN is not read.", advice)
        for line in (line for line, kind in kinds.items() if kind == "gone" and not self._is_out(line)):
            fault = f"this says {quoted(cells[line])}, but COLUMN is not read, so they are still paired."
            return area.about_column(line, column, "row-not-read", fault, _FOR_WHO_PLAYS)
        return None

    def _advice(self, column: int, kinds: dict[int, Kind]) -> Advice | None:
        """Says how to have a column read, if it could count."""
        title, cells = self.area.title(column), self.area.columns[column]
        key, number = PLAYER_COLUMNS.get(header_word(title)), round_number(title)
        near = None if key else _misspelt(title, ("Colors", "Count") if self.is_cards else _PLAYER_HEADERS)
        if near and near.lower() not in self.block.columns:
            return Suggestion(title, near)
        if (
            not (self.is_cards or self.block.rows or key)
            and sum(map(is_name, map(self.area.title, self.area.columns))) > 3
        ):
            return None if self.told else f"If {quoted(title)} and the others play, give each a row of their own."
        if not kinds:
            return None
        if key in ("name", "first name") or (not title and sum(map(is_name, cells.values())) * 2 > max(len(cells), 2)):
            return self._about_names(key, cells)
        if key:  # if it is not read from another column, its values have had their warning
            return (
                f"Another column is read as {quoted(key.capitalize())}. Keep one."
                if key in self.block.columns
                else None
            )
        if number or name_key(title) in self.names:  # once the round is recorded, this is a summary of it
            is_recorded = number in self.source.recorded if number else self.source.recorded
            if is_recorded or all(
                kind == "zero" or (kind == "text" and not cells[n][-1].isdecimal()) for n, kind in kinds.items()
            ):
                return None
            self.source.unread_results.setdefault(number or 1, self.area.sheet.at(self.area.top, column))
            return f'It looks like results. Give each round a {self.area.sheet.noun} such as "Round 1", or import them.'
        return _FOR_WHO_PLAYS if self._singles_out(topic_of(title), kinds) else None

    def _singles_out(self, topic: Topic, kinds: dict[int, Kind]) -> bool:
        """Tells whether a column marks players in a way that could be a drop or a check-in."""
        marks = [kind for line, kind in kinds.items() if kind not in ("no", "zero") and not self._is_out(line)]
        is_everyone = len(marks) == sum(not self._is_out(line) for line in self.block.rows)
        counts = _COULD_COUNT.get(("player", topic), set()).issuperset(marks)
        return bool(marks) and counts and (topic == "attendance" or not is_everyone)

    def _about_names(self, key: str | None, cells: dict[int, str]) -> str | None:
        """Gives advice on a second column of names, unless they are the listed players' own, whole or in part."""
        rows, own = self.area.sheet.rows, self.block.columns["name"]
        strangers = [
            cell
            for line, cell in cells.items()
            if name_key(cell) not in self.names
            and set(name_key(cell).split()).isdisjoint(name_key(rows[line].get(own, "")).split())
        ]
        if not strangers or (key == "first name" and len(strangers) < len(cells)):
            return None
        return f"If {quoted(strangers[0])} and the others play, move them under the other players' names."

    def _is_out(self, line: int) -> bool:
        row, columns = self.area.sheet.rows[line], self.block.columns
        return any(not is_placeholder(row.get(columns.get(key, 0), "-")) for key in ("dropped after", "disqualified"))

    def row(self, line: int, row: CellRow) -> Problem | None:
        """Asks about someone who is not in the column of names. A row that has a name was judged as it was read."""
        area, name_column = self.area, self.block.columns["name"]
        texts = {n: cell for n, cell in row.items() if kind_of(cell) == "text" and not cell.isdecimal()}
        if self.is_cards or line < area.top or name_column in row or any(map(LABEL.fullmatch, texts.values())):
            return None
        for column, cell in texts.items():
            if column in self.told or is_heading(cell) or (self.block.rows and name_key(cell) in self.names):
                continue
            title = area.title(column)
            # A tag or an address with no name beside it, or a name that is typed to one side.
            is_entry = title and topic_of(title) != "remark" and len(cell.split()) < 4 and not cell[-1].isdecimal()
            is_entry = is_entry or (title and len(cell.split()) == 1 and cell[0].isalpha())
            if is_entry or (is_name(cell) and len(texts) == 1):
                self.told.update(() if is_entry else [column])
                fault = f"this row has {quoted(cell)}, but nothing under {quoted(area.title(name_column))}"
                return area.about_row(
                    line, column, "row-not-read", f"{fault}. If it is a player, put their name there."
                )
        return None


def _is_scored(row: CellRow, by_figures: bool = True) -> bool:
    figures = sum(by_figures and is_figure(cell, 2) for cell in row.values())
    return figures > 1 or any(kind_of(cell) in ("result", "report") for cell in row.values())


def _judge_sheet(sheet: Sheet, stated: Collection[str], facts: _WhatWasRead) -> str | None:
    """Says why a sheet that was not read may hold part of the event, and how to have it read."""
    if setting := unread_setting(sheet, stated):
        return f'{quoted(setting)} is not read here. The settings belong in a {sheet.noun} called "Event".'
    source, rows = facts.source, dict(islice(sheet.rows.items(), _MOST_ROWS))
    players = {line: _players_in(row, facts.names) for line, row in rows.items()}
    if not (why := _about_results(sheet, rows, players, facts)):
        return _about_lists(sheet, facts)
    met = {_players_in(block.sheet.rows[line], facts.names) for block in source.rounds for line in block.rows}
    meet_anew = {name for together in players.values() if together not in met for name in together}
    names_the_cut = is_stage(sheet.name) or re.search(r"\b(cut|knock-?outs?|bracket)\b", sheet.name, re.I)
    if names_the_cut and any(len(together) > 1 for together in players.values()):
        source.unread_cut = sheet.place
    if (number := round_number(sheet.name)) and number not in source.recorded:
        source.unread_results.setdefault(number, sheet.place)
    elif len(meet_anew) * 2 > (2 if is_stage(sheet.name) else len(facts.names)) and not _OTHER_GAMES.search(sheet.name):
        source.unread_results.setdefault(max(source.recorded, default=0) + 1, sheet.place)
    return why


def _players_in(row: CellRow, names: Collection[str]) -> frozenset[str]:
    return frozenset(key for cell in row.values() if len(cell) < 80 for key in names_in(cell, names))


def _about_results(
    sheet: Sheet, rows: dict[int, CellRow], players: dict[int, frozenset[str]], facts: _WhatWasRead
) -> str | None:
    recorded, number = facts.source.recorded, round_in_heading(sheet.name)
    is_missing = (number is not None and number not in recorded) or is_stage(sheet.name)
    header = next(filter(None, (read_header(line, row) for line, row in rows.items() if len(row) > 1)), None)
    if header and max(sheet.rows) > header.row:
        if not header.by_seat or any(header.of(name) for name in OUTCOMES):
            if number in recorded:
                return f"round {number} is read from another {sheet.noun}, so this one is not."
            advice = f'Name it "Round {number or max(recorded, default=0) + 1}" if it should be.'
            return f"this has a round's headers but no round number as its name, so it is not read. {advice}"
        rounds = {row[n] for n in header.of("round") for row in rows.values() if row.get(n, "").isdecimal()}
        if is_missing or rounds - set(map(str, recorded)):
            return 'this has tables but no known results, so it is not read. Head those "Game 1" or "Wins".'
    is_called_so = is_missing or must_be_read(sheet)
    has_figures = is_called_so or topic_of(sheet.name) != "own"  # under a subject of one's own, they are no scores
    pairs = [row for line, row in rows.items() if len(players[line]) == 2]
    if not facts.names and is_called_so:
        pairs = [row for row in rows.values() if sum(map(is_name, row.values())) > 1 and _is_scored(row)]
    # A crosstable has one player in a row. Beside recorded rounds, it is a summary of them.
    grid = [] if recorded else [row for line, row in rows.items() if len(players[line]) == 1 and len(row) > 3]
    if (
        any(_is_scored(row, has_figures) for row in pairs)
        or (pairs and is_called_so and not recorded)
        or (is_missing and any(players.values()) and (pairs or round_number(sheet.name)))
        or (has_figures and sum(_is_scored({n: c for n, c in row.items() if c != "0"}) for row in grid) > 1)
    ):
        return f'this looks like results, but is not read. {HEADERS} Name it "Round N", or add a "Round" column.'
    return None


def _about_lists(sheet: Sheet, facts: _WhatWasRead) -> str | None:
    if near := nearest(sheet.name, ("Decks", "Pools"), 0.7) or ("Decks" if "deck" in squash(sheet.name) else None):
        cards = find_header(sheet, CARD_COLUMNS, facts.ignored, "name", "card")
        if cards and max(sheet.rows) > cards.header_row:
            return f"these cards are not read. Put them in a {sheet.noun} called {quoted(near)}."
    is_own, is_listed = topic_of(sheet.name) == "own", any(block.rows for block in facts.source.players)
    is_called_so = not is_own and (_LIST_OF_PLAYERS.search(squash(sheet.name)) or nearest(sheet.name, ["Players"], 0.8))
    if is_listed and not is_called_so:
        return None
    if header := find_header(sheet, PLAYER_COLUMNS, facts.ignored, "name"):
        if header.columns.keys() - {"name", "table", "colors", "place"} and not is_listed:
            return 'this looks like the list of players, but is not read. Name it "Players".'
        rows = (row for line, row in sheet.rows.items() if line > header.header_row)
        cells = [full_name(header, row) for row in rows]
    else:
        cells = [next(filter(is_name, row.values()), "") for row in sheet.rows.values() if not is_header(row)]
        cells = cells if is_called_so or (sum(map(bool, cells)) > 3 and max(map(len, sheet.rows.values())) < 3) else []
    strangers = [cell for cell in cells if cell and name_key(cell) not in facts.names and not LABEL.fullmatch(cell)]
    if strangers and (is_called_so or not (facts.names or is_own)):
        advice = f'The players go under "Name" in a {sheet.noun} called "Players".'
        return f"this {sheet.noun} is not read, so {quoted(strangers[0])} is not a player. {advice}"
    return None
