"""The club's front page, the list of each year's results, and the index that the front page searches."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple

from c8site.club.privacy import PublicName
from c8site.club.seasons import Season
from c8site.names import search_spellings
from c8site.render.event_card import EventCard
from c8site.render.frame import ClubFrame, Pages, PageView
from c8site.render.seasons import season_path

SEARCH_INDEX = "search-index.js"  # a script and not JSON, so that a site which is opened from a folder can load it
RECENT, LEADERS, PODIUM = 6, 5, 3
Year = tuple[int | None, list[EventCard]]


class PlacedPlayer(NamedTuple):
    rank: int
    who: PublicName
    points: object = ""


class Leaders(NamedTuple):
    """The top of the latest season that has a table."""

    name: str
    href: str
    events: int
    rows: list[PlacedPlayer]


@dataclass(kw_only=True)
class HomePage(PageView):
    template = "home.html"
    running: list[EventCard]
    upcoming: list[EventCard]
    last: EventCard | None
    podium: list[PlacedPlayer]
    leaders: Leaders | None
    recent: list[EventCard]  # those before the last
    years: list[Year]
    search_index: str = SEARCH_INDEX


@dataclass(kw_only=True)
class YearPage(PageView):
    template = "year.html"
    year: int | None
    events: list[EventCard]
    years: list[Year]


def home_files(frame: ClubFrame, seasons: list[Season]) -> Pages:
    finished = [card for card in reversed(frame.cards.values()) if card.status == "finished"]
    years = [(year, list(its)) for year, its in groupby(finished, lambda card: card.date.year if card.date else None)]
    files: dict[str, Callable[[], bytes]] = {
        "index.html": frame.lazy("index.html", partial(_home, frame, seasons, finished, years)),
        SEARCH_INDEX: partial(_search_index, frame),
    }
    for year, events in years:
        path, title = f"years/{year or 'undated'}.html", f"Results of {year}" if year else "Results with no date"
        files[path] = frame.lazy(path, partial(YearPage, title=title, year=year, events=events, years=years))
    return files


def _home(frame: ClubFrame, seasons: list[Season], finished: list[EventCard], years: list[Year]) -> HomePage:
    cards, club = list(frame.cards.values()), frame.club
    last = next((event for event in reversed(club.events) if event.results.status == "finished"), None)
    # While a server is still reading events, a season's table would be wrong.
    season = None if club.pending else next((season for season in seasons if season.table), None)
    return HomePage(
        running=[card for card in reversed(cards) if card.status == "running"],
        upcoming=sorted(
            (card for card in cards if card.status == "upcoming"), key=lambda card: _is_past(card, finished)
        ),
        last=finished[0] if finished else None,
        podium=[PlacedPlayer(row.rank, last.who[row.player]) for row in last.results.podium[: 2 * PODIUM]]
        if last
        else [],
        leaders=_leaders(frame, season) if season else None,
        recent=finished[1 : 1 + RECENT],
        years=years,
    )


def _is_past(card: EventCard, finished: list[EventCard]) -> bool:
    """Whether an event that has not begun is undated, or older than the last result. A build has no clock."""
    return not card.date or bool(finished and finished[0].date and card.date < finished[0].date)


def _leaders(frame: ClubFrame, season: Season) -> Leaders:
    top = [row for row in season.table.values() if row.rank <= LEADERS][: 2 * LEADERS]
    rows = [PlacedPlayer(row.rank, frame.club.people[row.person], row.total) for row in top]
    return Leaders(season.name, season_path(season), len(season.finished), rows)


def _search_index(frame: ClubFrame) -> bytes:
    """Each entry is a title, a line about it, an address, and any other spellings by which it is found."""

    def entry(title: str, about: str, href: str) -> list[str]:
        return [title, about, href, *search_spellings(title)[1:]]

    entries = [entry(name, "", f"players/{address}/index.html") for name, address in frame.club.people.values()]
    entries += [entry(card.name, card.short_date or "Event", card.href) for card in reversed(frame.cards.values())]
    text = json.dumps(entries, separators=(",", ":")).replace("<", "\\u003c")
    return f"c8.searchIndex = {text};\n".encode()
