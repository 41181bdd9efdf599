"""Puts imported matches into rounds, and finds out whether they were a knock-out or ended in one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from c8site.importing.cells import DRAW, OPEN
from c8site.importing.shapes import Match
from c8site.model import ELIMINATIONS, FormatName
from c8site.names import name_key
from c8site.parse.round_names import is_stage, round_in_heading
from c8site.rules.round_robin import circle_schedule
from c8site.rules.swiss_round import FEWEST_ROUNDS

Rounds = list[list[Match]]

_LOSERS = re.compile(r"los(er|ing)|lower|verlierer|^-[0-9]|^l[brqsf ]*[0-9]*$")
_STAGES = (
    "quarter|^[wl]?qf",
    "semi|^[wl]?sf",
    "third|3rd|bronze|^0$",
    "final|^[wl]?f$",
    "grand|^gf",
    "reset|^gfr|^gf2",
)


class Schedule(NamedTuple):
    rounds: Rounds
    format: FormatName = "swiss"
    cut_rounds: int = 0  # how many of the rounds, at the end, are a top cut
    cut_format: FormatName = "single elimination"


@lru_cache(maxsize=1024)
def _number(label: str) -> int | None:
    """Gives the number of a round that has one, and is not part of a bracket's named rounds."""
    key = name_key(label[:100])
    if _LOSERS.search(key) or re.search("winner|upper", key) or is_stage(key):
        return None
    found = re.fullmatch(r"[^\d]*([0-9]{1,4})(?:\.0?)?", key)
    return round_in_heading(key) or (int(found[1]) if found else None) or None


def _names(match: Match) -> list[str]:
    return list(map(name_key, match.players))


def clashes(matches: Sequence[Match]) -> list[tuple[str, Match, Match]]:
    """Finds each player who is in one numbered round twice, with both of their matches."""
    if any(_LOSERS.search(name_key(match.round)) for match in matches):
        return []
    seen: dict[tuple[int, str], Match] = {}
    seats = ((number, name, match) for match in matches if (number := _number(match.round)) for name in match.players)
    firsts = ((name, seen.setdefault((number, name_key(name)), match), match) for number, name, match in seats)
    return [(name, first, match) for name, first, match in firsts if first is not match]


def arrange(matches: list[Match], format_: str | None) -> Schedule:
    """Lays out a match list or a wall chart. With no format given, it is Swiss unless it was plainly a knock-out."""
    is_bracket = any(_LOSERS.search(name_key(match.round)) for match in matches)
    numbered = sorted((m for m in matches if _number(m.round) and not is_bracket), key=lambda m: _number(m.round) or 0)
    named = [match for match in matches if is_bracket or not _number(match.round)]
    rounds = [list(group) for _, group in groupby(numbered, lambda match: _number(match.round))]
    if format_ in (None, *ELIMINATIONS):
        for order in _orders(named):
            kind = _knockout(numbered + order, is_bracket)
            if kind and format_ in (None, kind):
                return Schedule(_towards_the_final(numbered + order) if named else rounds, kind)
        if format_:
            return Schedule(
                rounds + in_order_of_play(named), "single elimination" if "single" in format_ else "double elimination"
            )
    base: FormatName = "round robin" if format_ == "round robin" else "swiss"
    if len(rounds) >= FEWEST_ROUNDS:
        for order in _orders(named) if named and all(match.round for match in named) else ():
            if kind := _knockout(order, False):
                cut = _as_tree(_towards_the_final(order))
                return Schedule(rounds + cut, base, len(cut), kind)
        for start in range(FEWEST_ROUNDS, len(rounds) - 1) if not named else ():
            before, after = ({n for m in part for n in _names(m)} for part in (rounds[start - 1], rounds[start]))
            if (
                len(after) < len(before)
                and _knockout([m for round_ in rounds[start:] for m in round_], False) == ELIMINATIONS[0]
            ):
                return Schedule(rounds[:start] + _as_tree(rounds[start:]), base, len(rounds) - start)
    return Schedule(rounds + in_order_of_play(named), base)


def in_order_of_play(matches: Sequence[Match]) -> Rounds:
    """Puts each match into the first round after both players' last."""
    rounds: Rounds = []
    played = Counter[str]()
    for match in matches:
        index = max(played[name] for name in _names(match))
        if index == len(rounds):
            rounds.append([])
        rounds[index].append(match)
        for name in _names(match):
            played[name] = index + 1
    return rounds


