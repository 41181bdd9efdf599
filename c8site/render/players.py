"""The list of players, and each one's page."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, partial
from typing import NamedTuple

from c8site.club.careers import CareerEntry, HeadToHead, careers, head_to_head
from c8site.club.privacy import PublicName
from c8site.club.seasons import Season
from c8site.names import sort_key
from c8site.render.event_card import EventCard
from c8site.render.frame import ClubFrame, Pages, PageView
from c8site.render.league import League, Meeting
from c8site.render.ratings import RatingHistory, RatingPages
from c8site.render.seasons import season_path
from c8site.render.sentences import line_in_words
from c8site.wording import counted, ordinal


class CareerSummary(NamedTuple):
    """One person's totals across all events."""

    who: PublicName
    events: int
    titles: int
    wins: int
    losses: int
    draws: int


class EventResult(NamedTuple):
    event: EventCard
    place: str
    so_far: bool
    record: str  # empty if they did not play


class SeasonPlace(NamedTuple):
    name: str
    href: str
    place: str
    points: Decimal


class LatestEvent(NamedTuple):
    event: EventCard
    rounds: list[tuple[int, str]]


@dataclass(kw_only=True)
class PlayerPage(PageView):
    template = "player.html"
    player: CareerSummary
    results: list[EventResult]
    seasons: list[SeasonPlace]
    rating: RatingHistory | None
    latest: LatestEvent | None
    to_play: list[tuple[EventCard, list[Meeting]]]  # in leagues that are under way
    rivals: list[tuple[PublicName, HeadToHead]]
    any_neither: bool


@dataclass(kw_only=True)
class PlayersPage(PageView):
    template = "players.html"
    players: list[CareerSummary]


class PlayerPages:
    """Makes the list of players and their own pages, from each one's career."""

    def __init__(self, frame: ClubFrame, seasons: list[Season], ratings: RatingPages | None) -> None:
        self._frame, self._seasons, self._ratings = frame, seasons, ratings
        self._leagues: dict[str, League] = {}
        self._everyone = frame.club.people

    def files(self) -> Pages:
        files = {"players/index.html": self._frame.lazy("players/index.html", self._all)}
        for address in self._everyone:
            path = f"players/{address}/index.html"
            files[path] = self._frame.lazy(path, partial(self._player, address))
        return files

    @cached_property
    def _careers(self) -> dict[str, list[CareerEntry]]:
        """Each person's entries, newest first."""
        return careers(reversed(self._frame.club.events))

    def _all(self) -> PageView:
        return PlayersPage(title="Players", players=list(map(self._summary, self._everyone)))

    def _summary(self, address: str) -> CareerSummary:
        played = [entry for entry in self._careers[address] if entry.lines or entry.took_part]
        record = map(sum, zip((0, 0, 0), *(entry.record for entry in played), strict=True))
        return CareerSummary(self._everyone[address], len(played), sum(entry.is_title for entry in played), *record)

    def _to_play(self, entry: CareerEntry) -> list[Meeting]:
        if not entry.event.results.in_any_order:
            return []
        return self._leagues.setdefault(entry.event.slug, League(entry.event.results)).to_play.get(entry.name, [])

    def _player(self, address: str) -> PageView:
        career, summary, cards = self._careers[address], self._summary(address), self._frame.cards
        last = next((entry for entry in career if entry.lines), None)
        rounds = [(line.round, line_in_words(line, last.name)) for line in last.lines] if last else []
        rivals = [(self._everyone[other], tally) for other, tally in head_to_head(career).items()]
        matches = f"won {summary.wins}, lost {summary.losses}, drew {summary.draws}"
        return PlayerPage(
            title=summary.who.name,
            description=f"{counted(summary.events, 'event')}. Matches: {matches}.",
            player=summary,
            results=[_result(entry, cards[entry.event.slug]) for entry in career],
            seasons=[
                SeasonPlace(season.name, season_path(season), f"{ordinal(row.rank)} of {len(season.table)}", row.total)
                for season in self._seasons
                if (row := season.table.get(address))
            ],
            rating=self._ratings.history(address) if self._ratings else None,
            latest=LatestEvent(cards[last.event.slug], rounds) if last else None,
            to_play=[(cards[entry.event.slug], its) for entry in career if (its := self._to_play(entry))],
            rivals=sorted(rivals, key=lambda rival: (-rival[1].met, sort_key(rival[0].name))),
            any_neither=any(tally.neither for _, tally in rivals),
        )


def _result(entry: CareerEntry, card: EventCard) -> EventResult:
    results, running = entry.event.results, card.status == "running"
    record = "{}–{}–{}".format(*entry.record) if entry.lines else ""
    if entry.place is None:
        return EventResult(card, "did not play" if entry.name in results.never_came else "not ranked", False, record)
    if results.placings_only:
        return EventResult(card, ordinal(entry.place) if entry.has_place else "took part", False, record)
    if running and results.knockout and results.knockout_rounds and entry.name in results.knockout.present:
        return EventResult(card, "still in", False, record)
    if not entry.lines:
        return EventResult(card, "did not play" if card.status == "finished" else "entered", False, record)
    return EventResult(card, ordinal(entry.place), running, record)
