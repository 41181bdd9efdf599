"""The list of seasons, and each one's league table."""

from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from c8site.club.careers import CareerEntry
from c8site.club.privacy import PublicName
from c8site.club.seasons import Season, SeasonStanding
from c8site.club.settings import Scoring
from c8site.render.data import csv_file
from c8site.render.event_card import EventCard
from c8site.render.frame import ClubFrame, Pages, PageView
from c8site.wording import counted, listed, ordinal


class EventScore(NamedTuple):
    event: EventCard
    points: Decimal
    counts: bool
    reason: str


class SeasonRow(NamedTuple):
    rank: int
    who: PublicName
    total: Decimal
    tie: str  # the figures that split equal totals, where that was needed
    scores: list[EventScore]


class SeasonCard(NamedTuple):
    name: str
    href: str
    finished: int
    leaders: list[PublicName]


@dataclass(kw_only=True)
class SeasonPage(PageView):
    template = "season.html"
    scoring: str
    rows: list[SeasonRow]
    events: list[EventCard]


@dataclass(kw_only=True)
class SeasonsPage(PageView):
    template = "seasons.html"
    seasons: list[SeasonCard]


def season_path(season: Season, name: str = "index.html") -> str:
    return f"seasons/{season.slug}/{name}"


def season_files(frame: ClubFrame, seasons: list[Season]) -> Pages:
    files = {"seasons/index.html": frame.lazy("seasons/index.html", partial(_all, frame, seasons))} if seasons else {}
    for season in seasons:
        files[season_path(season)] = frame.lazy(season_path(season), partial(_season, frame, season))
        files[season_path(season, "standings.csv")] = partial(_standings, frame, season)
    return files


def _all(frame: ClubFrame, seasons: list[Season]) -> SeasonsPage:
    def card(season: Season) -> SeasonCard:
        leaders = [frame.club.people[row.person] for row in season.table.values() if row.rank == 1]
        return SeasonCard(season.name, season_path(season), len(season.finished), leaders)

    return SeasonsPage(title="Seasons", seasons=list(map(card, seasons)))


def _season(frame: ClubFrame, season: Season) -> SeasonPage:
    scoring, totals = season.scoring, [row.total for row in season.table.values()]
    level = {total for total, below in pairwise(totals) if total == below and scoring.tie_breakers}
    rows = [
        SeasonRow(
            rank=row.rank,
            who=frame.club.people[row.person],
            total=row.total,
            tie=_tie(row) if row.total in level else "",
            scores=[
                EventScore(frame.cards[entry.event.slug], points, counts, _reason(entry, scoring))
                for entry, points, counts in row.scores
            ],
        )
        for row in season.table.values()
    ]
    events = [frame.cards[event.slug] for event in reversed(season.events)]
    return SeasonPage(title=season.name, scoring=scoring_in_words(scoring), rows=rows, events=events)


def _standings(frame: ClubFrame, season: Season) -> bytes:
    rows = [
        (row.rank, frame.club.people[row.person].name, row.total, len(row.scores), row.first_places, row.match_wins)
        for row in season.table.values()
    ]
    return csv_file([("rank", "player", "points", "events", "first_places", "match_wins"), *rows])


def _tie(row: SeasonStanding) -> str:
    return f"{counted(row.first_places, 'first place')}, {counted(row.match_wins, 'match win')}"


def _reason(entry: CareerEntry, scoring: Scoring) -> str:
    """Says what earned a player their points in one event."""
    if scoring.by_place:
        parts = [f"{ordinal(entry.place or 0)} place" if entry.has_place else "no place on record"]
    elif entry.event.results.placings_only:
        parts = ["no matches on record"]
    else:
        wins, _, draws = entry.record
        byes = entry.byes
        parts = [counted(n, noun) for n, noun in ((wins - byes, "win"), (byes, "bye"), (draws, "draw")) if n]
    weight = entry.event.results.settings.weight
    more = {f"+{scoring.attendance} for coming": scoring.attendance, f"all times {weight}": weight != 1}
    return ", ".join([*(parts or ["no wins"]), *(words for words, holds in more.items() if holds)])


def scoring_in_words(scoring: Scoring) -> str:
    if scoring.by_place:
        places = listed((f"{points} for {ordinal(n)}" for n, points in enumerate(scoring.by_place, 1)), most=99)
        words = [f"Points go by place: {places}. Players who share a place each get its points."]
    elif scoring.bye not in (None, scoring.win):
        words = [f"A match win earns {counted(scoring.win, 'point')}, a draw {scoring.draw} and a bye {scoring.bye}."]
    else:
        words = [f"A match win or a bye earns {counted(scoring.win, 'point')} and a draw {scoring.draw}, in any round."]
    if scoring.attendance:
        words.append(f"Playing in an event adds {counted(scoring.attendance, 'point')} to it.")
    if scoring.best == 1:
        words.append("Only each player’s best finished event counts.")
    elif scoring.best:
        words.append(f"Of each player’s finished events, the best {scoring.best} count.")
    else:
        words.append("Every finished event counts.")
    if scoring.includes:
        words.append(f"The events of {listed(scoring.includes)} count here too.")
    split = "are split by more first places, then more match wins, in the events that count"
    return " ".join([*words, f"Equal totals {split if scoring.tie_breakers else 'share a rank'}."])
