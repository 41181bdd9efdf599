"""The round's screen: its tables, the clock and the phones' reports, or a round robin's grid in their place."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import NamedTuple

from flask import request, url_for

from c8site.editing.pairing import last_paired_round, may_pair_again
from c8site.load import Loaded
from c8site.model import Table
from c8site.names import sort_key
from c8site.problems import Problem
from c8site.render.decks import DraftView
from c8site.render.event import organizers_view
from c8site.render.league import Crosstable, Meeting, league_of
from c8site.render.rounds import SeatView, TableView, seat_views, table_view
from c8site.render.sentences import how_decided, short_date
from c8site.room.clock import ClockView, read_clock, round_in_play
from c8site.rules.match import PlayedRound, Undecided, decide
from c8site.rules.results import Results
from c8site.rules.round_names import round_name, table_names
from c8site.rules.schedule import decide_rounds, format_of, planned_group_rounds, terms_of
from c8site.rules.standings import Standing
from c8site.rules.swiss_round import kept_apart
from c8site.storage import digest
from c8site.web import from_phones
from c8site.web.desk.forms import TableStamp, form_state, is_searched_for, seating_stamp
from c8site.web.desk.frame import blueprint, event_heading, memory, render_page
from c8site.web.desk.next_step import OUTDATED_PAIRING, late_arrivals, next_step
from c8site.web.result_form import ResultForm, result_form_for
from c8site.web.site import current_site


@dataclass(frozen=True, kw_only=True)
class TableCard:
    """A table as the site shows it, with the form for its result."""

    id: str
    round: int
    view: TableView
    has_outcome: bool
    faults: list[Problem]  # the errors in its cells
    takes_result: bool  # not while its players' names can't be read
    seen: TableStamp
    pad: ResultForm

    @property
    def number(self) -> int:
        return self.view.number

    @property
    def owners(self) -> list[tuple[str, str]]:
        """The choices for whose deck is used."""
        return [(name, name) for name in self.pad.names]


def table_cards(loaded: Loaded, played: PlayedRound, only: int | None = None, first: str = "") -> list[TableCard]:
    """A round's tables in the order of their numbers, also for a file with errors."""
    event, errors = loaded.require_event(), [problem for problem in loaded.problems if problem.severity == "error"]
    players, cards, ids = {player.name: player for player in event.players}, [], set()
    # A match has a leaver's forfeit filled in, and a form is about the table as it is written.
    entries = zip(played.round.table_numbers, played.round.tables, played.matches, strict=True)
    for number, table, match in sorted(entries, key=lambda entry: entry[0]):
        if only not in (None, number):
            continue
        id = f"table-{played.number}-{number}"
        while id in ids:  # a file may give one number twice
            id += "b"
        ids.add(id)
        if table.misread:  # what was read of it is not what was meant
            match = decide(Table(table.players, misread=True), played.terms)._replace(outcome=Undecided("a result"))
        form = form_state(f"{id}-pad")
        cards.append(
            TableCard(
                id=id,
                round=played.number,
                view=table_view(players, event.settings, played.terms, match, number),
                has_outcome=table.has_outcome or table.misread,
                faults=[problem for problem in errors if _is_about(problem, table)],
                takes_result=len(table.players) > 1 and all(name in players for name in table.players),
                seen=TableStamp.of(table),
                pad=result_form_for(match, played.terms, key=id, typed=form.sent, errors=form.errors(), first=first),
            )
        )
    return cards


def _is_about(problem: Problem, table: Table) -> bool:
    """Whether a problem stands on one of a table's rows or lines."""
    rows = {(place.sheet, place.line) for place in (table.place, *table.places.values())}
    return bool(problem.place.line) and (problem.place.sheet, problem.place.line) in rows


class ReportView(NamedTuple):
    """One result that the phones have given for a table."""

    key: str
    seats: list[SeatView]
    note: str
    by: tuple[str, ...]


class ReportedTable(NamedTuple):
    """A table with the reports that wait for it."""

    round: int
    number: int
    key: str
    reports: list[ReportView]  # several, if they differ
    agreed: bool


def _reported_tables(slug: str) -> list[ReportedTable]:
    """The reports that wait for the organizer."""
    tables = []
    for each in from_phones.waiting_reports(current_site(), slug):
        key, terms = each.table.key, each.table.terms
        reports = [
            ReportView(f"{key} {one.key}", seat_views(one.match, terms), how_decided(one.match, terms), one.by)
            for one in each.versions
        ]
        tables.append(ReportedTable(each.table.round, each.table.number, key, reports, each.agreed))
    return tables


BEHIND_BY = 2  # more open matches than most players have; one more may only be a rest in an odd field


