"""Why each player has their rank: a sentence, and the sums behind it."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from c8site.render.sentences import line_in_words
from c8site.rules.knockout import Exit, Knockout
from c8site.rules.results import Results
from c8site.rules.standings import OWN_STEPS, STEPS, Standing, deciding_step, steps_in_use, sums
from c8site.wording import counted, listed, ordinal


class Why(NamedTuple):
    sentences: list[str]
    decided_by: list[int]  # the steps that part this player from those next to them
    sums: list[tuple[str, str, bool]]  # a step's name, its arithmetic, and whether it took part in the ranking
    notes: list[str]


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else str(number)


def explain(results: Results) -> dict[str, Why]:
    rows = {row.player: row for row in results.swiss_standings}
    steps = steps_in_use(results.settings)
    knockout = results.knockout if results.knockout_rounds else None
    places = knockout.places() if knockout else {}
    exits = Counter(knockout.exits.values() if knockout else ())
    last_in_cut = max((rows[name].rank for name in places), default=0)
    # Once the cut has begun, a player outside it is ranked among those outside it only.
    outside = _compare([row for row in rows.values() if row.player not in places], results)
    in_swiss = _compare(results.swiss_standings, results) if places else outside
    whys = {}
    for name, row in rows.items():
        sentences, decided_by, last = outside.get(name) or in_swiss[name]
        if knockout and name in places:
            swiss = [f"{ordinal(row.rank)} after the Swiss rounds."] * bool(results.swiss)
            there = [sentence.replace("Shares this rank", "Shared that") for sentence in sentences]
            sentences, decided_by = [_knockout(name, places, exits, knockout, results), *swiss, *there], []
        elif knockout:
            left = row.rank <= last_in_cut and results.players[name].left_before(knockout.first_round)
            sentences = [
                *["Dropped before the top cut."] * left,
                f"The top cut's {len(places)} players take the first places.",
                *sentences,
            ]
        notes = _notes(row, last, results)
        if results.knockout and results.cut and name in results.cut.tied:
            notes.append("Level with others on the cut line, so the seeded draw settles who is in the cut.")
        arithmetic = [(STEPS[s].label, _sum(sums(row, s, rows)), s <= last) for s in steps if row.lines]
        whys[name] = Why(sentences, decided_by, arithmetic, notes)
    return whys


def _compare(rows: list[Standing], results: Results) -> dict[str, tuple[list[str], list[int], int]]:
    """Each player against those next to them: the sentences, the steps that decided, and the last step consulted."""
    groups = [list(group) for _, group in groupby(rows, lambda row: row.rank)]
    compared = {}
    for n, group in enumerate(groups):
        neighbours = [groups[m][-1 if m < n else 0] for m in (n - 1, n + 1) if 0 <= m < len(groups)]
        for row in group:
            sentences, decided_by = _swiss(row, group, neighbours, results) if results.swiss else ([], [])
            last = max(decided_by, default=0) if len(group) == 1 else steps_in_use(results.settings)[-1]
            compared[row.player] = sentences, decided_by, last
    return compared


def _sum(terms: list[int]) -> str:
    rest = "".join(f" − {-term}" if term < 0 else f" + {term}" for term in terms[1:])
    return f"{signed(terms[0])}{rest} = {signed(sum(terms))}" if rest else signed(terms[0])


def _swiss(
    row: Standing, group: list[Standing], neighbours: list[Standing], results: Results
) -> tuple[list[str], list[int]]:
    steps = steps_in_use(results.settings)
    points = counted(row.figures[0], "match point")
    sentences, decided_by = [], []
    if len(group) > 1:
        others = [other.player for other in group[:4] if other is not row] if len(group) < 5 else []
        level = "every tie-breaker" if len(steps) > 2 else "game points" if len(steps) > 1 else ""
        with_whom = listed(others) or f"{len(group) - 1} others"
        sentences.append(f"Shares this rank with {with_whom}: level on {points}{f' and on {level}' * bool(level)}.")
    for other in neighbours:
        step = deciding_step(row, other, results.settings) or 0
        decided_by.append(step)
        side = "behind" if other.rank < row.rank else "ahead"
        figures = f"on {STEPS[step].label}, {signed(row.figures[step])} to {signed(other.figures[step])}"
        if step:
            level = listed([points, *(STEPS[s].label for s in steps if 0 < s < step)])
            sentences.append(f"Level with {other.player} on {level}; {side} {figures}.")
        else:
            sentences.append(f"{'Behind' if side == 'behind' else 'Ahead of'} {other.player} {figures}.")
    return sentences, decided_by


def _notes(row: Standing, last_step: int, results: Results) -> list[str]:
    notes = []
    if last_step and any(line.result in ("missed", "forfeit") for line in row.lines):
        points = ", and as that round's highest game points" * results.settings.points
        notes.append(f"A round missed or forfeited counts as games lost{points}.")
    if results.settings.points and any(n.match and n.match.table.game_points == "unknown" for n in row.lines):
        notes.append("A slip was lost: its winner takes no game points, and the others that round's highest.")
    if last_step >= OWN_STEPS and row.bye_counts_as:
        notes.append(f"The bye counts as a win over {row.bye_counts_as}, the best-ranked opponent met.")
    return notes


def _knockout(name: str, places: dict[str, int], exits: Counter[Exit], knockout: Knockout, results: Results) -> str:
    exit_, losses = knockout.exits.get(name), knockout.losses[name]
    if exit_ is None and name not in knockout.present:
        return "Has not joined yet." if not knockout.over else "Did not play."
    if knockout.over and places[name] == 1 and (exit_ is None or (exit_.dropped and exits[exit_] == 1)):
        return "The last player left." + " Unbeaten." * (not losses)
    if exit_ is None and results.status == "finished":
        return "Still in when the event was ended. Everyone who was shares first place."
    if exit_ is None:
        state = (", with one loss" if losses else ", unbeaten") * knockout.double
        return f"Still in{state}. Everyone who is still in shares first place."
    if exit_.dropped:
        when = f"after round {exit_.round}" if exit_.round else "before the start"
        return f"Dropped {when}: below all who went on, and above all who were already out."
    last = next(line for line in results.histories[name] if line.round == exit_.round)
    sharing = exits[exit_] - 1
    shares = f" Shares {ordinal(places[name])} place with {counted(sharing, 'other')} who went out in that round."
    longer = f"{counted(places[name] - 1, 'player')} lasted longer." if places[name] > 1 else "Nobody lasted longer."
    basis = "Places go by the round reached." if knockout.places_by_round else longer
    how = line_in_words(last, name)
    return f"Out in round {exit_.round}: {how[0].lower()}{how[1:]}.{shares if sharing else ''} {basis}"
