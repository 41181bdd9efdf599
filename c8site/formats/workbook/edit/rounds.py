"""Plans the cells of changed rounds.

A recorded round changes where it stands, and a new one gets a `Round N` sheet. A round robin's schedule is one list
with a `Round` column, so that a league needs no sheet for each round.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, count, islice, takewhile

from c8site.formats.difference import Difference, RoundChange
from c8site.formats.workbook.edit.plan import EditPlan
from c8site.formats.workbook.edit.round_rows import RoundRows
from c8site.formats.workbook.layout import (
    bye_cells,
    columns_for,
    names_each_game,
    round_cells,
)
from c8site.formats.workbook.source_map import Header, RoundBlock, SourceMap
from c8site.model import Bye, Event, Round, Table
from c8site.parse.round_names import round_number
from c8site.problems import Place, refuse
from c8site.rules.match import MatchTerms, Won, decide, written_score
from c8site.rules.schedule import format_of, terms_of

_ROUND_COLUMN = ("round", 0)


def _block_at(source: SourceMap, place: Place) -> RoundBlock:
    return next(block for block in source.rounds if block.sheet.name == place.sheet and place.line in block.rows)


def _find_match_list(plan: EditPlan) -> list[RoundBlock]:
    """Gives the blocks under the workbook's last header with a `Round` column, if that list can grow downwards."""
    lowest = {block.sheet.name: block.header for block in plan.source.rounds}
    header = next((header for header in reversed(lowest.values()) if _ROUND_COLUMN in header.columns), None)
    return [block for block in plan.source.rounds if block.header is header]


def _new_match_list(plan: EditPlan, columns: Sequence[tuple[str, int]]) -> RoundBlock:
    """Gives the block for a list of matches that is to be started on a new sheet."""
    taken = {sheet.name.casefold() for sheet in plan.source.sheets}
    names = chain(["Matches", "Schedule"], (f"Schedule {letter}" for letter in map(chr, count(ord("B")))))
    sheet = plan.edits_of(next(name for name in names if name.casefold() not in taken)).sheet
    return RoundBlock(sheet, 0, sheet.place, Header(1, {c: n for n, c in enumerate((_ROUND_COLUMN, *columns), 1)}, []))


class MatchList:
    """The end of a list of matches with a `Round` column, where tables of any round are added."""

    def __init__(self, blocks: Sequence[RoundBlock], rows_of: Callable[[RoundBlock], RoundRows]) -> None:
        self.blocks, self.rows = blocks, rows_of(blocks[-1])
        self._rows_of, self._lines = rows_of, sorted(line for block in blocks for line in block.rows)
        self._free: Iterator[int] = filter(self._is_free, count(max([self.rows.top, *self._lines]) + 1))

    def _is_free(self, row: int) -> bool:
        edits = self.rows.edits
        cells = [(row, column) for column in self.rows.columns.values()]
        return edits.covered.isdisjoint(cells) and not any(
            edits.text(*at) and at not in edits.sheet.formulas for at in cells
        )

    def empty(self) -> None:
        """Clears every table, so that a new schedule takes the same rows."""
        lines = self._lines
        self.rows.clear(lines)
        for line in lines:
            self.rows.edits.put(line, self.rows.columns[_ROUND_COLUMN], None)
        self._free = chain(lines, self._free)

    def append(self, round_: Round) -> None:
        rows = self._rows_of(replace(self.blocks[-1], number=round_.number))
        rows.by_seat, rows.is_plain = self.rows.by_seat, self.rows.is_plain
        for cells in round_cells(round_, rows.form):
            rows.place(lines := list(islice(self._free, len(cells))), cells)
            for line in lines:
                rows.edits.put(line, rows.columns[_ROUND_COLUMN], round_.number)