@dataclass(frozen=True, kw_only=True)
class Grid:
    """A round robin as everyone against everyone, with who is behind and what is overdue."""

    table: Crosstable  # by name, so that no result moves a cell
    matches: int
    left: dict[str, int]  # each player's open matches
    behind: list[str]
    overdue: list[tuple[str, Meeting]]  # each match once, with one of its players, the oldest first
    leavers: set[str]
    today: datetime.date

    @property
    def to_play(self) -> int:
        return sum(self.left.values()) // 2

    def is_overdue(self, meeting: Meeting) -> bool:
        return bool(self.to_play and meeting.result == "open" and meeting.due and meeting.due < self.today)


def _grid_of(results: Results | None) -> Grid | None:
    if not (results and (league := league_of(results))):
        return None
    names, today = sorted(results.players, key=sort_key), datetime.date.today()
    if not (tables := league.crosstables(names, len(names))):
        return None
    leavers = {name for name, player in results.players.items() if player.dropped_after is not None}
    left = {name: len(league.to_play.get(name, ())) for name in tables[0].opponents}
    late = [(name, m) for name in left for m in league.to_play.get(name, ()) if m.due and m.due < today]
    usual, owing = median_low([n for name, n in left.items() if name not in leavers] or [0]), dict(late)
    return Grid(
        table=tables[0],
        matches=sum(len(played.matches) for played in results.group_stage),
        left=left,
        behind=[name for name, n in left.items() if name in owing or n >= usual + BEHIND_BY],
        overdue=sorted(((name, m) for name, m in late if name < m.opponent), key=lambda each: each[1][1:3]),
        leavers=leavers,
        today=today,
    )


def _opens_on_grid(results: Results) -> bool:
    """Whether the grid is the first screen of a round robin. On the day of one that has no due dates, a round is."""
    settings = results.settings
    is_tonight = settings.date and not (settings.days_per_round or settings.is_long_league(datetime.date.today()))
    return results.in_any_order and not is_tonight


def url_of_sending_page(slug: str) -> str:
    """The address of the round, or of the grid, from which a form was sent."""
    return url_for("desk.round", slug=slug, round=request.args.get("round"), grid=request.args.get("grid"))


# By the losses of those at a table. One that mixes the two sides has no name.
SIDES: dict[tuple[int, ...], str] = {(0,): "Winners' bracket", (1,): "Losers' bracket"}


@dataclass(frozen=True, kw_only=True)
class DeskRound:
    """One round, with what the desk says of its tables."""

    number: int
    title: str
    numbers: list[int]  # of all the rounds
    in_play: int  # the number of the round that is being played
    any_order: bool  # a round robin is under way, so that this round takes results whichever it is
    tables: list[TableCard]
    hidden: set[str]  # the ids of those that were not asked for
    out: int
    byes: list[str]
    resting: list[str]
    due: str
    names: dict[int, str]  # by table, such as "Third place"
    alerts: dict[int, list[str]]  # by table
    example: str  # of a typed slip

    @property
    def is_open(self) -> bool:
        return self.any_order or self.number == self.in_play


@dataclass(frozen=True, kw_only=True)
class RoundScreen:
    """All that the Round tab shows, but for the clock, the reports and the next step."""

    round: DeskRound | None
    grid: Grid | None  # if that is shown in the place of the round
    has_grid: bool
    here: dict[str, object]  # the query by which a form comes back to a round robin's round or grid
    placings_only: bool
    is_league: bool
    players: int
    draft: DraftView | None  # once it is seated, and until round 1 is paired
    warnings: list[Problem]
    outdated: list[Problem]  # how a correction has left the knock-out's pairing behind
    redraw: str  # the stamp of the last round, if it can still be paired again
    winners: Sequence[Standing]
    may_play_on: bool
    ended_early: bool
    plans_ahead: bool


def rounds_of(loaded: Loaded) -> tuple[PlayedRound, ...]:
    """An event's rounds, also if its file has errors, since many of those can be mended here."""
    return loaded.results.rounds if loaded.results else decide_rounds(loaded.event) if loaded.event else ()


def clock_of(slug: str, loaded: Loaded, number: int) -> ClockView | None:
    """A round's clock. Only the round in play has one."""
    clock = read_clock(current_site().room(slug), loaded.require_event())
    return clock if clock.number == number else None


