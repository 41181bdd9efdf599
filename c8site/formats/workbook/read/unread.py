"""The one pass over what the reader did not use. Each filled cell is the organizer's own, or gets a problem.

A column is judged as a whole, by its header and its cells. A row that was not read is judged by the names in it.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from c8site.formats.workbook.grid import CellRow, Sheet
from c8site.formats.workbook.read import other_sheets, unread_lists, unread_rounds
from c8site.formats.workbook.read.leftovers import Doubt, Known, Leftovers
from c8site.formats.workbook.source_map import ListBlock, Own, RoundBlock, SourceMap, how_to_ignore
from c8site.problems import Problems, column_letters

_ENOUGH = 200  # warnings for one sheet


def judge_unread(source: SourceMap, known: Known, problems: Problems) -> None:
    """Fills in `source.own` and `source.unread_results`."""
    spoken_of = {(p.place.sheet, p.place.column) for p in problems if p.code != "private-data"}
    blocks: Sequence[RoundBlock | ListBlock] = (*source.rounds, *source.players, *source.cards.values())
    for sheet in source.sheets:
        if not sheet.rows or (source.settings and source.settings.sheet is sheet):
            continue
        if here := [block for block in blocks if block.sheet is sheet]:
            leftovers = _leftovers(sheet, here, source.used[sheet.name])
            found = [doubt for left in leftovers for doubt in _doubts(left, source, known)]
            for place, code, message, name, advice in found[:_ENOUGH]:
                if code != "column-not-read" or (place.sheet, place.column) not in spoken_of:
                    problems.warn(place, code, message, *advice, how_to_ignore(name))
        elif any(name == sheet.name for name, _ in spoken_of) or _is_how_to(sheet):
            continue
        elif not known.ignored.has(sheet.name) and (why := other_sheets.doubt(sheet, source, known)):
            problems.warn(sheet.place, "sheet-not-read", f"{why} {how_to_ignore(sheet.name)}")
        else:
            source.own.append(Own(sheet.name))
    source.own = [own for own in dict.fromkeys(source.own) if not own.column or own[:2] not in spoken_of]


def _is_how_to(sheet: Sheet) -> bool:
    """The first sheet of a workbook that c8site made."""
    return sheet.name == "Start here" and len(sheet.rows) < 30 and "c8site" in sheet.rows.get(1, {}).get(2, "")


def _leftovers(
    sheet: Sheet, read_blocks: list[RoundBlock | ListBlock], used: dict[int, frozenset[int]]
) -> Iterator[Leftovers]:
    """What is left under each of the sheet's headers. The first one also answers for the rows above it."""
    blocks: dict[int, list[RoundBlock | ListBlock]] = {}
    for block in read_blocks:
        blocks.setdefault(block.header.row if isinstance(block, RoundBlock) else block.header_row, []).append(block)
    tops = sorted(blocks)
    found: dict[int, Leftovers] = {}
    for line, row in sheet.rows.items():
        read = used.get(line, frozenset())
        if read.issuperset(row):
            continue
        top = tops[max(bisect_right(tops, line) - 1, 0)]
        left = found.get(top) or found.setdefault(top, Leftovers(sheet, top, used[top], blocks[top]))
        cells: CellRow = {column: cell for column, cell in row.items() if column not in read}
        if line not in used:
            left.rows[line] = cells
            continue
        for column, cell in cells.items():
            below = left.columns.setdefault(column, {})
            if line != top:
                below[line] = cell
    yield from found.values()


def _doubts(left: Leftovers, source: SourceMap, known: Known) -> Iterator[Doubt]:
    sheet, first = left.sheet, left.blocks[0]
    judge: unread_rounds.RoundJudge | unread_lists.ListJudge
    if isinstance(first, RoundBlock):
        judge = unread_rounds.RoundJudge(left, source, known)
    else:
        judge = unread_lists.ListJudge(left, first, source, known)
    for column, cells in sorted(left.columns.items()):
        title = left.title(column)
        if not known.ignored.has_column(sheet, column, title) and (doubt := judge.column(column, cells)):
            yield doubt
        else:
            source.own.append(Own(sheet.name, column, title or f"{sheet.name}!{column_letters(column)}"))
    for line, row in left.rows.items():
        cells = {n: cell for n, cell in row.items() if not known.ignored.has_column(sheet, n, left.title(n))}
        if cells and not known.ignored.has_row(sheet, line) and (doubt := judge.row(line, cells)):
            yield doubt
