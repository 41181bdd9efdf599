"""Every file of a site, each made when it is asked for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from types import ModuleType
from urllib.parse import urlsplit

from markupsafe import Markup

from c8site.club.load import Club
from c8site.club.seasons import Season, seasons
from c8site.render.event import EventView
from c8site.render.event_pages import FOR_THE_DAY, all_event_pages, event_page_makers
from c8site.render.feeds import calendar, feed
from c8site.render.frame import ClubFrame, Page, Pages, PageView
from c8site.render.home import home_files
from c8site.render.players import PlayerPages
from c8site.render.prose import split_title, to_html
from c8site.render.ratings import RatingPages
from c8site.render.seasons import season_files
from c8site.render.theme import Theme
from c8site.rules import decks
from c8site.rules.round_robin import RoundRobin
from c8site.rules.standings import Step
from c8site.rules.swiss_round import Swiss


class Site:
    """The public site of a club as it was loaded. After a change, make another: that costs next to nothing."""

    def __init__(self, club: Club, theme: Theme, url: str = "") -> None:
        """Makes the site of a club. `url` is where it will be seen, if that is not what its settings say."""
        self.club, self.frame = club, ClubFrame(club, theme, url)
        self._events = {event.slug: event for event in club.events}
        self._views: dict[str, EventView] = {}

    def choose_round(self, slug: str, number: int) -> None:
        """Shows a round robin as it is once the organizer has gone on to this round."""
        if event := self._events.get(slug):
            self._events[slug] = event._replace(results=event.results.from_round(number))

    def event(self, slug: str) -> EventView | None:
        if slug in self._events and slug not in self._views:
            self._views[slug] = EventView(self._events[slug], self.frame.site.show_next_round)
        return self._views.get(slug)

    def page(self, path: str) -> bytes | None:
        """The file at a path such as `events/friday/index.html`, if there is one."""
        top, _, rest = path.partition("/")
        if top == "events":
            view = self.event(rest.partition("/")[0])
            make = event_page_makers(self.frame, view).get(path) if view else None
        elif path == "sitemap.xml" and self.frame.site.url:
            return self._sitemap()
        else:
            make = self._front.get(path) or self._club.get(path)
        return make() if make else None

    def pages(self) -> Iterator[Page]:
        """Renders every file of the site."""
        yield from self.club_pages()
        for slug in self._events:
            yield from self.event_pages(slug)

    def club_pages(self) -> Iterator[Page]:
        """Renders the files that belong to no one event."""
        yield from ((path, make()) for path, make in {**self._front, **self._club}.items())
        if self.frame.site.url:  # a sitemap has no relative addresses
            yield "sitemap.xml", self._sitemap()

    def event_pages(self, slug: str) -> list[Page]:
        """Renders all the files of one event."""
        return all_event_pages(self.frame, self._events[slug])

    @cached_property
    def _club(self) -> Pages:
        return _across_events(self.frame, self._seasons)

    @cached_property
    def _seasons(self) -> list[Season]:
        return seasons(self.club.events, self.club.settings.seasons)

    @cached_property
    def _front(self) -> Pages:
        frame, club = self.frame, self.club
        views: dict[str, Callable[[], PageView]] = {
            "rules/index.html": lambda: RulesPage(title="Rules", description="How events are run and ranked."),
            "404.html": lambda: MissingPage(title="Page not found", root=urlsplit(frame.site.url).path),
            **{f"pages/{name}.html": partial(_own_page, name, text) for name, text in club.pages.items()},
        }
        return {
            **{path: partial(bytes, content) for path, content in frame.theme.assets.items()},
            **{path: source.read_bytes for path, source in club.files.items()},
            **{path: frame.lazy(path, view) for path, view in views.items()},
            **home_files(frame, self._seasons),
            ".nojekyll": bytes,
        }

    def _sitemap(self) -> bytes:
        event_paths = (path for event in self.club.events for path in event_page_makers(self.frame, EventView(event)))
        unlisted = ("404.html", *(f"/{name}" for name in FOR_THE_DAY))
        paths = (*event_paths, *self._front, *self._club)
        listed = sorted(path for path in paths if path.endswith(".html") and not path.endswith(unlisted))
        return self.frame.render("sitemap.xml", Sitemap(addresses=list(map(self.frame.address, listed))))


@dataclass(kw_only=True)
class RulesPage(PageView):
    template = "rules.html"
    steps: tuple[Step, ...] = Swiss.ladder
    round_robin_steps: tuple[Step, ...] = RoundRobin.ladder
    decks: ModuleType = decks


@dataclass(kw_only=True)
class MissingPage(PageView):
    template = "404.html"
    root: str  # it is served at any depth, so its links start from the host's top


@dataclass(kw_only=True)
class OwnPage(PageView):
    template = "page.html"
    body: Markup


@dataclass(kw_only=True)
class Sitemap(PageView):
    template = "sitemap.xml"
    addresses: list[str]


def _own_page(name: str, text: str) -> OwnPage:
    title, body = split_title(text, name)
    return OwnPage(title=title, body=to_html(body, 2))


def _across_events(frame: ClubFrame, its_seasons: list[Season]) -> Pages:
    """The files that look across all events. A server makes them only once it has read every event."""
    club = frame.club
    ratings = RatingPages(frame) if club.settings.ratings else None
    return {
        "feed.xml": frame.lazy("feed.xml", partial(feed, frame)),
        "events.ics": partial(calendar, frame),
        **PlayerPages(frame, its_seasons, ratings).files(),
        **season_files(frame, its_seasons),
        **(ratings.files() if ratings else {}),
    }
