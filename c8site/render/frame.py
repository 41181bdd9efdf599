"""What every page shares: the site's name, its menu, and the way back to its top."""

from functools import lru_cache
from types import SimpleNamespace as View
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from c8site import __version__
from c8site.club.load import Club, Published
from c8site.club.people import slug
from c8site.render import colors, sentences
from c8site.render.prose import split_title
from c8site.render.theme import Theme

Page = tuple[str, bytes]  # its path in the site, and its content


class Frame:
    def __init__(self, club: Club, theme: Theme, url: str = "") -> None:
        """`url` is where the site will be seen, if that is not what its settings say."""
        settings, self.theme = club.settings, theme
        menu = [("Events", "index.html"), ("Players", "players/index.html")]
        menu += [("Seasons", "seasons/index.html")] * any(event.results.settings.season for event in club.events)
        menu += [("Rules", "rules/index.html")]
        menu += [(split_title(text, n)[0], quote(f"pages/{n}.html")) for n, text in club.pages.items() if "/" not in n]
        self.site = View(
            title=settings.title,
            description=settings.description,
            url=url or settings.url,
            logo=next((path for path in club.files if path.startswith("assets/logo.")), ""),
            accent=[colors.readable(settings.accent, page) for page in (colors.LIGHT_PAGE, colors.DARK_PAGE)]
            if settings.accent
            else None,
            menu=menu,
            show_next_round=settings.show_next_round,
            version=__version__,
        )

    def address(self, path: str) -> str:
        """Empty if the site's own is not known."""
        return f"{self.site.url}{quote(path.removesuffix('index.html'))}" if self.site.url else ""

    def page(self, path: str, template: str, title: str, description: str = "", **values: Any) -> Page:
        page = View(
            title=title, description=description or self.site.description, path=quote(path), url=self.address(path)
        )
        values = {"root": "../" * path.count("/"), **values}
        return path, self.theme.render(template, site=self.site, page=page, **values)


def event_card(event: Published) -> View:
    """An event in a line or two. It is also the `event` that overrides of the event's page may rely on."""
    results, settings = event.results, event.results.settings
    first = [event.who[row.player] for row in results.standings if row.rank == 1] if results.rounds else []
    return View(
        name=settings.name,
        slug=event.slug,
        date=settings.date,
        venue=settings.venue,
        season=settings.season,
        status=results.status,
        href=quote(f"events/{event.slug}/index.html"),
        season_href=f"seasons/{slug(settings.season)}/index.html",
        long_date=sentences.long_date(settings.date),
        short_date=sentences.short_date(settings.date),
        format=sentences.short_format(results),
        progress=sentences.progress(results),
        players=len(results.players),
        winners=first if results.status == "finished" else [],
    )


@lru_cache(maxsize=1024)
def qr_code(address: str) -> Markup:
    if not address:
        return Markup()
    import segno

    # A fixed mask skips the search for the best one, which takes most of the time.
    code = segno.make(address, error="m", micro=False, mask=2)
    svg = code.svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr", lineclass=None)
    return Markup(svg.replace("<svg ", '<svg role="img" aria-label="QR code for this event\'s page" ', 1))
