"""Ratings by OpenSkill's Plackett-Luce model. They are c8site's addition, and never touch a rank or a pairing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from c8site.club.privacy import PublicEvent

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

SETTLED = 10  # matches, below which a rating is provisional


class Rating(NamedTuple):
    mu: float
    sigma: float


@dataclass
class PersonRatings:
    """One person's ratings."""

    rating: Rating
    matches: int = 0
    after: dict[str, Rating] = field(default_factory=dict)  # each event's slug, oldest first

    @property
    def provisional(self) -> bool:
        return self.matches < SETTLED


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce

    return PlackettLuce()


def starting_rating() -> Rating:
    return Rating(_model().mu, _model().sigma)


def rate_everyone(events: Iterable[PublicEvent]) -> dict[str, PersonRatings]:
    """Rates everyone in these events, which come oldest first. The result is by each person's slug.

    Every match is rated again each time, so a corrected old result carries through.
    """
    found: dict[str, PersonRatings] = {}
    for event in (event for event in events if event.results.settings.date and event.results.settings.rated):
        for names, ranks in _played(event):
            table = [found.setdefault(event.who[name].slug, PersonRatings(starting_rating())) for name in names]
            for rated, rating in zip(table, _rate(tuple(rated.rating for rated in table), ranks), strict=True):
                rated.rating = rated.after[event.slug] = rating
                rated.matches += 1
    return found


def _played(event: PublicEvent) -> Iterator[tuple[list[str], tuple[int, ...]]]:
    """Who played at each table, and how they rank. At a larger table, the others play on without an absentee."""
    for played in event.results.rounds:
        for match in played.matches:
            names = [name for name in match.table.players if name not in match.table.forfeits]
            if match.over and len(names) > 1:
                yield names, tuple(1 if match.winner in (name, None) else 2 for name in names)


@lru_cache(maxsize=32768)  # a server rates the same past again after each new result
def _rate(before: tuple[Rating, ...], ranks: tuple[int, ...]) -> tuple[Rating, ...]:
    teams = _model().rate([[_model().rating(*rating)] for rating in before], ranks=list(ranks))
    return tuple(Rating(player.mu, player.sigma) for (player,) in teams)
