"""An event in a line or two, for lists, feeds and the top of its own pages."""

import datetime
from dataclasses import dataclass
from urllib.parse import quote

from c8site.club.people import slug
from c8site.club.privacy import PublicEvent, PublicName
from c8site.names import sort_key
from c8site.render import sentences
from c8site.rules.attendance import has_begun
from c8site.rules.results import Results
from c8site.wording import counted


@dataclass(frozen=True, kw_only=True)
class EventCard:
    """An event's summary. It is also the `event` that a club's own templates may rely on."""

    name: str
    slug: str
    date: datetime.date | None
    venue: str
    season: str
    status: str
    href: str
    season_href: str
    long_date: str
    short_date: str
    time: str
    fee: str
    sign_up: str
    places: str  # how many are left, before the start
    format: str
    progress: str
    players: int
    winners: list[PublicName]


def event_path(event_slug: str, name: str = "index.html") -> str:
    return f"events/{event_slug}/{name}"


def event_card(event: PublicEvent) -> EventCard:
    results, settings = event.results, event.results.settings
    return EventCard(
        name=settings.name,
        slug=event.slug,
        date=settings.date,
        venue=settings.venue,
        season=settings.season,
        status=results.status,
        href=quote(event_path(event.slug)),
        season_href=f"seasons/{slug(settings.season)}/index.html",
        long_date=sentences.long_date(settings.date),
        short_date=sentences.short_date(settings.date),
        time=f"{settings.time:%H:%M}" if settings.time is not None else "",
        fee=settings.fee,
        sign_up=settings.sign_up if settings.sign_up.lower().startswith(("https://", "http://")) else "",
        places=places_in_words(results),
        format=sentences.short_format(results),
        progress=sentences.progress_in_words(results),
        players=count_players_with_a_place(results),
        winners=[event.who[row.player] for row in results.podium if row.rank == 1],
    )


@dataclass(frozen=True, kw_only=True)
class Entrants:
    coming: list[PublicName]  # once check-in has begun, those who are here
    not_checked_in: list[PublicName]
    waiting: list[PublicName]  # in their order
    check_in: bool


def entrants(event: PublicEvent) -> Entrants:
    results = event.results
    coming = [name for name, player in results.players.items() if not player.left_before(1)]
    return Entrants(
        coming=[event.who[name] for name in sorted(coming, key=sort_key)],
        not_checked_in=[event.who[name] for name in sorted(results.left_out, key=sort_key)],
        waiting=[event.who[name] for name in results.waiting_list],
        check_in=any(player.checked_in for player in results.event.players),
    )


def count_players_with_a_place(results: Results) -> int:
    """Counts the players who have a place. Until the start, that includes anyone who has yet to check in."""
    if has_begun(results.event) or results.placings_only:
        return len(results.standings)
    taking_part = sum(not player.left_before(1) for player in results.players.values())
    expected = taking_part + len(results.left_out)
    return max(taking_part, min(expected, results.settings.capacity or expected))


def places_in_words(results: Results) -> str:
    capacity, left, waiting = results.settings.capacity, results.places_left, len(results.waiting_list)
    if results.status != "upcoming" or not capacity:
        return ""
    if left:
        return f"{left} of {counted(capacity, 'place')} left"
    return f"All {capacity} places are taken" + (f", with {waiting} on the waiting list" if waiting else "")
