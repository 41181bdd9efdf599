"""A season's league table, which is c8site's addition."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from c8site.club.careers import CareerEntry, careers
from c8site.club.people import slug
from c8site.club.privacy import PublicEvent
from c8site.club.settings import Scoring
from c8site.names import name_key, sort_key


class EventPoints(NamedTuple):
    """What one event earned a player in a season."""

    entry: CareerEntry
    points: Decimal
    counts: bool  # else `best` leaves it out


class SeasonStanding(NamedTuple):
    """One person's row in a season's table."""

    rank: int
    person: str  # their slug
    total: Decimal
    first_places: int  # these two are of the events that count
    match_wins: int
    scores: list[EventPoints]  # oldest first


@dataclass
class Season:
    """One season, with the events that count in it."""

    name: str
    scoring: Scoring
    events: list[PublicEvent]  # oldest first

    @property
    def slug(self) -> str:
        return slug(self.name)

    @cached_property
    def finished(self) -> list[PublicEvent]:
        return [event for event in self.events if event.results.status == "finished"]

    @cached_property
    def table(self) -> dict[str, SeasonStanding]:
        """The season's standings by each person's slug, best first."""
        return {row.person: row for row in rank_season(careers(self.finished), self.scoring)}


def seasons(events: Iterable[PublicEvent], scorings: Mapping[str, Scoring]) -> list[Season]:
    """The seasons that have an event, the latest first. Each is spelt as its own latest event has it."""
    found: dict[str, Season] = {}
    named = {name_key(name): Season(name, scoring, []) for name, scoring in scorings.items()}
    counted_in, spelt = counting_seasons(scorings), set()
    for event in reversed(list(events)):
        if own := name_key(name := event.results.settings.season):
            for key in counted_in.get(own, [own]):
                found.setdefault(key, named.get(key) or Season(name, Scoring(), [])).events.insert(0, event)
            if own not in spelt:
                found[own].name = name
                spelt.add(own)
    return list(found.values())


def counting_seasons(scorings: Mapping[str, Scoring]) -> dict[str, list[str]]:
    """Finds the seasons in which an included season's events count, directly or through others. All are keys."""
    includes = {name_key(name): list(map(name_key, scoring.includes)) for name, scoring in scorings.items()}
    counted_in: dict[str, list[str]] = {}
    for outer in includes:
        reached = [outer]
        for key in reached:  # the list grows while it is walked
            reached += [inner for inner in dict.fromkeys(includes.get(key, ())) if inner not in reached]
        for inner in reached[1:]:
            counted_in.setdefault(inner, [inner]).append(outer)
    return counted_in


def event_points(entry: CareerEntry, scoring: Scoring) -> Decimal:
    """What one event earns a player. Those who share a place each get that place's points."""
    if scoring.by_place:
        place = entry.place if entry.has_place else None
        earned = scoring.by_place[place - 1] if place and place <= len(scoring.by_place) else 0
    else:
        wins, _, draws = entry.record
        bye = scoring.win if scoring.bye is None else scoring.bye
        earned = (wins - entry.byes) * scoring.win + entry.byes * bye + draws * scoring.draw
    return _plain((earned + scoring.attendance) * entry.event.results.settings.weight)


def _plain(points: Decimal) -> Decimal:
    """The same number with no zeros after its point, so that it prints as 30 or 4.5."""
    return Decimal(int(points)) if points == int(points) else points.normalize()


def rank_season(people: Mapping[str, list[CareerEntry]], scoring: Scoring) -> list[SeasonStanding]:
    """Ranks a season's players. Being disqualified from an event, or forfeiting all of it, earns nothing."""
    rows = []
    for person, career in people.items():
        if entries := [entry for entry in career if entry.took_part and entry.place]:
            rows.append(_row(person, entries, scoring))

    def figures(row: SeasonStanding) -> tuple[Decimal | int, ...]:
        return (-row.total, -row.first_places, -row.match_wins) if scoring.tie_breakers else (-row.total,)

    rows.sort(key=lambda row: (figures(row), sort_key(row.scores[-1].entry.name)))
    ranks: dict[tuple[Decimal | int, ...], int] = {}
    return [row._replace(rank=ranks.setdefault(figures(row), n)) for n, row in enumerate(rows, 1)]


def _row(person: str, entries: list[CareerEntry], scoring: Scoring) -> SeasonStanding:
    earned = [event_points(entry, scoring) for entry in entries]
    # Of events with equal points, those count that serve the player best in a tie.
    order = sorted(range(len(entries)), key=lambda n: (-earned[n], entries[n].place != 1, -entries[n].record[0]))
    best = set(order[: scoring.best])
    return SeasonStanding(
        rank=0,
        person=person,
        total=_plain(sum((earned[n] for n in best), Decimal())),
        first_places=sum(entries[n].place == 1 for n in best),
        match_wins=sum(entries[n].record[0] for n in best),
        scores=[EventPoints(entry, earned[n], n in best) for n, entry in enumerate(entries)],
    )
