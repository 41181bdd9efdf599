"""A result as the sheet's own columns tell it, where those keep more or less than was entered."""

from dataclasses import replace

from c8site.formats.difference import Difference
from c8site.formats.workbook.source_map import Block, SourceMap
from c8site.formats.workbook.table_cells import names_each_game
from c8site.model import Event, Round, Table
from c8site.rules.match import Terms, Won, decide, written_score
from c8site.rules.schedule import terms_of


def in_own_form(source: SourceMap, change: Difference) -> Event:
    """The new event, with the same outcomes.

    A row a match has no place for each game's cards, so it takes their totals. A `Winner` column gets its name.
    """
    rounds: dict[int, Round] = {}
    for changed in change.rounds:
        terms, fitted = terms_of(change.new, changed.number), {}
        for old, new in ((entry.old, entry.new) for entry in changed.tables):
            if old and new and new.has_outcome and old.players == new.players and _result(old) != _result(new):
                at = old.place
                block = next(b for b in source.rounds if b.sheet.name == at.sheet and at.line in b.rows)
                if (table := _fitted(new, block, at.line, terms)) != new:
                    fitted[id(new)] = table
        if fitted and changed.new:
            tables = tuple(fitted.get(id(table), table) for table in changed.new.tables)
            rounds[changed.number] = replace(changed.new, tables=tables)
    return (
        replace(change.new, rounds=tuple(rounds.get(r.number, r) for r in change.new.rounds)) if rounds else change.new
    )


def _result(table: Table) -> Table:
    return replace(table, number=None, deck_owner=None, slot=None)


def _fitted(table: Table, block: Block, line: int, terms: Terms) -> Table:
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


def _keeps_winners(block: Block, line: int, outcome: Won) -> bool:
    header, sheet = block.header, block.sheet
    column = next(iter(header.of("winner")), 0)
    if (line, column) in sheet.formulas:  # its saved value names someone, and should name the right one
        return column in sheet.rows[line] and outcome.by == "games" and not header.by_seat
    scores = [*header.of("wins"), *header.of("game"), *header.of("result")]
    in_use = any(column in sheet.rows[row] for row in block.rows)
    was_added = bool(header.of("forfeit")) and column > header.of("forfeit")[0]  # by c8site, for one table's sake
    return column > 0 and (column < min(scores, default=column + 1) or (in_use and not was_added))
