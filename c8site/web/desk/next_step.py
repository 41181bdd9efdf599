"""The bar at the foot of the screen, which offers the next round and shows what to settle before pairing it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from flask import current_app, request

from c8site.editing import pairing
from c8site.editing.session import Change
from c8site.editing.typed import field
from c8site.load import Loaded
from c8site.model import Event
from c8site.problems import Problem, Refused, refuse
from c8site.rules.match import looks_half_typed
from c8site.rules.round_names import round_name
from c8site.rules.schedule import group_rounds, terms_of
from c8site.storage import digest
from c8site.validate.pairing import check_late
from c8site.web.desk.frame import session
from c8site.wording import counted, listed

OUTDATED_PAIRING = ("other-cut", "off-bracket")  # the codes that a correction to an earlier round can bring


@dataclass(frozen=True, kw_only=True)
class NextStep:
    """The round that can be paired now, or why it can't."""

    number: int
    label: str  # of the button; empty while the round can't be paired
    problems: list[Problem]  # warnings, or else why not
    ready: str = ""
    is_held: bool = False  # until the organizer has answered a request to drop, or about lost results
    rounds: int = 0  # to ask about, before round 1 of a Swiss event
    unseated_draft: bool = False


@dataclass(frozen=True, kw_only=True)
class LateArrivals:
    """The players who have no table in the round that is being played."""

    names: list[str]
    may_seat: bool
    problems: list[Problem]
    in_league: bool = False
    redraw: str = ""  # the stamp of a knock-out's first round, which must be paired again to take them


def numbered_title(loaded: Loaded, number: int) -> str:
    event = loaded.require_event()
    if not terms_of(event, number).knockout:
        return f"Round {number} of {group_rounds(event)}"
    name = round_name(loaded.results, number) if loaded.results else ""
    return f"Round {number}: {name}" if name else f"Round {number}"


def last_paired(event: Event) -> int:
    return max((round_.number for round_ in event.rounds if round_.tables), default=0)


def _seated(due: pairing.DuePairing) -> set[str]:
    return {name for round_ in due.event.rounds[due.proposal.round.number - 1 :] for name in round_.players}


def _ready(due: pairing.DuePairing, starts_cut: bool) -> str:
    results, number = due.results, due.proposal.round.number
    if number == 1:
        rounds = f" in {counted(len(due.event.rounds), 'round')}" if due.proposal.later else ""
        return f"{counted(len(_seated(due)), 'player')} will play{rounds}."
    if starts_cut and results.cut:
        return f"Every result is in. {listed(results.cut.seeds, most=7)} go through."
    name = round_name(results, number)
    return f"Every result is in. Next: the {name.lower()}." if name else "Every result is in."


def next_step(loaded: Loaded) -> NextStep | None:
    """Works out what the bar at the foot offers: nothing while tables play, after the end, or with errors."""
    results = loaded.results
    if results is None or results.status == "finished" or (results.playing and results.rounds[-1].matches):
        return None
    if results.in_any_order and results.unseated:  # which `late_arrivals` offers to mend
        return None
    try:
        due = pairing.due(loaded, anyway=True)
    except Refused as refused:
        return NextStep(number=results.next_number, label="", problems=list(refused.problems))
    number, settings = due.proposal.round.number, results.settings
    starts_cut = due.proposal.terms.knockout and bool(results.group_stage) and not results.knockout_rounds
    playing = (results.players[name] for name in _seated(due))
    return NextStep(
        number=number,
        label="Start the top cut"
        if starts_cut
        else "Draw the schedule"
        if due.proposal.later
        else f"Pair round {number}",
        ready="First drop or keep whoever asks." if due.unanswered else _ready(due, starts_cut),
        is_held=bool(due.unanswered),
        problems=pairing_warnings(loaded, due.problems),
        rounds=results.group_rounds if number == 1 and not results.format.any_order else 0,
        unseated_draft=number == 1 and settings.decks == "draft" and not all(player.pod for player in playing),
    )


def late_arrivals(loaded: Loaded) -> LateArrivals | None:
    """Finds the players who are in the round being played, but have no table in it."""
    results = loaded.results
    if not (results and (results.playing or results.in_any_order)):
        return None
    if len(results.rounds) == 1 and results.knockout_rounds and pairing.may_pair_again(results.event):
        seated = set(results.rounds[0].round.players)
        names = [name for name, player in results.players.items() if player.is_in(1) and name not in seated]
        return (
            LateArrivals(names=names, may_seat=False, problems=[], redraw=seating_stamp(results.event))
            if names
            else None
        )
    if not results.unseated:
        return None
    return LateArrivals(
        names=list(results.unseated),
        may_seat=results.late_round is not None,
        problems=check_late(results),
        in_league=results.in_any_order,
    )


Paired = tuple[Event, Iterable[Problem]]


def _kept() -> dict[str, tuple[bytes, list[Problem]]]:
    kept: dict[str, tuple[bytes, list[Problem]]] = current_app.extensions.setdefault("c8site.warnings", {})
    return kept


def change_pairing(slug: str, make: Callable[[Loaded], Paired]) -> Change:
    """Makes a change, and keeps its warnings for the round's screen until the file changes again."""
    warnings: list[Problem] = []

    def event_of(loaded: Loaded) -> Event:
        event, problems = make(loaded)
        warnings.extend(pairing_warnings(loaded, problems))
        return event

    done = session(slug).change(event_of)
    if not done.said:  # then nobody has lost a bye
        warnings = [problem for problem in warnings if problem.code != "bye-redrawn"]
    if warnings:
        _kept()[slug] = done.loaded.data, warnings
    return done


def kept_warnings(slug: str, loaded: Loaded) -> list[Problem]:
    data, problems = _kept().get(slug, (b"", []))
    return problems if data == loaded.data else []


def pairing_warnings(loaded: Loaded, problems: Iterable[Problem]) -> list[Problem]:
    """The warnings to show with a pairing. The file's other problems have their own page."""
    # One game each is what the Draw button records, so it is no half-typed score.
    rounds = loaded.results.rounds[-2:] if loaded.results else ()
    drawn = {m.table.place for r in rounds for m in r.matches if looks_half_typed(m, r.terms) and not m.winner}
    known = {problem for problem in loaded.problems if problem.code not in ("cut-tie", *OUTDATED_PAIRING)}
    return [p for p in problems if p not in known and not (p.code == "half-typed" and p.place in drawn)]


def seating_stamp(event: Event) -> str:
    """A digest of who sits where in the last round, by which a form says which pairing it showed."""
    return digest(repr([(round_.number, round_.players) for round_ in event.rounds[-1:]]).encode())


def require_seating_as_shown(event: Event) -> Event:
    """Refuses a form that was drawn from another pairing than the event now has."""
    if request.form.get("seen", "") != seating_stamp(event):
        raise refuse(field("seen"), "stale", "the pairing has changed since this was shown. Look at it again.")
    return event
