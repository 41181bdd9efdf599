"""The bar at the foot of the screen, which offers the next round and shows what to settle before pairing it."""

from collections.abc import Iterable
from dataclasses import dataclass

from c8site.editing import pairing
from c8site.load import Loaded
from c8site.problems import Problem, Refused
from c8site.rules.match import looks_half_typed
from c8site.rules.round_names import round_name
from c8site.validate.pairing import check_late_arrivals
from c8site.web.desk.forms import seating_stamp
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


def _seated(due: pairing.DuePairing) -> set[str]:
    return {name for round_ in due.event.rounds[due.proposal.round.number - 1 :] for name in round_.players}


def _ready(due: pairing.DuePairing, starts_cut: bool) -> str:
    """The sentence beside the button that pairs."""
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
        due = pairing.due_pairing(loaded, anyway=True)
    except Refused as refused:
        return NextStep(number=results.next_number, label="", problems=list(refused.problems))
    number, settings = due.proposal.round.number, results.settings
    starts_cut = due.proposal.terms.knockout and bool(results.group_stage) and not results.knockout_rounds
    label = "Draw the schedule" if due.proposal.later else f"Pair round {number}"
    playing = (results.players[name] for name in _seated(due))
    return NextStep(
        number=number,
        label="Start the top cut" if starts_cut else label,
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
        redraw = seating_stamp(results.event)
        return LateArrivals(names=names, may_seat=False, problems=[], redraw=redraw) if names else None
    if not results.unseated:
        return None
    return LateArrivals(
        names=list(results.unseated),
        may_seat=results.late_round is not None,
        problems=check_late_arrivals(results),
        in_league=results.in_any_order,
    )


def pairing_warnings(loaded: Loaded, problems: Iterable[Problem]) -> list[Problem]:
    """The warnings to show with a pairing. The file's other problems have their own page."""
    # One game each is what the Draw button records, so it is no half-typed score.
    rounds = loaded.results.rounds[-2:] if loaded.results else ()
    drawn = {m.table.place for r in rounds for m in r.matches if looks_half_typed(m, r.terms) and not m.winner}
    known = {problem for problem in loaded.problems if problem.code not in ("cut-tie", *OUTDATED_PAIRING)}
    return [p for p in problems if p not in known and not (p.code == "half-typed" and p.place in drawn)]
