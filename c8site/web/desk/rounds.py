"""The round's screen: every table, the clock, and what comes next."""

from dataclasses import dataclass
from typing import NamedTuple

from flask import request

from c8site.load import Loaded
from c8site.names import folded
from c8site.rules.results import Results
from c8site.rules.round_names import table_names
from c8site.rules.schedule import Played, play
from c8site.web.context import current_site
from c8site.web.desk.frame import blueprint, heading, page
from c8site.web.desk.inbox import inbox
from c8site.web.desk.next_step import late_arrivals, next_step, round_title
from c8site.web.desk.tables import TableView, table_views
from c8site.web.room.clock import ClockView, read_clock


class Winner(NamedTuple):
    rank: int
    name: str


@dataclass(frozen=True, kw_only=True)
class RoundView:
    number: int
    title: str
    numbers: list[int]  # of all the rounds
    is_last: bool
    tables: list[TableView]
    hidden: set[str]  # the ids of those that were not asked for
    out: int
    byes: list[str]
    labels: dict[int, str]  # by table: a rematch, or a name such as "Third place"
    example: str  # of a typed slip


def rounds_of(loaded: Loaded) -> tuple[Played, ...]:
    """Also of a file with errors, since many of them can be mended here."""
    return loaded.results.rounds if loaded.results else play(loaded.event) if loaded.event else ()


def clock_of(slug: str, loaded: Loaded, number: int) -> ClockView | None:
    """Only the last round has one."""
    event = loaded.require_event()
    return read_clock(current_site().room(slug), event) if number == event.rounds[-1].number else None


@blueprint.get("/events/<slug>/")
def round(slug: str, number: int | None = None) -> str:
    """An earlier round is asked for in the query, so that a page whose round is taken back shows the last one."""
    head, loaded = heading(slug), current_site().event(slug)
    rounds, number = rounds_of(loaded), number or request.args.get("round", type=int)
    played = next((each for each in rounds if each.number == number), rounds[-1] if rounds else None)
    results = loaded.results
    finished = results and results.status == "finished" and played is rounds[-1]
    return page(
        "round",
        event=head,
        round=_view(loaded, played, rounds) if played else None,
        next=next_step(loaded),
        late=late_arrivals(loaded),
        may_play_on=bool(results and (results.settings.finished or not results.knockout_rounds)),
        plans_ahead=bool(results and results.swiss_rounds),
        inbox=inbox(slug),
        clock=clock_of(slug, loaded, played.number) if played and not played.over else None,
        players=len(loaded.event.players) if loaded.event else 0,
        winners=[Winner(r.rank, r.player) for r in results.standings if r.rank <= 3 and r.ranked]
        if results and finished
        else [],
    )


def _names(results: Results | None, played: Played) -> dict[int, str]:
    """Only where the round's own name does not say it."""
    if results is None or not played.terms.knockout or len(set(names := table_names(results, played.number))) < 2:
        return {}
    return dict(zip(played.round.table_numbers, names, strict=True))


def _view(loaded: Loaded, played: Played, rounds: tuple[Played, ...]) -> RoundView:
    event, results, terms = loaded.require_event(), loaded.results, played.terms
    tables = table_views(event, played)
    wanted, only_out = folded(request.args.get("find", "")), "out" in request.args

    def is_wanted(table: TableView) -> bool:
        found = str(table.number) == wanted if wanted.isdecimal() else wanted in table.words
        return found and not (only_out and table.over)

    def have_met(table: TableView) -> bool:
        names = tuple(seat.name for seat in table.seats)
        return bool(results and not terms.knockout and len(names) == 2 and results.have_met(names, played.number))

    if event.settings.table_size > 2:
        example = " ".join(["W", *"3524163"][: len(tables[0].seats) if tables else 4])
    elif terms.points and not terms.knockout:
        example = "W,4 2,W W,3" if terms.best_of == 3 else "W 4"
    else:
        example = "2-1" if terms.best_of == 3 else "1-0"
    return RoundView(
        number=played.number,
        title=round_title(loaded, played.number),
        numbers=[each.number for each in rounds],
        is_last=played is rounds[-1],
        tables=tables,
        hidden={table.id for table in tables if not is_wanted(table)},
        out=sum(not table.over for table in tables),
        byes=[bye.player for bye in played.round.byes],
        labels={table.number: "Rematch" for table in tables if have_met(table)} | _names(results, played),
        example=example,
    )
