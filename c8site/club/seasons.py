"""A season's league table, which is c8site's addition."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from c8site.club.careers import Entry, careers
from c8site.club.model import Scoring
from c8site.club.people import slug
from c8site.club.privacy import Published
from c8site.names import name_key, sort_key


class Score(NamedTuple):
    entry: Entry
    points: int
    counts: bool  # else `best` leaves it out


class LeagueRow(NamedTuple):
    rank: int
    person: str  # their slug
    total: int
    first_places: int  # these two are of the events that count
    match_wins: int
    scores: list[Score]  # oldest first


@dataclass
class Season:
    name: str
    scoring: Scoring
    events: list[Published]  # oldest first

    @property
    def slug(self) -> str:
        return slug(self.name)

    @cached_property
    def finished(self) -> list[Published]:
        return [event for event in self.events if event.results.status == "finished"]

    @cached_property
    def table(self) -> dict[str, LeagueRow]:
        """By each person's slug, best first."""
        return {row.person: row for row in league(careers(self.finished), self.scoring)}


def seasons(events: Iterable[Published], scorings: Mapping[str, Scoring]) -> list[Season]:
    """The latest first, each spelt as its latest event has it."""
    found: dict[str, Season] = {}
    by_key = {name_key(name): scoring for name, scoring in scorings.items()}
    for event in reversed(list(events)):
        if key := name_key(name := event.results.settings.season):
            found.setdefault(key, Season(name, by_key.get(key, Scoring()), [])).events.insert(0, event)
    return list(found.values())


def points(entry: Entry, scoring: Scoring) -> int:
    """Players who share a place each get that place's points."""
    if scoring.by_place:
        earned = scoring.by_place[entry.place - 1] if entry.place and entry.place <= len(scoring.by_place) else 0
    else:
        wins, _, draws = entry.record
        earned = wins * scoring.win + draws * scoring.draw
    return earned + scoring.attendance


def league(people: Mapping[str, list[Entry]], scoring: Scoring) -> list[LeagueRow]:
    """Best first. Being listed for an event without playing, or disqualified from it, earns nothing."""
    rows = []
    for person, career in people.items():
        if entries := [entry for entry in career if entry.lines and entry.place]:
            rows.append(_row(person, entries, scoring))

    def figures(row: LeagueRow) -> tuple[int, ...]:
        return (-row.total, -row.first_places, -row.match_wins) if scoring.tie_breakers else (-row.total,)

    rows.sort(key=lambda row: (figures(row), sort_key(row.scores[-1].entry.name)))
    ranks: dict[tuple[int, ...], int] = {}
    return [row._replace(rank=ranks.setdefault(figures(row), n)) for n, row in enumerate(rows, 1)]


def _row(person: str, entries: list[Entry], scoring: Scoring) -> LeagueRow:
    earned = [points(entry, scoring) for entry in entries]
    # Of events with equal points, those count that serve the player best in a tie.
    order = sorted(range(len(entries)), key=lambda n: (-earned[n], entries[n].place != 1, -entries[n].record[0]))
    best = set(order[: scoring.best])
    return LeagueRow(
        rank=0,
        person=person,
        total=sum(earned[n] for n in best),
        first_places=sum(entries[n].place == 1 for n in best),
        match_wins=sum(entries[n].record[0] for n in best),
        scores=[Score(entry, earned[n], n in best) for n, entry in enumerate(entries)],
    )