def _towards_the_final(matches: Sequence[Match]) -> Rounds:
    """Puts each match of a knock-out as late as it can be, so that byes don't give anyone too low a place."""
    backwards = in_order_of_play([match for match in reversed(matches) if match.players[1:]])
    return [round_[::-1] for round_ in reversed(backwards)]


def _as_tree(rounds: Rounds) -> Rounds:
    """Sorts each round's matches by where their winners go next, which is the order of a bracket."""
    for n in reversed(range(len(rounds) - 1)):
        seats = {name: seat for seat, name in enumerate(name for match in rounds[n + 1] for name in _names(match))}
        rounds[n].sort(key=lambda match: seats.get(_names(match)[match.outcome.winner or 0], 0))
    return rounds


def _orders(matches: list[Match]) -> Iterator[list[Match]]:
    """Gives the orders in which a list may have been played. Services list the final first, or a bracket at a time."""
    for written in (matches, matches[::-1]) if matches else [[]]:
        yield written
        beaten, early, late = set[str](), list[Match](), list[Match]()
        for match in sorted(written, key=lambda match: _stage(match.round)) if any(m.round for m in written) else ():
            is_upper = not _LOSERS.search(name_key(match.round))
            (late if is_upper and beaten.intersection(_names(match)) else early).append(match)
            beaten.update(_losers(match))
        if early:
            yield early + late


@lru_cache(maxsize=1024)
def _stage(label: str) -> tuple[bool, int, int]:
    key = name_key(label[:100])
    stage = max(
        (
            n
            for n, words in enumerate(_STAGES, 1)
            if re.search(words, key) and (n != 4 or not re.search("quarter|semi|third|3rd", key))
        ),
        default=0,
    )
    number = int(found[0]) if (found := re.search("[0-9]{1,4}", key)) else 0
    return bool(_LOSERS.search(key)), stage, 10_000 - number if re.search("top|of |last", key) else number


def _losers(match: Match) -> list[str]:
    names = _names(match)
    return [name for seat, name in enumerate(names) if seat != match.outcome.winner] if names[1:] else []


def _knockout(matches: Sequence[Match], is_bracket: bool) -> FormatName | None:
    """Tells which knock-out these matches are, in this order: all but one are put out by one loss, or by two.

    Where the rounds name a losers' bracket, someone may also have gone home after one loss.
    """
    played = [match for match in matches if match.players[1:]]
    if not played or any(match.outcome == OPEN or match.outcome.winner == DRAW for match in played):
        return None
    everyone = {name for match in played for name in _names(match)}
    for lives in (1, 2):
        losses, went_out, spare = Counter[str](), dict[str, int](), lives == 1
        for n, match in enumerate(played):
            if out := [name for name in _names(match) if losses[name] >= lives]:
                # Four players who all play twice are more likely two rounds of Swiss than a match for third place.
                is_for_third = (
                    n >= len(played) - 2
                    and len(out) == 2
                    and (len(everyone) > 4 or (not _number(match.round) and match.round))
                )
                if not (spare and is_for_third and all(_wins_after(played, went_out[name]) for name in out)):
                    break
                spare = False
                continue
            losses.update(_losers(match))
            went_out |= dict.fromkeys(_losers(match), n)
        else:
            still_in = {name for name in everyone if losses[name] < lives}
            is_final = lives == 2 and (is_bracket or (still_in == set(_names(played[-1])) and len(played) > 5))
            if len(still_in) == 1 or is_final:
                return "single elimination" if lives == 1 else "double elimination"
    return None


def _wins_after(matches: Sequence[Match], index: int) -> bool:
    """Tells whether the winner of this match has just one more, as after a semi-final."""
    winner = _names(matches[index])[matches[index].outcome.winner or 0]
    return sum(winner in _names(match) for match in matches[index + 1 :]) == 1


def round_robin(names: Sequence[str], matches: Sequence[Match], missing: Match) -> Rounds:
    """Lays out a crosstable's matches as a schedule. A pair with no result gets an open table, like `missing`."""
    met: dict[frozenset[str], list[Match]] = {}
    for match in matches:
        met.setdefault(frozenset(match.players), []).append(match)
    schedule = circle_schedule(names, max(map(len, met.values()), default=1))
    return [
        [(met.get(frozenset(pair)) or [missing._replace(players=pair)]).pop(0) for pair in pairs]
        for pairs in schedule.values()
    ]
