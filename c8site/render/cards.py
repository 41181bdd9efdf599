"""An event in a line or two, for lists, feeds and the top of its own pages."""

import datetime
from dataclasses import dataclass
from urllib.parse import quote

from c8site.club.people import slug
from c8site.club.privacy import Published, Who
from c8site.render import sentences
from c8site.render.announcement import head_count, places_in_words


@dataclass(frozen=True, kw_only=True)
class EventCard:
    """Also the `event` that overrides of the event's page may rely on."""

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
    winners: list[Who]


def event_path(event_slug: str, name: str = "index.html") -> str:
    return f"events/{event_slug}/{name}"


def event_card(event: Published) -> EventCard:
    results, settings = event.results, event.results.settings
    standings = results.standings if results.status == "finished" else []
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
        progress=sentences.progress(results),
        players=head_count(results),
        winners=[event.who[row.player] for row in standings if row.rank == 1 and row.ranked],
    )
