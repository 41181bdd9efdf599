"""The Atom feed and the calendar. Both go by the events' dates and never by the clock, so builds repeat exactly."""

import datetime
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo

from c8site.club.privacy import PublicEvent
from c8site.model import Settings
from c8site.names import without_double_stops
from c8site.render.event_card import EventCard, event_path
from c8site.render.frame import ClubFrame, PageView
from c8site.wording import counted, listed

FEED_LENGTH = 50
# A reader shows an entry again when its time moves on, so each stage of an event has an hour of its own.
_HOURS = {"upcoming": "00", "running": "06", "finished": "12"}


class FeedEntry(NamedTuple):
    card: EventCard
    id: str
    summary: str
    updated: str


@dataclass(kw_only=True)
class Feed(PageView):
    template = "feed.xml"
    id: str
    updated: str
    entries: list[FeedEntry]


def _identity(frame: ClubFrame, name: str) -> uuid.UUID:
    return uuid.uuid5(uuid.NAMESPACE_URL, f"{frame.site.url or frame.site.title}\n{name}")


def _summary(card: EventCard) -> str:
    state = f"Won by {listed(who.name for who in card.winners)}" if card.winners else card.progress
    return without_double_stops(f"{state}. {card.format}, {counted(card.players, 'player')}.")


def feed(frame: ClubFrame) -> Feed:
    dated = [card for card in frame.cards.values() if card.date]
    entries = [
        FeedEntry(card, _identity(frame, card.slug).urn, _summary(card), f"{card.date}T{_HOURS[card.status]}:00:00Z")
        for card in reversed(dated[-FEED_LENGTH:])
    ]
    updated = max((entry.updated for entry in entries), default="1970-01-01T00:00:00Z")
    return Feed(id=_identity(frame, "").urn, updated=updated, entries=entries)


def calendar(frame: ClubFrame) -> bytes:
    from icalendar import Calendar, Event, Timezone, TimezoneStandard

    whole, zone = Calendar(), _zone(frame.club.settings.time_zone)
    for key, value in (("prodid", "-//c8site//EN"), ("version", "2.0"), ("x-wr-calname", frame.site.title)):
        whole.add(key, value)
    for event in frame.club.events:
        settings, card = event.results.settings, frame.cards[event.slug]
        if not (date := settings.date):
            continue
        facts = {
            "uid": str(_identity(frame, card.slug)),
            "dtstamp": datetime.datetime.combine(date, datetime.time(), datetime.UTC),
            "dtstart": _start(date, settings.time, zone),
            "dtend": None if settings.time is not None else date + datetime.timedelta(days=1),
            "summary": card.name,
            "description": "\n".join([_summary(card), *(_entry_terms(settings) if card.status == "upcoming" else ())]),
            "location": card.venue,
            "url": frame.address(event_path(card.slug)),
        }
        for each in (facts, *({**facts, **own} for own in _due_rounds(frame, event))):
            whole.add_component(entry := Event())
            for key, fact in each.items():
                if fact:
                    entry.add(key, fact)
    if not whole.subcomponents:  # RFC 5545 wants one component, and subscribers need the address to stay
        always, none = TimezoneStandard(), datetime.timedelta()
        for key, fact in (("dtstart", datetime.datetime(1970, 1, 1)), ("tzoffsetfrom", none), ("tzoffsetto", none)):
            always.add(key, fact)
        whole.add_component(utc := Timezone(tzid="UTC"))
        utc.add_component(always)
    return bytes(whole.to_ical())


def _due_rounds(frame: ClubFrame, event: PublicEvent) -> Iterator[dict[str, object]]:
    """Gives a day in the calendar to each round of a league that has matches to play, and names them there."""
    results = event.results
    for played in results.rounds if results.in_any_order and results.status == "running" else ():
        if not played.over and (due := results.settings.due_date(played.number)):
            matches = (" v ".join(match.table.players) for match in played.matches if not match.over)
            yield {
                "uid": str(_identity(frame, f"{event.slug}/round-{played.number}")),
                "dtstart": due,
                "dtend": due + datetime.timedelta(days=1),
                "summary": f"{results.settings.name}: round {played.number} is due",
                "description": "\n".join(["Still to play:", *matches]),
                "url": frame.address(event_path(event.slug, f"round-{played.number}.html")),
            }


def _zone(name: str) -> ZoneInfo | None:
    """Loads a time zone from the tzdata package, since a system's own rules may be older, or missing."""
    if not name:
        return None
    with files("tzdata.zoneinfo").joinpath(name).open("rb") as file:
        return ZoneInfo.from_file(file, name)


def _start(date: datetime.date, time: datetime.time | None, zone: ZoneInfo | None) -> datetime.date:
    """When an event starts. With no zone, a time is the same hour on every reader's clock, which suits a local club."""
    if time is None:
        return date
    start = datetime.datetime.combine(date, time, zone)
    return start.astimezone(datetime.UTC) if zone else start


def _entry_terms(settings: Settings) -> list[str]:
    return [f"{what}: {text}" for what, text in (("Fee", settings.fee), ("Sign up", settings.sign_up)) if text]
