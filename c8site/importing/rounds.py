"""Puts imported matches into rounds, and finds out whether they were a knock-out or ended in one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from c8site.importing.cells import DRAW, OPEN, WON
from c8site.importing.draft import DraftMatch
from c8site.model import ELIMINATIONS, FormatName
from c8site.names import name_key
from c8site.parse.round_names import is_stage, round_in_heading
from c8site.parse.tree import Text
from c8site.problems import Place
from c8site.rules.round_robin import circle_schedule
from c8site.rules.swiss_round import FEWEST_ROUNDS

Rounds = list[list[DraftMatch]]

_LOSERS = re.compile(r"los(er|ing)|lower|verlierer|^-[0-9]|^l[brqsf ]*[0-9]*$")
# Where a round's name puts it in its bracket. The first that fits counts, and a plain number comes before them all.
_STAGES = {
    "reset|^gf ?[r2]": 6,
    "grand|^gf": 5,
    "third|3rd|bronze|^0$": 3,
    "quarter|^[wl]?qf": 1,
    "semi|^[wl]?sf": 2,
    "final|^[wl]?f$": 4,
}


class Schedule(NamedTuple):
    """An event's matches in their rounds, with the format that they show."""

    rounds: Rounds
    format: FormatName = "swiss"
    cut_rounds: int = 0  # how many of the rounds, at the end, are a top cut
    cut_format: FormatName = "single elimination"


class _RoundName(NamedTuple):
    """What a round's name says. They sort as a double elimination's rounds can be played."""

    is_for_losers: bool
    stage: int
    figure: int
    number: int | None  # if it is simply that round of the event


@lru_cache(maxsize=1024)
def _round_name(text: str) -> _RoundName:
    """Reads a round's name, as a file or a service writes it."""
    key = name_key(text[:100])
    is_for_losers, figures = bool(_LOSERS.search(key)), [int(n) for n in re.findall("[0-9]{1,4}", key)]
    stage = next((stage for words, stage in _STAGES.items() if re.search(words, key)), 0)
    figure = 10_000 - sum(figures[:1]) if re.search("top|of |last", key) else sum(figures[:1])
    is_named = is_for_losers or re.search("winner|upper", key) or is_stage(key)
    is_plain = re.fullmatch(r"\D*[0-9]{1,4}(\.0?)?", key)
    number = None if is_named else round_in_heading(key) or (figures[0] if is_plain else None) or None
    return _RoundName(is_for_losers, stage, figure, number)


def _has_losers_bracket(matches: Sequence[DraftMatch]) -> bool:
    return any(_round_name(match.round).is_for_losers for match in matches)


def unplayed_before_the_end(rounds: Rounds) -> list[DraftMatch]:
    """Finds the matches with no result, if play went on without any of them. A last numbered round may stay open."""
    if all(match.is_played for round_ in rounds[:-1] for match in round_):
        return []
    is_open = all(_round_name(match.round).number for round_ in rounds for match in round_)
    return [match for round_ in (rounds[:-1] if is_open else rounds) for match in round_ if not match.is_played]


def with_unknown_round_names(matches: Sequence[DraftMatch]) -> list[DraftMatch]:
    """Finds the matches, among ones with round numbers, whose round is neither a number nor a stage of a knock-out."""
    if _has_losers_bracket(matches) or not any(_round_name(match.round).number for match in matches):
        return []
    return [m for m in matches if not (_round_name(m.round).number or _round_name(m.round).stage or is_stage(m.round))]


def double_bookings(matches: Sequence[DraftMatch]) -> list[tuple[str, DraftMatch, DraftMatch]]:
    """Finds each player who is in one numbered round twice, with both of their matches."""
    seen: dict[tuple[int | None, str], DraftMatch] = {}
    numbered = [] if _has_losers_bracket(matches) else [match for match in matches if _round_name(match.round).number]
    seats = ((name, (_round_name(m.round).number, name_key(name)), m) for m in numbered for name in m.players)
    return [(name, seen[key], match) for name, key, match in seats if seen.setdefault(key, match) is not match]


def replayed_draws(matches: Sequence[DraftMatch]) -> list[DraftMatch]:
    """Finds the drawn matches after which the same two met again at once: in that round, or in a single elimination."""
    last: dict[str, DraftMatch] = {}
    drawn = []
    for match in matches:
        if (before := last.get(match.keys[0])) and before.outcome.winner == DRAW and {*before.keys} == {*match.keys}:
            drawn.append((before, match))
        last |= dict.fromkeys(match.keys, match)
    places = {match.place for match, _ in drawn}
    is_knockout = drawn and _knockout([m for m in matches if m.place not in places], False) == ELIMINATIONS[0]
    return [match for match, again in drawn if is_knockout or (match.round and match.round == again.round)]


