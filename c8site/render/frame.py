"""What every page shares: the site's name, its menu, and the way back to its top."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import ClassVar, NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from c8site import __version__
from c8site.club.folder import files_in
from c8site.club.load import Club
from c8site.club.own_files import PublicFile
from c8site.render.event_card import EventCard, event_card
from c8site.render.prose import split_title
from c8site.render.theme import Accent, Theme, accent_shades
from c8site.storage import Stamp, file_stamp

Page = tuple[str, bytes]  # its path in the site, and its content
Pages = Mapping[str, Callable[[], bytes]]  # by their paths: the files of one part of the site, made when called


@dataclass(kw_only=True)
class PageView:
    """What one template is given: each field of a subclass is a variable there."""

    template: ClassVar[str]
    title: str = ""
    description: str = ""
    image: str = ""  # a picture in the site for link previews, instead of the logo


@dataclass(frozen=True, kw_only=True)
class SiteFacts:
    """The facts of the site that every template has as `site`."""

    title: str
    description: str
    url: str
    logo: str
    accent: Accent | None
    menu: list[tuple[str, str]]
    show_next_round: bool
    version: str


@dataclass(kw_only=True)
class PageFacts:
    """The facts of one page that its template has as `page`."""

    title: str
    description: str
    path: str
    url: str
    image: str


class CardStyle(NamedTuple):
    """What all the results cards of a site share. The stamps change when the logo's or a font's file does."""

    title: str
    accent: str
    logo: PublicFile | None
    fonts: tuple[Path, ...]
    stamps: tuple[Stamp, ...]


@dataclass
class Frame:
    """Renders a page inside the site's header and footer. It is all that one event's pages need of their site."""

    site: SiteFacts
    theme: Theme
    card_style: CardStyle
    qr_suffix: str = ""  # what a QR code adds to an event's address, which under `serve` is the player's own page

    def address(self, path: str) -> str:
        """The full address of a page, or nothing if the site's own is not known."""
        return f"{self.site.url}{quote(path.removesuffix('index.html'))}" if self.site.url else ""

    def render(self, path: str, view: PageView, template: str = "") -> bytes:
        """Renders a view as the page at this path. `template` is for a view that serves several."""
        page = PageFacts(
            title=view.title,
            description=view.description or self.site.description,
            path=quote(path),
            url=self.address(path),
            image=quote(view.image),
        )
        values = {"root": "../" * path.count("/"), **vars(view)}
        return self.theme.render(template or view.template, site=self.site, page=page, **values)

    def lazy(self, path: str, view: Callable[[], PageView]) -> Callable[[], bytes]:
        """Gives a function that renders the page at this path when it is called."""
        return lambda: self.render(path, view())


class ClubFrame(Frame):
    """A frame that also holds the whole club, for the pages that look across events."""

    def __init__(self, club: Club, theme: Theme, url: str = "") -> None:
        settings, self.club = club.settings, club
        site = SiteFacts(
            title=settings.title,
            description=settings.description,
            url=url or settings.url,
            logo=next((path for path in club.files if path.startswith("assets/logo.")), ""),
            accent=accent_shades(settings.accent),
            menu=_menu(club),
            show_next_round=settings.show_next_round,
            version=__version__,
        )
        super().__init__(site, theme, _card_style(club, club.files.get(site.logo)))

    @cached_property
    def cards(self) -> dict[str, EventCard]:
        """The summary of every event, by slug, oldest first."""
        return {event.slug: event_card(event) for event in self.club.events}


def _card_style(club: Club, logo: PublicFile | None) -> CardStyle:
    folder = club.root / "templates" / "fonts"
    fonts = tuple(path for path in files_in(folder) if path.suffix.lower() in (".ttf", ".otf", ".ttc"))
    stamps = tuple(map(file_stamp, (*fonts, *([logo.path] if logo else []))))
    return CardStyle(club.settings.title, club.settings.accent, logo, fonts, stamps)


def _menu(club: Club) -> list[tuple[str, str]]:
    menu = [("Events", "index.html"), ("Players", "players/index.html")]
    if any(event.results.settings.season for event in club.events):
        menu.append(("Seasons", "seasons/index.html"))
    if club.settings.ratings:
        menu.append(("Ratings", "ratings/index.html"))
    menu.append(("Rules", "rules/index.html"))
    return menu + [
        (split_title(text, n)[0], quote(f"pages/{n}.html")) for n, text in club.pages.items() if "/" not in n
    ]


@lru_cache(maxsize=1024)
def qr_code(address: str) -> Markup:
    """A QR code for an address, as SVG. With no address it is empty."""
    if not address:
        return Markup()
    import segno

    # A fixed mask skips the search for the best one, which takes most of the time.
    code = segno.make(address, error="m", micro=False, mask=2)
    svg = code.svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr", lineclass=None)
    return Markup(svg.replace("<svg ", '<svg role="img" aria-label="QR code for this event\'s page" ', 1))