class RoundSheets:
    """Plans changes to a workbook's rounds. `names` is the range of cells that holds the list of players."""

    def __init__(self, plan: EditPlan, event: Event, names: str | None) -> None:
        self.plan, self.event, self.names = plan, event, names
        self._rows: dict[int, RoundRows] = {}

    def _rows_under(self, block: RoundBlock) -> RoundRows:
        """Gives a block's rows. Blocks under one header, as with a `Round` column, share the columns that are added."""
        if id(block) not in self._rows:
            rows = RoundRows(self.plan, block, self.event, self.names)
            rows.columns = next(
                (r.columns for r in self._rows.values() if r.block.header is block.header), rows.columns
            )
            self._rows[id(block)] = rows
        return self._rows[id(block)]

    def at(self, place: Place) -> RoundRows:
        """Gives the rows among which a recorded table or bye stands."""
        return self._rows_under(_block_at(self.plan.source, place))

    def respell(self, event: Event, player: str, old: str, new: str) -> None:
        """Replaces one spelling of a name by another, in the cells of this player's tables and byes."""
        for round_ in event.rounds:
            places = [table.place for table in round_.tables if player in table.players]
            for place in (*places, *(bye.place for bye in round_.byes if bye.player == player)):
                self.at(place).rename(place.line, old, new)

    def is_listed(self, number: int) -> bool:
        """Whether a round belongs to a round robin's schedule, which is kept as one list."""
        return number <= self._listed_rounds

    @cached_property
    def _listed_rounds(self) -> int:
        format_ = format_of(self.event)
        return format_.group_rounds if format_.any_order else 0

    @cached_property
    def match_list(self) -> MatchList:
        """The workbook's list of matches, which is started if there is none."""
        listed = (round_ for round_ in self.event.rounds if self.is_listed(round_.number))
        whole = Round(1, tuple(table for round_ in listed for table in round_.tables))
        form, blocks = columns_for(self.event, whole), _find_match_list(self.plan)
        if not blocks:
            rows = self._rows_under(block := _new_match_list(self.plan, list(form.columns)))
            rows.write_headers()
            rows.head(_ROUND_COLUMN, 1)
            return MatchList([block], self._rows_under)
        if not any(block.rows for block in blocks) and (rows := self._rows_under(blocks[-1])).needs_new_headers(
            form, whole
        ):
            rows.replace_headers(form)
        return MatchList(blocks, self._rows_under)

    def write_all(self, change: Difference) -> None:
        """Plans every changed round. A schedule that is drawn again is written afresh, in the order of its rounds."""
        listed = {id(block) for block in _find_match_list(self.plan)} if self.is_listed(1) else set()
        redrawn = any(c.old and (not c.new or c.old.players != c.new.players) for r in change.rounds for c in r.tables)
        if (
            redrawn
            and all(id(block) in listed for block in self.plan.source.rounds if block.rows)
            and not any(table.has_outcome or table.misread for round_ in change.old.rounds for table in round_.tables)
        ):
            self.match_list.empty()
            for round_ in change.new.rounds:
                self.add(round_)
            return
        for changed in change.rounds:
            self._write(changed)

    def _write(self, change: RoundChange) -> None:
        """Plans one changed round, where it stands if it is recorded."""
        old, new = change.old or Round(change.number), change.new or Round(change.number)
        blocks = [block for block in self.plan.source.rounds if block.number == change.number and block.rows]
        if not blocks:
            self.plan.opens_at = self.add(new).edits
            return
        rows = self._rows_under(blocks[-1])
        paired = any(c.new and (c.old is None or c.old.players != c.new.players) for c in change.tables)
        unplayed = not any(table.has_outcome or table.misread for table in old.tables)
        alone = len(blocks) == 1 and round_number(rows.edits.sheet.name) == new.number
        if not old.tables and new.tables:
            self.plan.opens_at = rows.edits
        if alone and paired and unplayed and rows.needs_new_headers(form := columns_for(self.event, new), new):
            rows.replace_headers(form)
            self._place(rows, new, rows.free_rows(rows.top, set(rows.block.rows)))
            return

        # Each entry keeps its rows, up to the first that needs more or fewer of them.
        kept = len(list(takewhile(self._keeps_its_rows, zip(old.tables, new.tables, strict=False))))
        for was, now in zip(old.tables[:kept], new.tables, strict=False):
            if was != now or (was.misread and not now.misread):
                self.at(was.place).change(was, now)
        for was_bye, now_bye in zip(old.byes, new.byes, strict=False):
            self._change_bye(was_bye, now_bye)
        freed: set[int] = set()
        for place in (*(t.place for t in old.tables[kept:]), *(bye.place for bye in old.byes[len(new.byes) :])):
            lines = self.at(place).rows_of(place.line)
            self.at(place).clear(lines)
            freed.update(lines if self.at(place) is rows else ())

        added = Round(new.number, new.tables[kept:], new.byes[len(old.byes) :])
        if added.tables and self.is_listed(new.number) and round_number(rows.edits.sheet.name) is None:
            self.add(added)
        elif added.tables or added.byes:  # the order of the rows is the order of the tables, and of the byes
            before: tuple[Table | Bye, ...] = (
                *(old.tables[:kept] if added.tables else ()),
                *(old.byes if added.byes else ()),
            )
            last = max((entry.place.line for entry in before if self.at(entry.place) is rows), default=rows.top)
            self._place(rows, added, rows.free_rows(last, freed))

    def _keeps_its_rows(self, pair: tuple[Table, Table]) -> bool:
        old, new = pair
        return len(old.players) == len(new.players) or not self.at(old.place).by_seat

    def _change_bye(self, old: Bye, new: Bye) -> None:
        if old != new:
            rows = self.at(old.place)
            rows.rename(old.place.line, old.player, new.player)
            rows.write([old.place.line], [bye_cells(new, rows.form)], ["slot"])

    def _place(self, rows: RoundRows, round_: Round, free: Iterator[int]) -> None:
        """Plans a round's tables and byes in the next of these free rows."""
        for cells in round_cells(round_, rows.form):
            lines = [*islice(filter(rows.can_start_table, free), 1), *islice(free, len(cells) - 1)]
            if len(lines) < len(cells):
                message = f"round {round_.number} needs more rows than are free here. Insert some empty ones below it."
                raise refuse(rows.edits.sheet.at(max([rows.top, *rows.block.rows]), 1), "cannot-write", message)
            rows.place(lines, cells)

    def add(self, round_: Round) -> RoundRows:
        """Adds a round on the sheet that is named for it, under headers that suit it, or to a round robin's list."""
        if self.is_listed(round_.number):
            self.match_list.append(round_)
            return self.match_list.rows
        source, form = self.plan.source, columns_for(self.event, round_)
        named = (sheet.name for sheet in source.sheets if round_number(sheet.name) == round_.number)
        edits = self.plan.edits_of(next(named, f"Round {round_.number}"))
        block = next((b for b in source.rounds if b.sheet is edits.sheet and b.number == round_.number), None)
        if block is None:
            top = edits.last_row + 2 if edits.last_row else 1
            columns = {column: n for n, column in enumerate(form.columns, 1)}
            rows = self._rows_under(RoundBlock(edits.sheet, round_.number, edits.sheet.place, Header(top, columns, [])))
            rows.write_headers()
        elif (rows := self._rows_under(block)).needs_new_headers(form, round_):
            rows.replace_headers(form)
        else:
            rows.add_result_columns(form)
        self._place(rows, round_, rows.free_rows(rows.top, ()))
        return rows


