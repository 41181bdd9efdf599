"""Why each player has their rank: a few sentences, and the sums behind them."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from c8site.names import without_double_stops
from c8site.render.sentences import exits_in_words, line_in_words
from c8site.render.standings import RankAndRivals, Rival, ranks_and_rivals, rivals_across_the_cut, with_minus_sign
from c8site.rules.cut import CutOutlook
from c8site.rules.knockout import Knockout
from c8site.rules.results import Results
from c8site.rules.round_robin import RoundRobin
from c8site.rules.standings import GAME_POINTS, HEAD_TO_HEAD_POINTS, MATCH_POINTS, Standing, Step, figure_by_round
from c8site.wording import counted, listed, ordinal

LARGE_FIELD = 256  # above it, opponents are named on the players' own pages only, to keep the event's page light


@dataclass(slots=True, kw_only=True)
class RankReason:
    """The explanation of one player's rank."""

    text: str
    rounds: list[tuple[int, str]]
    sums: list[tuple[str, str, bool]]  # a step's name, its arithmetic, and whether it took part in the ranking
    notes: list[str]


def explain_ranks(results: Results) -> dict[str, RankReason]:
    """Explains every player's rank, by name."""
    rows = {row.player: row for row in results.group_standings}
    steps = results.steps
    seeds = set(results.knockout.seeds if results.knockout else ())
    in_knockout, last_in = knockout_reasons(results), rivals_across_the_cut(results)
    # Once the cut is known, a player outside it is ranked among those outside it only.
    among = ranks_and_rivals(results.group_standings, steps) if steps else {}
    if steps and seeds:
        among |= ranks_and_rivals([row for row in rows.values() if row.player not in seeds], steps)
    whys = {}
    for name, row in rows.items():
        if not row.ranked:
            whys[name] = RankReason(text="Not ranked.", rounds=_rounds(results, row), sums=[], notes=[])
            continue
        said, used = [_as_recorded(results, row) if results.placings_only else in_knockout.get(name, "")], steps
        if position := among.get(name):
            if name in in_knockout:
                said.append(f"{ordinal(row.rank)} after {results.format.stage}.")
            elif name in seeds:
                said.append("In the top cut.")
            else:
                said.append(_outside(results, row, last_in.get(name)))
            said += _among(row, position, steps, past=name in in_knockout)
            used = _consulted(position, last_in.get(name), steps)
        whys[name] = RankReason(
            text=without_double_stops(" ".join(filter(None, said))),
            rounds=_rounds(results, row),
            sums=[(step.label, _sum(*figure_by_round(row, step, rows)), step in used) for step in steps if row.lines],
            notes=list(map(without_double_stops, _notes(results, row, used))),
        )
    return whys


def _as_recorded(results: Results, row: Standing) -> str:
    if place := results.players[row.player].final_place:
        risen = " Places leave out anyone who is not ranked." if row.rank < place else ""
        return f"Recorded as {ordinal(place)}. The matches are not on record.{risen}"
    return "Took part, with no place on record, and so comes after all who have one."


def _rounds(results: Results, row: Standing) -> list[tuple[int, str]]:
    if len(results.players) > LARGE_FIELD:
        return []
    name, sat_out = row.player, results.players[row.player].sits_out
    later = [line for line in results.histories[name] if line.round > len(results.group_stage)]
    return [
        (line.round, "Sat out" if line.round in sat_out else line_in_words(line, name)) for line in (*row.lines, *later)
    ]


@lru_cache(maxsize=4096)
def _sum(*terms: int) -> str:
    rest = "".join([f" − {-term}" if term < 0 else f" + {term}" for term in terms[1:]])
    return f"{with_minus_sign(terms[0])}{rest} = {with_minus_sign(sum(terms))}" if rest else with_minus_sign(terms[0])


def _figures(row: Standing, other: Standing, step: Step) -> str:
    return f"on {step.label}, {with_minus_sign(step.of(row.figures))} to {with_minus_sign(step.of(other.figures))}"