@blueprint.get("/events/<slug>/")
def round(slug: str, number: int | None = None) -> str:
    """Shows the round in play, or what the query asks for, so that a round that is taken back is no error."""
    head, loaded = event_heading(slug), current_site().event(slug)
    rounds, number = rounds_of(loaded), number or request.args.get("round", type=int)
    event, results = loaded.event, loaded.results
    by_number = {each.number: each for each in rounds}
    in_play = round_in_play(current_site().room(slug).state, event) if event else 0
    in_play = in_play if in_play in by_number else max(by_number, default=0)
    played = by_number.get(number or 0) or by_number.get(in_play)
    wants_grid = "grid" in request.args or (results and not number and _opens_on_grid(results))
    grid, any_order = _grid_of(results) if wants_grid else None, bool(results and results.in_any_order)
    is_end = results and results.status == "finished" and (any_order or not rounds or played is rounds[-1])
    is_seated = event and any(player.pod for player in event.players)
    screen = RoundScreen(
        round=_desk_round(loaded, played, rounds, in_play) if played else None,
        grid=grid,
        has_grid=bool(results and league_of(results)),
        here={"grid": 1} if grid else {"round": played.number} if any_order and played else {},
        is_league=bool(results and results.format.any_order),
        placings_only=bool(results and results.placings_only),
        players=len(event.players) if event else 0,
        draft=organizers_view(results).draft
        if results and is_seated and not last_paired_round(results.event)
        else None,
        warnings=memory().warnings.get((slug, digest(loaded.data)), []),
        outdated=[problem for problem in loaded.problems if problem.code in OUTDATED_PAIRING and not is_end],
        redraw=seating_stamp(event) if event and may_pair_again(event) else "",
        winners=results.podium if results and is_end else [],
        may_play_on=bool(results and rounds and (results.settings.finished or not results.knockout_rounds)),
        ended_early=bool(results and results.settings.finished),
        plans_ahead=bool(results and results.group_rounds),
    )
    return render_page(
        "round",
        event=head,
        screen=screen,
        next=next_step(loaded),
        late=late_arrivals(loaded),
        reported=_reported_tables(slug),
        clock=clock_of(slug, loaded, played.number) if played and not (played.over or grid) else None,
    )


def _title(loaded: Loaded, number: int) -> str:
    event = loaded.require_event()
    if not terms_of(event, number).knockout:
        return f"Round {number} of {planned_group_rounds(event)}"
    name = round_name(loaded.results, number) if loaded.results else ""
    return f"Round {number}: {name}" if name else f"Round {number}"


def _table_names(results: Results | None, played: PlayedRound) -> dict[int, str]:
    """The tables' names, such as "Third place", where the round's own name does not say it."""
    if not (results and played.terms.knockout and (knockout := results.knockout)):
        return {}
    names = table_names(results, played.number)
    if knockout.double and played.paired:
        losses = knockout.losses_before[played.number - knockout.first_round]
        sides = (SIDES.get(tuple({losses[name] for name in table.players}), "") for table in played.round.tables)
        names = [name or side for name, side in zip(names, sides, strict=True)]
    return dict(zip(played.round.table_numbers, names, strict=True)) if len(set(names)) > 1 else {}


def _alerts(results: Results | None, played: PlayedRound) -> dict[int, list[str]]:
    """What is amiss at each table as it stands, so that a swap or a pairing by hand gets these tags too."""
    if results is None:
        return {}
    is_swiss, apart = not (played.terms.knockout or results.format.any_order), kept_apart(results.event, played.number)
    alerts = {}
    for number, match in zip(played.round.table_numbers, played.matches, strict=True):
        names = match.table.players
        holds = {
            "Rematch" if len(names) == 2 else "Some have met": is_swiss and results.have_met(names, played.number),
            "Not kept apart": is_swiss and any(apart.get(name, set()).intersection(names) for name in names),
        }
        for player in (results.players[name] for name in names if not match.over):
            holds[f"{player.name} is disqualified"] = player.disqualified
            holds[f"{player.name} has dropped"] = player.dropped_after is not None and not player.disqualified
        alerts[number] = [alert for alert, is_so in holds.items() if is_so]
    return alerts


def _desk_round(loaded: Loaded, played: PlayedRound, rounds: tuple[PlayedRound, ...], in_play: int) -> DeskRound:
    event, results, terms = loaded.require_event(), loaded.results, played.terms
    tables = table_cards(loaded, played)
    wanted, only_out = request.args.get("find", "").strip(), "out" in request.args

    def is_wanted(table: TableCard) -> bool:
        found = str(table.number) == wanted if wanted.isdecimal() else is_searched_for(table.pad.names)
        return found and not (only_out and table.view.over)

    if event.settings.table_size > 2:
        example = " ".join(["W", *"3524163"][: len(tables[0].view.seats) if tables else 4])
    elif terms.points and not terms.knockout:
        example = "W,4 2,W W,3" if terms.best_of == 3 else "W 4"
    else:
        example = "2-1" if terms.best_of == 3 else "1-0"
    return DeskRound(
        number=played.number,
        title=_title(loaded, played.number),
        numbers=[each.number for each in rounds],
        in_play=in_play,
        any_order=format_of(event).any_order and not rounds[-1].terms.knockout,
        tables=tables,
        hidden={table.id for table in tables if not is_wanted(table)},
        out=sum(not table.view.over for table in tables),
        byes=[bye.player for bye in played.round.byes],
        resting=results.resting(played) if results else [],
        due="" if terms.knockout else short_date(event.settings.due_date(played.number)),
        names=_table_names(results, played),
        alerts=_alerts(results, played),
        example=example,
    )
