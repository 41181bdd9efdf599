"""The round's screen: its tables, the clock and the phones' reports."""

from dataclasses import dataclass
from typing import NamedTuple

from flask import request

from c8site.load import Loaded
from c8site.model import Event, Table
from c8site.names import folded
from c8site.problems import Problem
from c8site.render.sentences import how_decided
from c8site.room.clock import ClockView, read_clock
from c8site.room.follow import asking_to_drop
from c8site.rules.match import Match, Played, Terms, written_score
from c8site.rules.pods import Circle, circles
from c8site.rules.results import Results
from c8site.rules.round_names import table_names
from c8site.rules.schedule import play
from c8site.rules.seating import first_player
from c8site.rules.swiss_round import kept_apart
from c8site.storage import digest
from c8site.web import from_phones
from c8site.web.context import current_site
from c8site.web.desk.forms import form_state
from c8site.web.desk.frame import blueprint, heading, page
from c8site.web.desk.next_step import kept_warnings, last_paired, late_arrivals, next_step, round_title
from c8site.web.result_form import Pad, pad_for


class Seat(NamedTuple):
    name: str
    won: bool
    figure: str


@dataclass(frozen=True, kw_only=True)
class TableView:
    id: str
    round: int
    number: int
    seats: list[Seat]
    over: bool
    has_outcome: bool
    misread: bool
    note: str
    deck: str
    first: str
    owners: list[tuple[str, str]]  # the choices of a deck
    words: str  # by which it is found
    seen: str
    pad: Pad


def stamp(table: Table) -> str:
    """Who sits there, a dot, and what is written down."""
    outcome = (table.wins, table.drawn_games, table.game_points, table.games, table.winner, table.cards)
    written = digest(repr((*outcome, table.sudden_death, table.forfeits)).encode()) if table.has_outcome else ""
    return f"{digest(repr(table.players).encode())[:8]}.{written[:8]}"


def table_views(event: Event, played: Played, only: int | None = None) -> list[TableView]:
    players, random = {player.name: player for player in event.players}, event.settings.decks == "random"
    views, ids = [], set()
    for number, match in sorted(zip(played.round.table_numbers, played.matches, strict=True), key=lambda pair: pair[0]):
        if only not in (None, number):
            continue
        table, id = match.table, f"table-{played.number}-{number}"
        while id in ids:  # a file may give one number twice
            id += "b"
        ids.add(id)
        form = form_state(f"{id}-pad")
        drawn = random and not table.misread and players.keys() >= set(table.players)
        drawn = drawn and table.deck_owner in (None, *table.players)
        views.append(
            TableView(
                id=id,
                round=played.number,
                number=number,
                seats=seats_of(match, played.terms),
                over=match.over,
                has_outcome=table.has_outcome,
                misread=table.misread,
                note=how_decided(match, played.terms) if table.players else "",
                deck=(table.deck_owner or "") if drawn else "",
                first=(first_player(table, players) or "") if drawn else "",
                owners=[(name, name) for name in table.players],
                words=folded(" | ".join(table.players)),
                seen=stamp(table),
                pad=pad_for(match, played.terms, key=id, typed=form.sent, errors=form.errors()),
            )
        )
    return views


def seats_of(match: Match, terms: Terms) -> list[Seat]:
    table, score = match.table, written_score(match.table)
    seats = []
    for seat, name in enumerate(table.players):
        won = name == match.winner
        if name in table.forfeits:
            figure = "F"
        elif score and len(table.players) == 2:
            points = f" · {score.game_points[seat]} left" if terms.points and score.game_points else ""
            figure = f"{score.wins[seat]}{points}"
        else:
            figure = "W" if won else str(score.game_points[seat]) if score and score.game_points else ""
        seats.append(Seat(name, won, figure))
    return seats


class Account(NamedTuple):
    key: str
    seats: list[Seat]
    note: str
    by: tuple[str, ...]