def _outside(results: Results, row: Standing, last_in: Rival | None) -> str:
    """Says why a player has no place in the top cut."""
    name = row.player
    if not results.knockout:
        return ""
    if last_in is None:
        return "Dropped before the top cut." if results.players[name].left_before(results.group_rounds + 1) else ""
    other, step = last_in
    if step is None:
        return f"Missed the top cut, though level on every figure with {other.player}, the last player in."
    if row.rank < other.rank:
        return "Placed high enough for the top cut, but did not play in it."
    points = "" if step == MATCH_POINTS else f", who also has {counted(row.figures.match_points, 'match point')}"
    return f"Missed the top cut {_figures(row, other, step)}. Its last place went to {other.player}{points}."


def _among(row: Standing, position: RankAndRivals, steps: list[Step], past: bool) -> list[str]:
    points, said = counted(row.figures.match_points, "match point"), []
    if (count := len(position.level)) > 1:
        others = listed(other.player for other in position.level if other is not row) if count < 5 else ""
        also = {MATCH_POINTS: "", GAME_POINTS: " and on game points"}.get(steps[-1], " and on every tie-breaker")
        shares = "Shared that rank" if past else "Shares this rank"
        said.append(f"{shares} with {others or f'{count - 1} others'}: level on {points}{also}.")
    for other, step in position.neighbours:
        behind = other.rank < row.rank
        if step == MATCH_POINTS:
            said.append(f"{'Behind' if behind else 'Ahead of'} {other.player} {_figures(row, other, step)}.")
        elif step:
            level = listed([points, *(earlier.label for earlier in steps[1 : steps.index(step)])])
            side = "behind" if behind else "ahead"
            said.append(f"Level with {other.player} on {level}; {side} {_figures(row, other, step)}.")
    return said


def _consulted(position: RankAndRivals, last_in: Rival | None, steps: list[Step]) -> list[Step]:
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
        what = "A forfeit" if results.format.any_order else "A round missed, sat out or forfeited"
        notes.append(f"{what} counts as {', and as '.join(costs)}.")
    if HEAD_TO_HEAD_POINTS in used:
        level = (other.player for other in results.group_standings if other.figures[:2] == row.figures[:2])
        notes.append(f"Head-to-head points come from the matches among {listed(level, most=6)}.")
    if isinstance(results.format, RoundRobin) and row.player in results.format.leavers:
        notes.append("Left the event, so each match that was still to play counts as a forfeit.")
    if settings.points and any(line.match and line.match.table.game_points == "unknown" for line in row.lines):
        notes.append("A slip was lost: its winner takes no game points, and the others that round's highest.")
    if row.bye_counts_as and any(step.adds_up for step in used):
        notes.append(f"The bye counts as a win over {row.bye_counts_as}, the best-ranked opponent met.")
    if results.knockout and results.cut and row.player in results.cut.tied:
        notes.append("Level with others on the cut line, so the seeded draw settles who is in the cut.")
    return notes


def knockout_reasons(results: Results) -> dict[str, str]:
    """Says why each player of a knock-out has their place. There is nothing to say until it has begun."""
    if not (results.knockout and results.knockout_rounds):
        return {}
    telling = _KnockoutReasons(results, results.knockout)
    return {name: telling.reason(name) for name in results.knockout.seeds if name in telling.ranks}


