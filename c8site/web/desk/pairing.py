"""Pairing a round, and the changes of plan around it."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import request, url_for
from flask.typing import ResponseReturnValue

from c8site.editing import actions, pairing
from c8site.editing.typed import field, find_players
from c8site.load import Loaded, evaluate
from c8site.model import ELIMINATIONS, Event
from c8site.names import sort_key
from c8site.problems import Problems, refuse
from c8site.rules.schedule import FEWEST_ROUNDS, swiss_rounds
from c8site.web.context import current_site
from c8site.web.desk import rounds
from c8site.web.desk.fields import sent
from c8site.web.desk.frame import blueprint, draw_sending_tab, heading, page, session
from c8site.web.desk.next_step import late_arrivals
from c8site.web.desk.refusals import attempt
from c8site.web.desk.tables import seating_stamp


@dataclass(frozen=True, kw_only=True)
class Plan:
    """Which changes of plan make sense now."""

    last: int  # the last round that has tables
    seen: str
    names: list[str]
    playing: bool
    untouched: bool  # it has no results yet
    unseated: list[str]
    bye_round: int  # 0 where no bye can be chosen
    planned: int  # Swiss rounds; 0 once a knock-out is under way
    may_cut: bool
    cut: int
    cut_format: str
    draft: bool
    finished: bool
    ended_early: bool
    cut_formats: tuple[str, ...] = ELIMINATIONS


def _last_paired(event: Event) -> int:
    return max((round_.number for round_ in event.rounds if round_.tables), default=0)


@blueprint.get("/events/<slug>/pairing")
def plan(slug: str) -> str:
    head, loaded = heading(slug), current_site().event(slug)
    if (event := loaded.event) is None:
        return rounds.round(slug)
    last, planned, played = _last_paired(event), swiss_rounds(event), rounds.rounds_of(loaded)
    untouched = bool(last) and not any(t.has_outcome for r in event.rounds if r.number >= last for t in r.tables)
    over = not played or played[-1].over
    planned = planned if last <= planned else 0
    bye_round = last if untouched else last + 1 if over else 0
    view = Plan(
        last=last,
        seen=seating_stamp(event.rounds[-1]) if event.rounds else "",
        names=sorted((player.name for player in event.players), key=sort_key),
        playing=not over,
        untouched=untouched,
        unseated=late.names if (late := late_arrivals(loaded)) and late.may_seat else [],
        bye_round=bye_round if bye_round <= planned and not event.settings.finished else 0,
        planned=planned,
        may_cut=bool(planned) and last >= FEWEST_ROUNDS and over,
        cut=event.settings.top_cut or 4,
        cut_format=event.settings.cut_format,
        draft=event.settings.decks == "draft" and not last,
        finished=bool(loaded.results and loaded.results.status == "finished"),
        ended_early=event.settings.finished,
    )
    return page("pairing", event=head, plan=view)


def _change(slug: str, make: Callable[[Loaded], Event], note: str | None = None) -> ResponseReturnValue:
    """`note` is for when that changes nothing."""

    def change() -> str:
        return url_for("desk.round", slug=slug, note=None if session(slug).change(make).said else note)

    return attempt(change, lambda: plan(slug) if "plan" in request.args else draw_sending_tab(slug), "")


def _require_seating(event: Event) -> Event:
    if request.form.get("seen", "") != (seating_stamp(event.rounds[-1]) if event.rounds else ""):
        raise refuse(field("seen"), "changed", "the pairing has changed since this was shown. Look at it again.")
    return event


@blueprint.post("/events/<slug>/pair")
def pair(slug: str) -> ResponseReturnValue:
    """With the settings that were asked about, in one step that one undo takes back."""
    number, typed = request.form.get("round", 0, type=int), sent(["rounds", "top cut", "cut format", "finished"])

    def make(loaded: Loaded) -> Event:
        event = loaded.require_event()
        if _last_paired(event) == number:  # a double tap, or a helper was quicker
            return event
        if _last_paired(event) != number - 1:
            raise refuse(field("round"), "changed", f"round {number} is no longer the one that is due. Look again.")
        if typed:
            loaded = evaluate(loaded.path, actions.change_settings(event, typed), Problems(loaded.problems))
        return pairing.due(loaded).event

    return _change(slug, make)


@blueprint.post("/events/<slug>/pair-again")
def pair_again(slug: str) -> ResponseReturnValue:
    def make(loaded: Loaded) -> Event:
        _require_seating(loaded.require_event())
        return pairing.due(loaded, "redo").event

    return _change(slug, make, "same")


@blueprint.post("/events/<slug>/seat-late")
def seat_late(slug: str) -> ResponseReturnValue:
    return _change(slug, lambda now: pairing.due(now, "rest").event if late_arrivals(now) else now.require_event())


@blueprint.post("/events/<slug>/swap")
def swap(slug: str) -> ResponseReturnValue:
    def make(loaded: Loaded) -> Event:
        event = _require_seating(loaded.require_event())
        one, other = (find_players(event, [request.form.get(key, "")], key)[0].name for key in ("one", "other"))
        if one == other:
            raise refuse(field("other"), "bad-name", "this is the same player. Choose another.")
        return pairing.swap_players(event, one, other)

    return _change(slug, make)


@blueprint.post("/events/<slug>/bye")
def bye(slug: str) -> ResponseReturnValue:
    def make(loaded: Loaded) -> Event:
        _require_seating(loaded.require_event())
        return pairing.give_bye(loaded, request.form.get("name", ""))

    return _change(slug, make)


@blueprint.post("/events/<slug>/seat-draft")
def seat_draft(slug: str) -> ResponseReturnValue:
    return _change(slug, lambda now: actions.seat_draft(now.require_event()))


@blueprint.post("/events/<slug>/length")
def length(slug: str) -> ResponseReturnValue:
    """Adds a round, ends the event, or opens it again."""
    return _change(slug, lambda now: actions.change_settings(now.require_event(), sent(["rounds", "finished"])))