def arrange_in_rounds(matches: list[DraftMatch], format_: FormatName | None, may_have_cut: bool) -> Schedule:
    """Lays out a match list or a wall chart. With no format given, it is Swiss unless it was plainly a knock-out."""
    is_bracket = _has_losers_bracket(matches)

    def number(match: DraftMatch) -> int:
        return 0 if is_bracket else _round_name(match.round).number or 0

    numbered, named = sorted(filter(number, matches), key=number), [match for match in matches if not number(match)]
    rounds = [list(group) for _, group in groupby(numbered, number)]
    for order in _orders(named) if format_ in (None, *ELIMINATIONS) else ():
        if (kind := _knockout(numbered + order, is_bracket)) and format_ in (None, kind):
            return Schedule(_towards_the_final(numbered + order) if named else rounds, kind)
    everything = rounds + in_order_of_play(named)
    if may_have_cut and format_ not in ELIMINATIONS:
        has_names = bool(named) and all(match.round for match in named)
        if cut := _named_cut(rounds, named) if has_names else _last_rounds_as_cut(everything, bool(named)):
            return cut._replace(format=format_ or "swiss")
    return Schedule(everything, format_ or "swiss")


def _named_cut(rounds: Rounds, named: list[DraftMatch]) -> Schedule | None:
    """Finds a knock-out in the rounds that have names, after those that have numbers."""
    for order in _orders(named) if len(rounds) >= FEWEST_ROUNDS else ():
        if kind := _knockout(order, _has_losers_bracket(order)):
            cut = _with_slots(_towards_the_final(order))
            return Schedule(rounds + cut, cut_rounds=len(cut), cut_format=kind)
    return None


def _last_rounds_as_cut(rounds: Rounds, are_inferred: bool) -> Schedule | None:
    """Finds a single elimination in last rounds that have fewer players: half or fewer, if no file numbered them."""
    for start in range(FEWEST_ROUNDS, len(rounds) - 1):
        before, after = (sum(len(match.players) for match in round_) for round_ in rounds[start - 1 : start + 1])
        is_smaller = 4 <= after <= before / 2 if are_inferred else after < before
        if is_smaller and _knockout([m for round_ in rounds[start:] for m in round_], False) == ELIMINATIONS[0]:
            return Schedule(rounds[:start] + _with_slots(rounds[start:]), cut_rounds=len(rounds) - start)
    return None


def in_order_of_play(matches: Sequence[DraftMatch]) -> Rounds:
    """Puts each match into the first round after both players' last."""
    rounds: Rounds = []
    played = Counter[str]()
    for match in matches:
        index = max(played[key] for key in match.keys)
        if index == len(rounds):
            rounds.append([])
        rounds[index].append(match)
        for key in match.keys:
            played[key] = index + 1
    return rounds


def _towards_the_final(matches: Sequence[DraftMatch]) -> Rounds:
    """Puts each match of a knock-out as late as it can be, so that byes don't give anyone too low a place."""
    played = [match for match in matches if not match.is_bye]
    earliest = {id(match): n for n, round_ in enumerate(in_order_of_play(played)) for match in round_}
    rounds: Rounds = [[] for _ in set(earliest.values())]
    plays_next: dict[str, int] = {}
    for from_end, match in enumerate(reversed(played)):
        # A match whose winner went home leads to no other, and stays where it was played.
        alone = earliest[id(match)] if from_end > 1 else len(rounds) - 1
        index = min((plays_next[key] - 1 for key in match.keys if key in plays_next), default=alone)
        rounds[index].append(match)
        plays_next |= dict.fromkeys(match.keys, index)
    return [round_[::-1] for round_ in rounds]


def _with_slots(cut: Rounds) -> Rounds:
    """Gives a full bracket's first round the slots that lead to the later rounds as they were played."""
    if len(cut[0]) != 2 ** (len(cut) - 1) or any("slot" in match.more for match in cut[0]):
        return cut
    order = cut[-1]
    for round_ in reversed(cut[:-1]):
        seats = {key: seat for seat, key in enumerate(key for match in order for key in match.keys)}
        order = sorted(round_, key=lambda match: seats.get(_winner(match), 0))
    slots = {id(match): Text(str(slot), match.place) for slot, match in enumerate(order, 1)}
    return [[match._replace(more={**match.more, "slot": slots[id(match)]}) for match in cut[0]], *cut[1:]]


