"""The files of one event: their addresses, and what each template is given."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module

from markupsafe import Markup

from c8site.club.privacy import PublicEvent
from c8site.names import without_double_stops
from c8site.render.brackets import Panel, panels
from c8site.render.decks import DeckList, deck_lists
from c8site.render.event import EventView
from c8site.render.event_card import EventCard, event_path
from c8site.render.frame import Frame, Page, Pages, PageView, qr_code
from c8site.render.prose import to_html
from c8site.render.rounds import ProposalView, RoundView, proposal_view
from c8site.render.standings import Chart, StandingRow, rank_chart
from c8site.render.theme import Theme
from c8site.wording import counted, listed

CARD = "card.png"
FOR_THE_DAY = {
    "projector.html": "Projector",
    "standings.html": "Standings",
    "clock.html": "Clock",
    "pairings.html": "Pairings by name",
    "slips.html": "Match slips",
    "poster.html": "Poster",
    "draft.html": "Draft seating",
}


@dataclass(kw_only=True)
class AnyEventPage(PageView):
    event: EventCard
    view: EventView
    version: str  # an open page fetches itself again when this changes


@dataclass(kw_only=True)
class EventPage(AnyEventPage):
    template = "event.html"
    notes: Markup
    proposal: ProposalView | None
    panels: list[Panel]
    chart: Chart | None
    deck_lists: list[DeckList]


@dataclass(kw_only=True)
class RoundPage(AnyEventPage):
    template = "round.html"
    round: RoundView
    standings: list[StandingRow]


@dataclass(kw_only=True)
class DayPage(AnyEventPage):
    """A screen, or a sheet to print."""

    address: str  # where the QR code leads, if the site's own is known
    qr: Markup
    in_room: bool  # the code leads to this computer, on the room's network


def event_page_makers(frame: Frame, view: EventView) -> Pages:
    """Lists an event's files, each with the function that makes it.

    An address that an event has had stays to its end and after, since some screen may still be showing it.
    """
    pages: dict[str, Callable[[], PageView]] = {
        "index.html": partial(_event_page, frame, view),
        **{f"round-{p.number}.html": partial(_round_page, frame, view, p.number) for p in view.results.rounds},
    }
    sheets = [name for name in FOR_THE_DAY if name != "draft.html" or view.results.settings.decks == "draft"]
    path = partial(event_path, view.event.slug)
    return {
        **{path(name): frame.lazy(path(name), page) for name, page in pages.items()},
        **{path(name): partial(_day_page, frame, view, name) for name in sheets},
        **{path(name): partial(_data, view, name) for name in ("results.json", "standings.csv", "matches.csv")},
        **({path(CARD): partial(_card, frame, view)} if view.results.status == "finished" else {}),
        path("version.json"): lambda: json.dumps({"version": view.version}).encode(),
    }


def all_event_pages(frame: Frame, event: PublicEvent) -> list[Page]:
    """Renders all the files of an event, and keeps nothing of its views."""
    return [
        (path, make()) for path, make in event_page_makers(frame, EventView(event, frame.site.show_next_round)).items()
    ]


def prepare_event_pages(theme: Theme) -> None:
    """Compiles the templates and imports the libraries that a finished event's files need."""
    parts = ("parts/bits.html", "parts/league.html", "parts/standings.html", "parts/chart.html", "day/sheet.html")
    theme.compile(EventPage.template, RoundPage.template, "base.html", *parts, *(f"day/{name}" for name in FOR_THE_DAY))
    for module in ("segno", "c8site.render.results_card"):
        import_module(module)


def _card(frame: Frame, view: EventView) -> bytes:
    from c8site.render.results_card import results_card  # with the fonts, only when one is asked for

    return results_card(frame.card_style, view.event)


def _data(view: EventView, name: str) -> bytes:
    return view.data[name]


def _event_page(frame: Frame, view: EventView) -> EventPage:
    event, results, card = view.event, view.results, view.card
    when = ", ".join(filter(None, (card.long_date, card.time)))
    size = card.places or (counted(card.players, "player") if card.players else "")
    about = ". ".join(filter(None, (card.progress, when, card.format, size)))
    won = f"Won by {listed((who.name for who in card.winners), most=3)}. " if card.winners else ""
    in_order = [] if view.league else results.group_stage
    return EventPage(
        title=card.name,
        description=without_double_stops(f"{won}{about}."),
        image=event_path(event.slug, CARD) if results.status == "finished" else "",
        event=card,
        view=view,
        version=view.version,
        notes=to_html(results.settings.notes, 3),
        proposal=proposal_view(event) if frame.site.show_next_round else None,
        panels=panels(results, event.who),
        chart=rank_chart([view.ranks_after(played.number) for played in in_order if played.over and played.paired]),
        deck_lists=deck_lists(event) if results.status == "finished" else [],
    )


def _round_page(frame: Frame, view: EventView, number: int) -> RoundPage:
    round_ = view.rounds[number - 1]
    return RoundPage(
        title=f"{round_.name}: {view.card.name}",
        event=view.card,
        view=view,
        version=view.version,
        round=round_,
        standings=[] if view.league and not round_.knockout else view.standings_after(number),
    )


def _day_page(frame: Frame, view: EventView, name: str) -> bytes:
    address = frame.address(event_path(view.event.slug))
    address += frame.qr_suffix if address else ""
    page = DayPage(
        title=f"{FOR_THE_DAY[name]}: {view.card.name}",
        event=view.card,
        view=view,
        version=view.version,
        address=address,
        in_room=bool(frame.qr_suffix),
        qr=qr_code(address if name in ("projector.html", "poster.html") else ""),
    )
    return frame.render(event_path(view.event.slug, name), page, f"day/{name}")
