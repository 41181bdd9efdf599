"""Why each player has their rank: a few sentences, and the sums behind them."""

from dataclasses import dataclass
from functools import lru_cache

from c8site.render import sentences
from c8site.render.rivals import Position, Rival, across_the_cut, positions
from c8site.render.why_knockout import knockout_reasons
from c8site.rules.results import Results
from c8site.rules.standings import GAME_POINTS, MATCH_POINTS, Standing, Step, by_round, ranking_steps
from c8site.wording import counted, listed, ordinal

LARGE_FIELD = 256  # above it, opponents are named on the players' own pages only, to keep the event's page light


@dataclass(slots=True, kw_only=True)
class Why:
    text: str
    rounds: list[tuple[int, str]]
    sums: list[tuple[str, str, bool]]  # a step's name, its arithmetic, and whether it took part in the ranking
    notes: list[str]


@lru_cache(maxsize=1024)
def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else str(number)


def explain(results: Results) -> dict[str, Why]:
    rows = {row.player: row for row in results.swiss_standings}
    steps = ranking_steps(results.settings) if results.swiss else []
    seeds = set(results.knockout.seeds if results.knockout else ())
    in_knockout, last_in = knockout_reasons(results), across_the_cut(results)
    # Once the cut is known, a player outside it is ranked among those outside it only.
    among = positions(results.swiss_standings, results.settings) if steps else {}
    if steps and seeds:
        among |= positions([row for row in rows.values() if row.player not in seeds], results.settings)
    whys = {}
    for name, row in rows.items():
        if not row.ranked:
            whys[name] = Why(text="Not ranked.", rounds=_rounds(results, row), sums=[], notes=[])
            continue
        said, used = [in_knockout.get(name, "")], steps
        if position := among.get(name):
            if name in in_knockout:
                said.append(f"{ordinal(row.rank)} after the Swiss rounds.")
            elif name in seeds:
                said.append("In the top cut.")
            else:
                said.append(_outside(results, row, last_in.get(name)))
            said += _among(row, position, steps, past=name in in_knockout)
            used = _consulted(position, last_in.get(name), steps)
        whys[name] = Why(
            text=" ".join(filter(None, said)),
            rounds=_rounds(results, row),
            sums=[(step.label, _sum(*by_round(row, step, rows)), step in used) for step in steps if row.lines],
            notes=_notes(results, row, used),
        )
    return whys


def _rounds(results: Results, row: Standing) -> list[tuple[int, str]]:
    if len(results.players) > LARGE_FIELD:
        return []
    name, sat_out = row.player, results.players[row.player].sits_out
    later = [line for line in results.histories[name] if line.round > len(results.swiss)]
    return [
        (line.round, "Sat out" if line.round in sat_out else sentences.line_in_words(line, name))
        for line in (*row.lines, *later)
    ]


@lru_cache(maxsize=4096)
def _sum(*terms: int) -> str:
    rest = "".join([f" − {-term}" if term < 0 else f" + {term}" for term in terms[1:]])
    return f"{signed(terms[0])}{rest} = {signed(sum(terms))}" if rest else signed(terms[0])


def _figures(row: Standing, other: Standing, step: Step) -> str:
    return f"on {step.label}, {signed(step.of(row.figures))} to {signed(step.of(other.figures))}"


def _outside(results: Results, row: Standing, last_in: Rival | None) -> str:
    """Why a player took no part, or has no place in the top cut."""
    name = row.player
    if results.players[name].left_before(1):
        return sentences.NEVER_PLAYED.get(results.absence(name, 1) or "", "")
    if not results.knockout:
        return ""
    if last_in is None:
        return "Dropped before the top cut." if results.players[name].left_before(results.swiss_rounds + 1) else ""
    other, step = last_in
    if step is None:
        return f"Missed the top cut, though level on every figure with {other.player}, the last player in."
    if row.rank < other.rank:
        return "Placed high enough for the top cut, but did not play in it."
    points = "" if step is MATCH_POINTS else f", who also has {counted(row.figures.match_points, 'match point')}"
    return f"Missed the top cut {_figures(row, other, step)}. Its last place went to {other.player}{points}."


def _among(row: Standing, position: Position, steps: list[Step], past: bool) -> list[str]:
    points, said = counted(row.figures.match_points, "match point"), []
    if (count := len(position.level)) > 1:
        others = listed(other.player for other in position.level if other is not row) if count < 5 else ""
        also = {MATCH_POINTS: "", GAME_POINTS: " and on game points"}.get(steps[-1], " and on every tie-breaker")
        shares = "Shared that rank" if past else "Shares this rank"
        said.append(f"{shares} with {others or f'{count - 1} others'}: level on {points}{also}.")
    for other, step in position.neighbours:
        behind = other.rank < row.rank
        if step is MATCH_POINTS:
            said.append(f"{'Behind' if behind else 'Ahead of'} {other.player} {_figures(row, other, step)}.")
        elif step:
            level = listed([points, *(earlier.label for earlier in steps[1 : steps.index(step)])])
            side = "behind" if behind else "ahead"
            said.append(f"Level with {other.player} on {level}; {side} {_figures(row, other, step)}.")
    return said


def _consulted(position: Position, last_in: Rival | None, steps: list[Step]) -> list[Step]:
    """The steps down to the last that parts this player from a rival."""
    rivals = [*position.neighbours, last_in] if last_in else position.neighbours
    if len(position.level) > 1 or not all(rival.step for rival in rivals):
        return steps
    return steps[: 1 + max([steps.index(rival.step) for rival in rivals if rival.step], default=0)]


def _notes(results: Results, row: Standing, used: list[Step]) -> list[str]:
    notes, settings = [], results.settings
    if len(used) > 1 and any(line.result in ("missed", "forfeit") for line in row.lines):
        costs = ["games lost"] if settings.tie_breakers else []
        costs += ["that round's highest game points"] if settings.points else []
        notes.append(f"A round missed, sat out or forfeited counts as {', and as '.join(costs)}.")
    if settings.points and any(line.match and line.match.table.game_points == "unknown" for line in row.lines):
        notes.append("A slip was lost: its winner takes no game points, and the others that round's highest.")
    if row.bye_counts_as and any(step.adds_up for step in used):
        notes.append(f"The bye counts as a win over {row.bye_counts_as}, the best-ranked opponent met.")
    if results.knockout and results.cut and row.player in results.cut.tied:
        notes.append("Level with others on the cut line, so the seeded draw settles who is in the cut.")
    return notes