def _orders(matches: list[DraftMatch]) -> Iterator[list[DraftMatch]]:
    """Gives the orders in which a list may have been played. Services list the final first, or a bracket at a time."""
    for written in (matches, matches[::-1]) if matches else [[]]:
        yield written
        if any(match.round for match in written):
            beaten, early, late = set[str](), list[DraftMatch](), list[DraftMatch]()
            for match in sorted(written, key=lambda match: _round_name(match.round)[:3]):
                # On the winners' side, only a grand final or a match for third place has someone who has lost.
                is_last = not _round_name(match.round).is_for_losers and beaten.intersection(match.keys)
                (late if is_last else early).append(match)
                beaten.update(_losers(match))
            yield early + late
        else:
            yield _grand_finals_last(written)


def _grand_finals_last(matches: list[DraftMatch]) -> list[DraftMatch]:
    """Moves the one match between an unbeaten player and a beaten one to the end, with its reset if it has one."""
    beaten = set[str]()
    for n, match in enumerate(matches):
        if len({key in beaten for key in match.keys}) > 1:
            finals = [other for other in matches[n : n + 2] if {*other.keys} == {*match.keys}]
            rest = matches[n + len(finals) :]
            # All that follows must be the losers' side.
            return matches[:n] + rest + finals if all(beaten.issuperset(other.keys) for other in rest) else matches
        beaten.update(_losers(match))
    return matches


def _winner(match: DraftMatch) -> str:
    return match.keys[0 if match.is_bye else match.outcome.winner or 0]


def _losers(match: DraftMatch) -> list[str]:
    return [] if match.is_bye else [key for seat, key in enumerate(match.keys) if seat != match.outcome.winner]


def _knockout(matches: Sequence[DraftMatch], is_bracket: bool) -> FormatName | None:
    """Tells which knock-out these matches are, in this order: all but one are put out by one loss, or by two.

    A double elimination may end with one grand final. Some may also have gone home after one loss.
    """
    played = [match for match in matches if not match.is_bye]
    if played[2:] and played[-1].outcome == OPEN:  # only the final may be left to play
        played[-1] = played[-1]._replace(outcome=WON)
    if not played or any(match.outcome == OPEN or match.outcome.winner == DRAW for match in played):
        return None
    if played[1:] and len(in_order_of_play(played)) == 1:  # one round, in which both lost at the other tables
        return None
    if len(_still_in([match for match in played if not _is_for_third(match, played)], 1) or ()) == 1:
        return "single elimination"
    left = _still_in(played, 2)
    is_decided = left and (is_bracket or len(left) == 1 or (left == set(played[-1].keys) and len(played) > 5))
    return "double elimination" if is_decided or (left and _dwindles(played, left)) else None


def _dwindles(played: Sequence[DraftMatch], left: set[str]) -> bool:
    """Tells whether those who never lost twice are a few who went home: all the rest did, down to one table."""
    players, beaten = {key for m in played for key in m.keys}, {key for m in played for key in _losers(m)}
    ends_alone = [len(round_) for round_ in in_order_of_play(played)[-2:]] == [1, 1]
    return ends_alone and len(players - beaten) < 2 and len(left) * 3 <= len(players) and len(players) > 5


def _still_in(matches: Sequence[DraftMatch], lives: int) -> set[str] | None:
    """Gives those who have lost fewer times than this. None means that someone played on after that."""
    losses = Counter[str]()
    for match in matches:
        if any(losses[key] >= lives for key in match.keys):
            return None
        losses.update(_losers(match))
    return {key for match in matches for key in match.keys if losses[key] < lives}


def _is_for_third(match: DraftMatch, played: Sequence[DraftMatch]) -> bool:
    """Tells whether one of the last two matches is between the beaten semi-finalists.

    Four players who all play twice are more likely two rounds of Swiss, unless that round has a name.
    """
    if not any(match is last for last in played[-2:]) or (len(played) == 4 and _round_name(match.round).stage != 3):
        return False
    finalists = set(played[-1 if match is played[len(played) - 2] else -2].keys)
    semi_finals = [other for other in played[:-2] if set(_losers(other)) & set(match.keys)]
    return len(semi_finals) == 2 and set(map(_winner, semi_finals)) == finalists


def arrange_as_round_robin(names: Sequence[str], matches: Sequence[DraftMatch], place: Place) -> Rounds:
    """Lays out a league's matches as a schedule. A pair with no result gets an open table."""
    met: dict[frozenset[str], list[DraftMatch]] = {}
    for match in matches:
        met.setdefault(frozenset(match.keys), []).append(match)
    schedule = circle_schedule(names, max(map(len, met.values()), default=1))
    tables = ([DraftMatch(two, OPEN, place) for two in pairs] for pairs in schedule.values())
    return [[(met.get(frozenset(table.keys)) or [table]).pop(0) for table in round_] for round_ in tables]