class Waiting(NamedTuple):
    number: int
    key: str
    accounts: list[Account]  # several, if the reports differ
    agreed: bool


@dataclass(frozen=True, kw_only=True)
class Inbox:
    reports: dict[int, Waiting]
    drops: list[str]


def inbox(slug: str) -> Inbox:
    site, waiting = current_site(), {}
    for each in from_phones.waiting(site, slug):
        number, key, terms = each.table.number, each.table.key, each.table.terms
        accounts = [
            Account(
                f"{key} {version.key}", seats_of(version.match, terms), how_decided(version.match, terms), version.by
            )
            for version in each.versions
        ]
        waiting[number] = Waiting(number, key, accounts, each.agreed)
    event = site.event(slug).event
    return Inbox(reports=waiting, drops=asking_to_drop(site.room(slug).state, event) if event else [])


# By the losses of those at a table. One that mixes the two sides has no name.
SIDES: dict[tuple[int, ...], str] = {(0,): "Winners' bracket", (1,): "Losers' bracket"}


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
    names: dict[int, str]  # by table, such as "Third place"
    alerts: dict[int, list[str]]  # by table
    example: str  # of a typed slip


@dataclass(frozen=True, kw_only=True)
class Screen:
    round: RoundView | None
    players: int
    pods: list[Circle]  # of a draft that is seated, until round 1 is paired
    warnings: list[Problem]
    winners: list[Winner]
    may_play_on: bool
    ended_early: bool
    plans_ahead: bool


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
    event, results = loaded.event, loaded.results
    is_end = results and results.status == "finished" and played is rounds[-1]
    is_seated = event and event.settings.decks == "draft" and any(player.pod for player in event.players)
    placed = results.standings if results and is_end else []
    screen = Screen(
        round=_view(loaded, played, rounds) if played else None,
        players=len(event.players) if event else 0,
        pods=circles(event) if event and is_seated and not last_paired(event) else [],
        warnings=kept_warnings(slug, loaded),
        winners=[Winner(row.rank, row.player) for row in placed if row.rank <= 3 and row.ranked],
        may_play_on=bool(results and (results.settings.finished or not results.knockout_rounds)),
        ended_early=bool(results and results.settings.finished),
        plans_ahead=bool(results and results.group_rounds),
    )
    return page(
        "round",
        event=head,
        screen=screen,
        next=next_step(loaded),
        late=late_arrivals(loaded),
        inbox=inbox(slug),
        clock=clock_of(slug, loaded, played.number) if played and not played.over else None,
    )


def _names(results: Results | None, played: Played) -> dict[int, str]:
    """Only where the round's own name does not say it."""
    if not (results and played.terms.knockout and (knockout := results.knockout)):
        return {}
    names = table_names(results, played.number)
    if knockout.double and played.paired:
        losses = knockout.losses_before[played.number - knockout.first_round]
        sides = (SIDES.get(tuple({losses[name] for name in table.players}), "") for table in played.round.tables)
        names = [name or side for name, side in zip(names, sides, strict=True)]
    return dict(zip(played.round.table_numbers, names, strict=True)) if len(set(names)) > 1 else {}


def _alerts(results: Results | None, played: Played) -> dict[int, list[str]]:
    """Read from the tables as they stand, so that a swap or a pairing by hand gets them too."""
    if results is None:
        return {}
    is_swiss, apart = not played.terms.knockout, kept_apart(results.event, played.number)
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


def _view(loaded: Loaded, played: Played, rounds: tuple[Played, ...]) -> RoundView:
    event, results, terms = loaded.require_event(), loaded.results, played.terms
    tables = table_views(event, played)
    wanted, only_out = folded(request.args.get("find", "")), "out" in request.args

    def is_wanted(table: TableView) -> bool:
        found = str(table.number) == wanted if wanted.isdecimal() else wanted in table.words
        return found and not (only_out and table.over)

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
        names=_names(results, played),
        alerts=_alerts(results, played),
        example=example,
    )