class _KnockoutReasons:
    """Words the reason for each place in a knock-out."""

    def __init__(self, results: Results, knockout: Knockout) -> None:
        self.results, self.knockout = results, knockout
        self.ranks = {row.player: row.rank for row in results.standings if row.ranked}
        self.sharing = Counter(self.ranks.values())
        self.places, self.where = knockout.places(), exits_in_words(results)
        self.present = set(knockout.present)

    def reason(self, name: str) -> str:
        risen = " Places leave out anyone who is not ranked." if self.ranks[name] < self.places[name] else ""
        exit_ = self.knockout.exits.get(name)
        if exit_ is None:
            return self._never_out(name) + risen
        if not exit_.dropped:
            out = f"Out in {self.where[name]}: {self._match(name, exit_.round)}."
            return f"{out} {self._third_place(name, exit_.round + 1) or self._place(name)}{risen}"
        if self.knockout.over and self.places[name] == 1 and self.sharing[1] == 1:
            return self._winner(name)
        return f"Dropped after round {exit_.round}: below all who went on, and above all who were already out.{risen}"

    def _match(self, name: str, number: int) -> str:
        words = line_in_words(next(line for line in self.results.histories[name] if line.round == number), name)
        return words[0].lower() + words[1:]

    def _winner(self, name: str) -> str:
        return "The last player left." + ("" if self.knockout.losses[name] else " Unbeaten in the knock-out.")

    def _never_out(self, name: str) -> str:
        knockout, ended = self.knockout, self.results.status == "finished"
        if name not in self.present:
            if self.results.players[name].left_before(knockout.next_number) and not ended:
                return (
                    f"Drops after round {knockout.next_number - 1}. Their place follows once that match has a result."
                )
            return "Did not play." if ended else "Has not joined yet."
        if knockout.decider:
            number = max(line.round for line in self.results.histories[name] if line.match is knockout.decider)
            return (
                f"The event was ended with two players left, so their last match decides: {self._match(name, number)}."
            )
        if len(self.present) == 1 and (ended or knockout.rounds[-1].over):
            return self._winner(name)
        if ended:
            return "Still in when the event was ended. All who were still in share first place."
        state = (", with one loss" if knockout.losses[name] else ", unbeaten") if knockout.double else ""
        return f"Still in{state}. Everyone who is still in shares first place."

    def _third_place(self, name: str, number: int) -> str:
        knockout, match = self.knockout, self.knockout.third_place
        if name in knockout.playing_for_third:
            if match and match.over:
                return f"In the match for third place, {self._match(name, number)}."
            return (
                "The match for third place was not played."
                if self.results.status == "finished"
                else ("Plays for third place.")
            )
        if not (knockout.third and knockout.semi_finals and name in knockout.semi_finals.beaten):
            return ""
        if name == knockout.third:
            return "Third place, as nobody else was there to play for it."
        return "Did not stay to play for third place."

    def _place(self, name: str) -> str:
        rank = self.ranks[name]
        others = self.sharing[rank] - 1
        shares = f"Shares {ordinal(rank)} place with {counted(others, 'other player')}. " if others else ""
        if self.knockout.places_by_round:
            return f"{shares}Places go by the round reached."
        longer = self.places[name] - 1
        return f"{shares}{counted(longer, 'player') if longer else 'Nobody'} lasted longer."


def outlook_sentences(results: Results) -> dict[str, str]:
    """What each player needs for the top cut, or how they stand for it once their match is over, by name."""
    if not (results.outlook or results.cut_status):
        return {}
    others_playing = sum(not match.over for match in results.rounds[-1].matches) > 1
    verdicts = {
        "in": "You are in.",
        "out": "You are out.",
        "depends": "It depends on the tables that are still playing.",
    }
    said = {name: verdicts[chance] for name, chance in results.cut_status.items()}
    said |= {name: outlook_in_words(outlook, others_playing) for name, outlook in results.outlook.items()}
    start = f"For the top {results.settings.top_cut}:"
    return {name: f"{start} {words} This assumes no further drops or forfeits." for name, words in said.items()}


def outlook_in_words(outlook: CutOutlook, others_playing: bool) -> str:
    depends = "it depends on other tables" if others_playing else "it depends on how ties are broken"
    endings = {"in": " and you are in", "depends": f", and {depends}", "out": " and you are out"}
    if set(outlook) == {"out"}:
        return "Even a win will not get you in."
    if len(set(outlook)) == 1:
        return f"Win, draw or lose, {'you are in' if outlook.win == 'in' else depends}."
    ways = groupby(zip(("win", "draw", "lose"), outlook, strict=True), lambda way: way[1])
    return " ".join(f"{listed((way for way, _ in its), 'or').capitalize()}{endings[chance]}." for chance, its in ways)
