"""Pairing a round, and the changes of plan around it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from flask import request, url_for
from flask.typing import ResponseReturnValue

from c8site.editing import actions, pairing
from c8site.editing.session import ChangeResult
from c8site.editing.typed import find_players
from c8site.load import Loaded
from c8site.model import ELIMINATIONS, Event
from c8site.names import sort_key
from c8site.problems import Problem, field_place, refuse
from c8site.rules.schedule import format_of, planned_group_rounds
from c8site.rules.swiss_round import FEWEST_ROUNDS
from c8site.storage import digest
from c8site.web.desk import rounds
from c8site.web.desk.forms import attempt, require_seating_as_shown, seating_stamp, sent_fields
from c8site.web.desk.frame import blueprint, draw_sending_tab, event_heading, memory, render_page, session
from c8site.web.desk.next_step import late_arrivals, next_step, pairing_warnings
from c8site.web.site import current_site

Paired = tuple[Event, Iterable[Problem]]  # an event after a change, with the warnings of any pairing in it


@dataclass(frozen=True, kw_only=True)
class PlanOptions:
    """The changes of plan that an event's state allows."""

    last: int  # the last round that has tables
    seen: str
    names: list[tuple[str, str]]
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
    knockout: bool
    league: bool  # a round robin, before any cut
    meetings: int
    cut_formats: tuple[str, ...] = ELIMINATIONS


def _choices_of_player(event: Event) -> list[tuple[str, str]]:
    """Each player, and the words for them in a list to choose from."""
    where = {}
    for round_ in event.rounds[-1:]:
        where = {bye.player: "bye" for bye in round_.byes}
        for number, table in zip(round_.table_numbers, round_.tables, strict=True):
            where |= dict.fromkeys(table.players, f"table {number}")
    names = sorted((player.name for player in event.players), key=sort_key)
    return [(name, f"{name} ({where[name]})" if name in where else name) for name in names]


@blueprint.get("/events/<slug>/pairing")
def plan(slug: str) -> str:
    head, loaded = event_heading(slug), current_site().event(slug)
    if (event := loaded.event) is None:
        return rounds.round(slug)
    last, planned, played = pairing.last_paired_round(event), planned_group_rounds(event), rounds.rounds_of(loaded)
    untouched = pairing.may_pair_again(event)
    planned = planned if last <= planned else 0
    league = bool(planned) and format_of(event).any_order
    over = all(each.over for each in (played if league else played[-1:]))
    bye_round = last if untouched else last + 1 if over else 0
    view = PlanOptions(
        last=last,
        seen=seating_stamp(event),
        names=_choices_of_player(event),
        playing=not over,
        untouched=untouched,
        unseated=late.names if (late := late_arrivals(loaded)) and late.may_seat else [],
        bye_round=bye_round if bye_round <= planned and not (league or event.settings.finished) else 0,
        planned=planned,
        may_cut=bool(planned) and last >= FEWEST_ROUNDS and (over or league),
        cut=event.settings.top_cut or 4,
        cut_format=event.settings.cut_format,
        draft=event.settings.decks == "draft" and not last,
        finished=bool(loaded.results and loaded.results.status == "finished"),
        ended_early=event.settings.finished,
        knockout=bool(played) and played[-1].terms.knockout,
        league=league,
        meetings=event.settings.meetings,
    )
    return render_page("pairing", event=head, plan=view, next=next_step(loaded))


def change_pairing(slug: str, make: Callable[[Loaded], Paired]) -> ChangeResult:
    """Makes a change, and keeps its warnings for the round's screen until the file changes again."""
    warnings: list[Problem] = []

    def event_of(loaded: Loaded) -> Event:
        event, problems = make(loaded)
        warnings.extend(pairing_warnings(loaded, problems))
        return event

    done = session(slug).change(event_of)
    if not done.description:  # then nobody has lost a bye
        warnings = [problem for problem in warnings if problem.code != "bye-redrawn"]
    if warnings:
        memory().warnings[slug, digest(done.loaded.data)] = warnings
    return done


