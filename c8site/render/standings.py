"""The standings as rows of a table."""

from collections.abc import Sequence
from dataclasses import dataclass

from c8site.club.load import Published, Who
from c8site.render import sentences
from c8site.render.why import Why, explain, signed
from c8site.rules.standings import Standing, steps_in_use

LARGE_FIELD = 256  # above it, opponents are named on the players' own pages only, to keep the event's page light


@dataclass(slots=True, kw_only=True)
class Row:
    rank: int
    who: Who
    record: str
    figures: list[str]  # one for each step in use
    tags: str
    cut_line: bool  # it is drawn under this row


@dataclass(slots=True, kw_only=True)
class Reasons:
    """What a row of the event's page opens to."""

    why: Why
    decisive: list[int]  # which of the row's figures
    rounds: list[tuple[int, str]]


def standing_rows(event: Published, standings: Sequence[Standing], number: int) -> list[Row]:
    """The standings after round `number`."""
    results = event.results
    steps = steps_in_use(results.settings) if results.swiss else []
    knockout = results.knockout if number > len(results.swiss) else None
    cut = set(results.cut.seeds) if results.cut and number >= len(results.swiss) > 0 else set()
    line = max((n for n, row in enumerate(standings) if row.player in cut), default=None)
    rows = []
    for n, row in enumerate(standings):
        player = results.players[row.player]
        exit_ = knockout.exits.get(row.player) if knockout else None
        tags = []
        if exit_ and not exit_.dropped:
            tags += [f"out in round {exit_.round}"] if exit_.round <= number else []
        elif player.left_before(number + 1):
            tags.append("dropped")
        if cut and results.knockout and results.cut and row.player in results.cut.tied:
            tags.append("level on the cut line")
        tags += [f"bye in round {bye.round}" for bye in row.lines if bye.result == "bye"]
        rows.append(
            Row(
                rank=row.rank,
                who=event.who[row.player],
                record="–".join(map(str, row.record)),
                figures=[signed(row.figures[step]) for step in steps],
                tags=", ".join(tags),
                cut_line=n == line and n + 1 < len(standings),
            )
        )
    return rows


def reasons(event: Published) -> dict[str, Reasons]:
    results, whys = event.results, explain(event.results)
    steps, small = steps_in_use(results.settings), len(results.standings) <= LARGE_FIELD
    found = {}
    for standing in results.standings:
        name = standing.player
        lines = (*standing.lines, *(line for line in results.histories[name] if line.round > len(results.swiss)))
        found[name] = Reasons(
            why=whys[name],
            decisive=[steps.index(step) for step in whys[name].decided_by if step],
            rounds=[(line.round, sentences.line_in_words(line, name)) for line in lines] if small else [],
        )
    return found
