"""Every file of a site."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from urllib.parse import urlsplit

from c8site.club.load import Club, Published
from c8site.render.event import event_pages
from c8site.render.feeds import feeds
from c8site.render.frame import Frame, Page, event_card
from c8site.render.players import people_pages
from c8site.render.prose import split_title, to_html
from c8site.rules import decks
from c8site.rules.standings import STEPS

_UNLISTED = (
    "404.html",
    "/projector.html",
    "/clock.html",
    "/slips.html",
    "/pairings.html",
    "/standings.html",
    "/poster.html",
    "/draft.html",
)


def site_pages(frame: Frame, club: Club, events: Iterable[Published]) -> Iterator[Page]:
    """`events` are the club's, perhaps by way of a progress bar."""
    paths = []
    for event in events:
        for page in event_pages(frame, event):
            paths.append(page[0])
            yield page
    yield from shared_pages(frame, club, paths)


def shared_pages(frame: Frame, club: Club, event_paths: list[str]) -> Iterator[Page]:
    """All that is not one event's own."""
    paths = list(event_paths)
    for page in _shared(frame, club):
        paths.append(page[0])
        yield page
    if frame.site.url:  # a sitemap has no relative addresses
        listed = sorted(path for path in paths if path.endswith(".html") and not path.endswith(_UNLISTED))
        yield frame.page("sitemap.xml", "sitemap.xml", "", addresses=map(frame.address, listed))


def _shared(frame: Frame, club: Club) -> Iterator[Page]:
    yield from frame.theme.assets.items()
    yield from ((path, source.read_bytes()) for path, source in club.files.items())
    cards = {event.slug: event_card(event) for event in club.events}
    running, upcoming, past = (
        [c for c in cards.values() if c.status == s] for s in ("running", "upcoming", "finished")
    )
    years = [(year, list(its)) for year, its in groupby(reversed(past), lambda card: card.date and card.date.year)]
    upcoming.sort(key=lambda card: not card.date)
    yield frame.page("index.html", "home.html", "", running=running[::-1], upcoming=upcoming, years=years)
    yield frame.page(
        "rules/index.html", "rules.html", "Rules", "How events are run and ranked.", steps=STEPS, decks=decks
    )
    # It is served at any depth, so its links start from the host's top.
    yield frame.page("404.html", "404.html", "Page not found", root=urlsplit(frame.site.url).path)
    for name, text in club.pages.items():
        title, body = split_title(text, name)
        yield frame.page(f"pages/{name}.html", "page.html", title, body=to_html(body, 2))
    yield from feeds(frame, list(cards.values()))
    yield from people_pages(frame, club, cards)
    yield ".nojekyll", b""