def _attempt_change(slug: str, make: Callable[[Loaded], Paired], note: str | None = None) -> ResponseReturnValue:
    """Makes a change and goes to the round's screen, which shows `note` if nothing changed."""

    def change() -> str:
        return url_for("desk.round", slug=slug, note=None if change_pairing(slug, make).description else note)

    return attempt(change, lambda: plan(slug) if "plan" in request.args else draw_sending_tab(slug))


@blueprint.post("/events/<slug>/pair")
def pair(slug: str) -> ResponseReturnValue:
    """Pairs a round, with the settings that were asked about, in one step that one undo takes back."""
    number, typed = request.form.get("round", 0, type=int), sent_fields(["rounds", "top cut", "cut format", "finished"])

    def make(loaded: Loaded) -> Paired:
        event = loaded.require_event()
        is_league = format_of(event).any_order and bool(event.rounds)
        if pairing.last_paired_round(event) == number or (
            is_league and number == 1
        ):  # a double tap, or a helper was quicker
            return event, ()
        if pairing.last_paired_round(event) != number - 1:
            raise refuse(field_place("round"), "stale", f"round {number} is no longer the one that is due. Look again.")
        due = pairing.due_pairing(loaded, "cut" if is_league and "top cut" in typed else "next", typed)
        return due.event, due.problems if "plan" in request.args else ()  # the usual button had its warnings above it

    return _attempt_change(slug, make)


@blueprint.post("/events/<slug>/pair-again")
def pair_again(slug: str) -> ResponseReturnValue:
    def make(loaded: Loaded) -> Paired:
        require_seating_as_shown(loaded.require_event())
        due = pairing.due_pairing(loaded, "redo")
        return due.event, due.problems

    return _attempt_change(slug, make, "same")


@blueprint.post("/events/<slug>/seat-late")
def seat_late(slug: str) -> ResponseReturnValue:
    def make(loaded: Loaded) -> Paired:
        if not late_arrivals(loaded):  # a double tap
            return loaded.require_event(), ()
        due = pairing.due_pairing(loaded, "rest")
        return due.event, due.problems

    return _attempt_change(slug, make)


@blueprint.post("/events/<slug>/meet-again")
def meet_again(slug: str) -> ResponseReturnValue:
    """Adds a round robin's second half."""

    def make(loaded: Loaded) -> Paired:
        if loaded.require_event().settings.meetings > 1:  # a double tap
            return loaded.require_event(), ()
        due = pairing.due_pairing(loaded, "rest", {"meetings": "2"})
        return due.event, due.problems

    return _attempt_change(slug, make)


@blueprint.post("/events/<slug>/swap")
def swap(slug: str) -> ResponseReturnValue:
    def make(loaded: Loaded) -> Paired:
        event = require_seating_as_shown(loaded.require_event())
        one, other = (find_players(event, [request.form.get(key, "")], key)[0].name for key in ("one", "other"))
        if one == other:
            raise refuse(field_place("other"), "bad-name", "this is the same player. Choose another.")
        return pairing.swap_players(event, one, other), ()

    return _attempt_change(slug, make)


@blueprint.post("/events/<slug>/bye")
def bye(slug: str) -> ResponseReturnValue:
    def make(loaded: Loaded) -> Paired:
        require_seating_as_shown(loaded.require_event())
        return pairing.with_bye(loaded, request.form.get("name", ""))

    return _attempt_change(slug, make)


@blueprint.post("/events/<slug>/seat-draft")
def seat_draft(slug: str) -> ResponseReturnValue:
    return _attempt_change(slug, lambda now: (actions.seat_draft(now.require_event()), ()))


@blueprint.post("/events/<slug>/length")
def length(slug: str) -> ResponseReturnValue:
    """Adds a round, ends the event, or opens it again."""
    typed = sent_fields(["rounds", "finished"])

    def make(loaded: Loaded) -> Paired:
        event = loaded.require_event()
        is_ending = typed.get("finished") and not event.settings.finished
        return actions.change_settings(pairing.without_unplayed_round(loaded) if is_ending else event, typed), ()

    return _attempt_change(slug, make)
