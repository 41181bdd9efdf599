"""The ratings' page and file, and a player's rating over time."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from c8site.club.privacy import PublicName
from c8site.club.ratings import SETTLED, PersonRatings, rate_everyone, starting_rating
from c8site.names import sort_key
from c8site.render.data import csv_file
from c8site.render.event_card import EventCard
from c8site.render.frame import ClubFrame, Pages, PageView

DIGITS = 9  # in the file. Two systems' logarithms may differ in the last bit, and the site must not.
_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 335, 10, 130  # of the plot, in a chart of 345 by 155


class RatingRow(NamedTuple):
    rank: int | None  # None while it is provisional
    who: PublicName
    rating: str
    uncertainty: str
    matches: int


class RatingChange(NamedTuple):
    event: EventCard
    rating: str
    by: str


@dataclass(kw_only=True)
class RatingHistory:
    now: RatingRow
    changes: list[RatingChange]  # oldest first
    points: list[tuple[int, int]]  # of the line, which starts at a newcomer's rating
    levels: list[tuple[int, int]]  # round ratings, and their heights
    left: int = _LEFT
    right: int = _RIGHT


@dataclass(kw_only=True)
class RatingsPage(PageView):
    template = "ratings.html"
    rows: list[RatingRow]
    start: int
    settled: int = SETTLED


def _shown(figure: float) -> float:
    """A rating as the pages round it."""
    return round(round(figure, DIGITS), 1) + 0.0  # no negative zero


def _text(figure: float, sign: str = "") -> str:
    return f"{_shown(figure):{sign}.1f}".replace("-", "−")


class RatingPages:
    """Makes the ratings' page and file, and each player's history."""

    def __init__(self, frame: ClubFrame) -> None:
        self._frame = frame

    def files(self) -> Pages:
        page = self._frame.lazy("ratings/index.html", self._page)
        return {"ratings/index.html": page, "ratings/ratings.csv": self._file}

    @cached_property
    def _rated(self) -> dict[str, PersonRatings]:
        return rate_everyone(self._frame.club.events)

    @cached_property
    def _rows(self) -> dict[str, RatingRow]:
        """The rows of the ratings, best first and the provisional last. Ratings that look equal share a rank."""
        people, rows = self._frame.club.people, {}
        order = {who: (rated.provisional, -_shown(rated.rating.mu)) for who, rated in self._rated.items()}
        ranks: dict[object, int] = {}
        for n, who in enumerate(sorted(order, key=lambda who: (order[who], sort_key(people[who].name))), 1):
            rated = self._rated[who]
            rank = None if rated.provisional else ranks.setdefault(order[who], n)
            rows[who] = RatingRow(rank, people[who], _text(rated.rating.mu), _text(rated.rating.sigma), rated.matches)
        return rows

    def _page(self) -> RatingsPage:
        return RatingsPage(title="Ratings", rows=list(self._rows.values()), start=round(starting_rating().mu))

    def _file(self) -> bytes:
        rows = [
            (row.who.name, round(mu, DIGITS), round(sigma, DIGITS), row.matches, "no" if row.rank else "yes")
            for who, row in self._rows.items()
            for mu, sigma in [self._rated[who].rating]
        ]
        return csv_file([("player", "mu", "sigma", "matches", "provisional"), *rows])

    def history(self, address: str) -> RatingHistory | None:
        if address not in self._rated:
            return None
        after = self._rated[address].after
        figures = [_shown(rating.mu) for rating in (starting_rating(), *after.values())]
        step = 5 * math.ceil((max(figures) - min(figures) + 1) / 25)
        low = math.floor(min(figures) / step) * step
        high = max(math.ceil(max(figures) / step) * step, low + step)

        def height(figure: float) -> int:
            return round(_BOTTOM - (figure - low) * (_BOTTOM - _TOP) / (high - low))

        return RatingHistory(
            now=self._rows[address],
            changes=[
                RatingChange(self._frame.cards[slug], _text(new), _text(new - old, "+"))
                for slug, old, new in zip(after, figures, figures[1:], strict=False)
            ],
            points=[(_LEFT + n * (_RIGHT - _LEFT) // len(after), height(mu)) for n, mu in enumerate(figures)],
            levels=[(level, height(level)) for level in range(low, high + 1, step)],
        )