def fit_to_columns(source: SourceMap, change: Difference) -> Event:
    """Gives the new event with each result in the form that its sheet's columns can hold, and the same outcomes.

    A row a match has no place for each game's cards, so it takes their totals. A `Winner` column gets its name.
    """
    rounds: dict[int, Round] = {}
    for changed in change.rounds:
        terms, fitted = terms_of(change.new, changed.number), {}
        for old, new in ((entry.old, entry.new) for entry in changed.tables):
            if old and new and new.has_outcome and old.players == new.players and _result(old) != _result(new):
                table = _fitted(new, _block_at(source, old.place), old.place.line, terms)
                if table != new:
                    fitted[id(new)] = table
        if fitted and changed.new:
            tables = tuple(fitted.get(id(table), table) for table in changed.new.tables)
            rounds[changed.number] = replace(changed.new, tables=tables)
    return (
        replace(change.new, rounds=tuple(rounds.get(r.number, r) for r in change.new.rounds)) if rounds else change.new
    )


def _result(table: Table) -> Table:
    return replace(table, number=None, deck_owner=None, slot=None)


def _fitted(table: Table, block: RoundBlock, line: int, terms: MatchTerms) -> Table:
    """Gives a table with its result in the form that the columns of this block can hold."""
    header, fitted = block.header, table
    by_games = header.by_seat or (header.of("game") and names_each_game(table))
    if table.games and not by_games and (score := written_score(table)):
        points = table.game_points or score.game_points
        cards = table.cards or (score.cards if terms.knockout else None)
        fitted = replace(
            table, games=(), wins=score.wins, drawn_games=score.drawn_games, game_points=points, cards=cards
        )
    outcome = decide(fitted, terms).outcome
    is_scored = fitted.wins or (fitted.games and header.by_seat)
    if is_scored and isinstance(outcome, Won) and _keeps_winners(block, line, outcome):
        return replace(fitted, winner=outcome.winner)
    return fitted


def _keeps_winners(block: RoundBlock, line: int, outcome: Won) -> bool:
    """Tells whether the organizer has a `Winner` column that should be filled in beside a score."""
    header, sheet = block.header, block.sheet
    column = next(iter(header.of("winner")), 0)
    if (line, column) in sheet.formulas:  # its saved value names someone, and should name the right one
        return column in sheet.rows[line] and outcome.by == "games" and not header.by_seat
    scores = [*header.of("wins"), *header.of("game"), *header.of("result")]
    in_use = any(column in sheet.rows[row] for row in block.rows)
    was_added = bool(header.of("forfeit")) and column > header.of("forfeit")[0]  # by c8site, for one table's sake
    return column > 0 and (column < min(scores, default=column + 1) or (in_use and not was_added))
