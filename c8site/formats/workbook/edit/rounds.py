"""Rounds into their sheets. A recorded round changes where it stands, and a new one goes on a `Round N` sheet."""

from collections.abc import Iterator
from itertools import islice, takewhile

from c8site.formats.difference import RoundChange
from c8site.formats.workbook.edit.draft import Draft
from c8site.formats.workbook.edit.round_headers import add_result_columns, must_replace, replace_headers, write_headers
from c8site.formats.workbook.edit.round_rows import Rows
from c8site.formats.workbook.layout import form_for
from c8site.formats.workbook.read.headers import Header
from c8site.formats.workbook.source_map import Block
from c8site.formats.workbook.table_cells import bye_cells, table_cells
from c8site.model import Bye, Event, Round, Table
from c8site.parse.round_names import round_number
from c8site.problems import Place, refuse


class RoundSheets:
    def __init__(self, draft: Draft, event: Event, names: str | None) -> None:
        self.draft, self.event, self.names = draft, event, names
        self._rows: dict[int, Rows] = {}

    def _of(self, block: Block) -> Rows:
        """Blocks under one header, as on a sheet with a `Round` column, share the columns that are added."""
        if id(block) not in self._rows:
            rows = Rows(self.draft, block, self.event, self.names)
            rows.columns = next(
                (r.columns for r in self._rows.values() if r.block.header is block.header), rows.columns
            )
            self._rows[id(block)] = rows
        return self._rows[id(block)]

    def at(self, place: Place) -> Rows:
        blocks = [b for b in self.draft.source.rounds if b.sheet.name == place.sheet and place.line in b.rows]
        return self._of(min(blocks, key=lambda block: abs(block.header.of("player")[0] - place.column)))

    def respell(self, event: Event, player: str, old: str, new: str) -> None:
        """In the cells of this player's tables and byes."""
        for round_ in event.rounds:
            places = [table.place for table in round_.tables if player in table.players]
            for place in (*places, *(bye.place for bye in round_.byes if bye.player == player)):
                self.at(place).rename(place.line, old, new)

    def write(self, change: RoundChange) -> None:
        old, new = change.old or Round(change.number), change.new or Round(change.number)
        blocks = [block for block in self.draft.source.rounds if block.number == change.number and block.rows]
        if not blocks:
            self.draft.opens_at = self.add(new).page
            return
        rows = self._of(blocks[-1])
        paired = any(c.new and (c.old is None or c.old.players != c.new.players) for c in change.tables)
        unplayed = not any(table.has_outcome or table.misread for table in old.tables)
        alone = len(blocks) == 1 and round_number(rows.page.sheet.name) == new.number
        if not old.tables and new.tables:
            self.draft.opens_at = rows.page
        if alone and paired and unplayed and must_replace(rows, form := form_for(self.event, new), new):
            replace_headers(rows, form)
            self._place(rows, new, rows.free_rows(rows.top, set(rows.block.rows)))
            return

        # Each entry keeps its rows, up to the first that needs more or fewer of them.
        kept = len(list(takewhile(self._fits, zip(old.tables, new.tables, strict=False))))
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
        if added.tables or added.byes:  # the order of the rows is the order of the tables, and of the byes
            before: tuple[Table | Bye, ...] = (
                *(old.tables[:kept] if added.tables else ()),
                *(old.byes if added.byes else ()),
            )
            last = max((entry.place.line for entry in before if self.at(entry.place) is rows), default=rows.top)
            self._place(rows, added, rows.free_rows(last, freed))

    def _fits(self, pair: tuple[Table, Table]) -> bool:
        old, new = pair
        return len(old.players) == len(new.players) or not self.at(old.place).by_seat

    def _change_bye(self, old: Bye, new: Bye) -> None:
        if old != new:
            rows = self.at(old.place)
            rows.rename(old.place.line, old.player, new.player)
            rows.write([old.place.line], [bye_cells(new, rows.form)], ["slot"])

    def _place(self, rows: Rows, round_: Round, free: Iterator[int]) -> None:
        entries = [table_cells(table, rows.form) for table in round_.tables]
        for cells in (*entries, *([bye_cells(bye, rows.form)] for bye in round_.byes)):
            lines = [*islice(filter(rows.can_start_table, free), 1), *islice(free, len(cells) - 1)]
            if len(lines) < len(cells):
                message = f"round {round_.number} needs more rows than are free here. Insert some empty ones below it."
                raise refuse(rows.page.sheet.at(max([rows.top, *rows.block.rows]), 1), "cannot-write", message)
            rows.place(lines, cells)

    def add(self, round_: Round) -> Rows:
        """On the sheet that is named for it, under headers that suit it."""
        source, form = self.draft.source, form_for(self.event, round_)
        named = (sheet.name for sheet in source.sheets if round_number(sheet.name) == round_.number)
        page = self.draft.page(next(named, f"Round {round_.number}"))
        block = next((b for b in source.rounds if b.sheet is page.sheet and b.number == round_.number), None)
        if block is None:
            top = page.last_row + 2 if page.last_row else 1
            columns = {column: n for n, column in enumerate(form.columns, 1)}
            rows = self._of(Block(page.sheet, round_.number, page.sheet.place, Header(top, columns, [])))
            write_headers(rows)
        elif must_replace(rows := self._of(block), form, round_):
            replace_headers(rows, form)
        else:
            add_result_columns(rows, form)
        self._place(rows, round_, rows.free_rows(rows.top, ()))
        return rows
