"""The files of one event: their addresses, and what each template is given."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from c8site.render.brackets import Panel, panels
from c8site.render.cards import EventCard, event_path
from c8site.render.chart import Chart, rank_chart
from c8site.render.decks import DeckList, deck_lists
from c8site.render.event import EventView
from c8site.render.frame import Frame, Pages, PageView
from c8site.render.prose import to_html
from c8site.render.qr import qr_code
from c8site.render.rounds import ProposalView, RoundView, proposal_view
from c8site.render.standings import Reasons, Row, reasons
from c8site.render.theme import digest
from c8site.wording import counted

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
    reasons: dict[str, Reasons]
    proposal: ProposalView | None
    panels: list[Panel]
    chart: Chart | None
    deck_lists: list[DeckList]


@dataclass(kw_only=True)
class RoundPage(AnyEventPage):
    template = "round.html"
    round: RoundView
    standings: list[Row]


def event_files(frame: Frame, view: EventView) -> Pages:
    """The event's own page comes first."""
    results, slug = view.results, view.event.slug
    left_out = set() if view.draft else {"draft.html"}
    if results.status == "finished":
        left_out |= {"clock.html", "pairings.html", "slips.html", "poster.html"}
    pages: dict[str, Callable[[], PageView]] = {
        "index.html": partial(_event_page, frame, view),
        **{
            f"round-{played.number}.html": partial(_round_page, frame, view, played.number) for played in results.rounds
        },
    }
    return {
        **{event_path(slug, name): frame.lazy(event_path(slug, name), page) for name, page in pages.items()},
        **{event_path(slug, n): partial(_day_page, frame, view, n) for n in FOR_THE_DAY if n not in left_out},
        **{event_path(slug, n): partial(_data, view, n) for n in ("results.json", "standings.csv", "matches.csv")},
        event_path(slug, "version.json"): lambda: json.dumps({"version": _version(frame, view)}).encode(),
    }


def _data(view: EventView, name: str) -> bytes:
    return view.data[name]


def _version(frame: Frame, view: EventView) -> str:
    card, notes = view.card, view.results.settings.notes
    facts = (card.long_date, card.venue, card.season, notes, *view.format_in_words, str(frame.site.show_next_round))
    return digest(b"".join([*view.data.values(), "\n".join(facts).encode()]))


def _event_page(frame: Frame, view: EventView) -> EventPage:
    event, results, card = view.event, view.results, view.card
    about = ". ".join(filter(None, (card.progress, card.long_date, card.format, counted(card.players, "player"))))
    return EventPage(
        title=card.name,
        description=f"{about}.",
        event=card,
        view=view,
        version=_version(frame, view),
        notes=to_html(results.settings.notes, 3),
        reasons=reasons(event),
        proposal=proposal_view(event) if frame.site.show_next_round else None,
        panels=panels(results.knockout, event.who) if results.knockout else [],
        chart=rank_chart([view.ranks_after(played.number) for played in results.swiss if played.over]),
        deck_lists=deck_lists(event) if results.status == "finished" else [],
    )


def _round_page(frame: Frame, view: EventView, number: int) -> RoundPage:
    return RoundPage(
        title=f"Round {number}: {view.card.name}",
        event=view.card,
        view=view,
        version=_version(frame, view),
        round=view.rounds[number - 1],
        standings=view.standings_after(number),
    )


def _day_page(frame: Frame, view: EventView, name: str) -> bytes:
    address = frame.address(event_path(view.event.slug))
    values = {key: getattr(view, key) for key in ("current", "seats", "rounds", "standings", "steps", "clock")}
    return frame.page(
        event_path(view.event.slug, name),
        f"day/{name}",
        f"{FOR_THE_DAY[name]}: {view.card.name}",
        event=view.card,
        view=view,
        version=_version(frame, view),
        address=address,
        qr=qr_code(address),
        **values,
    )[1]
