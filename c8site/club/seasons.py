"""Figures across events: a season's league table and a player's head-to-head. Both are c8site's additions."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from c8site.club.model import Scoring
from c8site.rules.results import Results
from c8site.rules.standings import Line, record_of


class Entry(NamedTuple):
    """One player in one event."""

    event: str
    place: int
    lines: Sequence[Line]


class LeagueRow(NamedTuple):
    rank: int
    person: str
    total: int
    scores: dict[str, int]  # by event
    counted: list[str]


def entries(event: str, results: Results) -> dict[str, Entry]:
    return {row.player: Entry(event, row.rank, results.histories[row.player]) for row in results.standings}


def score(entry: Entry, scoring: Scoring) -> int:
    """Players who share a place each get that place's points."""
    if scoring.by_place:
        return scoring.by_place[entry.place - 1] if entry.place <= len(scoring.by_place) else 0
    wins, _, draws = record_of(entry.lines)
    return wins * scoring.win + draws * scoring.draw


def league(people: Mapping[str, Sequence[Entry]], scoring: Scoring) -> list[LeagueRow]:
    """Best first. Equal totals share a rank. Being listed for an event without playing in it earns nothing."""
    rows = []
    for person, its in people.items():
        if scores := {entry.event: score(entry, scoring) for entry in its if entry.lines}:
            counted = sorted(scores, key=scores.__getitem__, reverse=True)[: scoring.best]
            rows.append(LeagueRow(0, person, sum(scores[event] for event in counted), scores, counted))
    rows.sort(key=lambda row: (-row.total, row.person))
    ranks: dict[int, int] = {}
    return [row._replace(rank=ranks.setdefault(row.total, n)) for n, row in enumerate(rows, 1)]


def meetings(lines: Iterable[Line]) -> Counter[tuple[str, str]]:
    """How often each opponent was `beaten`, `lost to`, `drawn` with, or only `met` at a table that a third won."""
    tally: Counter[tuple[str, str]] = Counter()
    for line in lines:
        for other in line.opponents:
            if line.result == "win":
                tally[other, "beaten"] += 1
            elif line.match and line.match.winner == other:
                tally[other, "lost to"] += 1
            elif line.match and line.result == "draw" and other not in line.match.table.forfeits:
                tally[other, "drawn"] += 1
            else:
                tally[other, "met"] += 1
    return tally
