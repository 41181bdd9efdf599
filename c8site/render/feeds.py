"""The Atom feed and the calendar. Both go by the events' dates and never by the clock, so builds repeat exactly."""

import datetime
import uuid
from collections.abc import Iterator, Sequence
from types import SimpleNamespace as View

from c8site.render.frame import Frame, Page
from c8site.wording import counted, listed

FEED_LENGTH = 50


def _identity(frame: Frame, name: str) -> uuid.UUID:
    return uuid.uuid5(uuid.NAMESPACE_URL, f"{frame.site.url or frame.site.title}\n{name}")


def _summary(card: View) -> str:
    state = f"Won by {listed(who.name for who in card.winners)}" if card.winners else card.progress
    return f"{state}. {card.format}, {counted(card.players, 'player')}."


def feeds(frame: Frame, cards: Sequence[View]) -> Iterator[Page]:
    from icalendar import Calendar, Event

    dated = [card for card in cards if card.date]
    entries = [
        # A reader shows an entry again when its time moves on, so each stage of an event has an hour of its own.
        View(
            card=card, id=_identity(frame, card.slug).urn, summary=_summary(card), updated=f"{card.date}T{hour}:00:00Z"
        )
        for card in reversed(dated[-FEED_LENGTH:])
        for hour in [{"upcoming": "00", "running": "06", "finished": "12"}[card.status]]
    ]
    updated = max((entry.updated for entry in entries), default="1970-01-01T00:00:00Z")
    yield frame.page("feed.xml", "feed.xml", "", entries=entries, id=_identity(frame, "").urn, updated=updated)

    calendar = Calendar()
    for key, value in (("prodid", "-//c8site//EN"), ("version", "2.0"), ("x-wr-calname", frame.site.title)):
        calendar.add(key, value)
    for card in dated:
        entry = Event()
        facts = {
            "uid": str(_identity(frame, card.slug)),
            "dtstamp": datetime.datetime.combine(card.date, datetime.time(), datetime.UTC),
            "dtstart": card.date,
            "dtend": card.date + datetime.timedelta(days=1),
            "summary": card.name,
            "description": _summary(card),
            "location": card.venue,
            "url": frame.address(f"events/{card.slug}/index.html"),
        }
        for key, fact in facts.items():
            if fact:
                entry.add(key, fact)
        calendar.add_component(entry)
    yield "events.ics", calendar.to_ical()
