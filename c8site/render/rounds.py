"""A round as the pages show it: by table, by name, on slips, and as a proposal."""

from dataclasses import dataclass
from functools import partial

from c8site.club.privacy import Published, Who
from c8site.formats.workbook.layout import for_pasting, lay_out
from c8site.formats.yaml.create import round_lines
from c8site.model import Event, Round
from c8site.names import sort_key
from c8site.render.sentences import how_decided, line_in_words
from c8site.render.titles import exits_in_words, round_title
from c8site.rules.match import Match, decide
from c8site.rules.results import Results
from c8site.rules.round_names import table_names
from c8site.rules.schedule import Played
from c8site.rules.seating import Proposal, first_player
from c8site.wording import listed


@dataclass(slots=True, kw_only=True)
class SeatView:
    who: Who
    won: bool
    score: str
    points: int | None


@dataclass(slots=True, kw_only=True)
class TableView:
    number: int
    name: str  # such as Third place, where the round's own does not say it
    seats: list[SeatView]
    over: bool
    note: str  # how it was decided, where the score does not say
    rematch: bool
    deck: str  # whose, with random decks
    first: str  # who goes first, with random decks


@dataclass(slots=True, kw_only=True)
class RoundView:
    number: int
    name: str
    over: bool
    paired: bool  # not yet, while it holds only the byes that were chosen for it
    knockout: bool
    tables: list[TableView]
    byes: list[Who]


@dataclass(slots=True, kw_only=True)
class Placing:
    """One player in the current round."""

    who: Who
    table: TableView | None
    opponents: str
    state: str  # their result, or why they have no table; empty while they play
    seated: bool  # at a table, or with a bye


@dataclass(slots=True, kw_only=True)
class ProposalView:
    round: RoundView
    rows: str
    yaml: str


def round_view(event: Published, played: Played) -> RoundView:
    results, number = event.results, played.number
    title, names = round_title(results, number), [""] * len(played.matches)
    if played.terms.knockout and len(set(called := table_names(results, number))) > 1:
        names = called
    tables = map(partial(_table, event, played), played.matches, played.round.table_numbers, names)
    return RoundView(
        number=number,
        name=title,
        over=played.over and played.paired,
        paired=played.paired,
        knockout=played.terms.knockout,
        tables=sorted(tables, key=lambda table: table.number),
        byes=[event.who[bye.player] for bye in played.round.byes],
    )


def _table(event: Published, played: Played, match: Match, number: int, title: str) -> TableView:
    table, score, results, terms, winner = match.table, match.score, event.results, played.terms, match.winner
    scored = bool(table.games or table.wins or table.cards) and len(table.forfeits) < len(table.players) - 1
    points = score.game_points if terms.points and scored and not terms.knockout else None
    seats = [
        SeatView(
            who=event.who[name],
            won=name == winner,
            score="F" if name in table.forfeits else str(score.wins[seat]) if scored else "W" if name == winner else "",
            points=points[seat] if points and name not in table.forfeits else None,
        )
        for seat, name in enumerate(table.players)
    ]
    random = results.settings.decks == "random"
    return TableView(
        number=number,
        name=title,
        seats=seats,
        over=match.over,
        note=how_decided(match, terms),
        rematch=not terms.knockout and len(seats) == 2 and results.have_met(table.players, played.number),
        deck=(table.deck_owner or "") if random else "",
        first=(first_player(table, results.players) or "") if random else "",
    )


def by_name(event: Published, current: RoundView) -> list[Placing]:
    """Every player's place in the current round, or why they have none."""
    results, exits = event.results, exits_in_words(event.results)
    seated = {seat.who.name: table for table in current.tables for seat in table.seats}
    rows = []
    for name in sorted(results.players, key=sort_key):
        table, lines = seated.get(name), results.histories[name]
        done = line_in_words(lines[-1], name) if lines and lines[-1].round == current.number else ""
        rows.append(
            Placing(
                who=event.who[name],
                table=table,
                opponents=listed(seat.who.name for seat in table.seats if seat.who.name != name) if table else "",
                state=done or ("" if table else _absence(results, name, current, exits.get(name, ""))),
                seated=bool(table or done),
            )
        )
    return rows


def _absence(results: Results, name: str, current: RoundView, went_out: str) -> str:
    if absence := results.absence(name, current.number):
        return {
            "disqualified": "Not playing",
            "not checked in": "Not checked in: see the organizer",
            "waiting list": "On the waiting list",
            "dropped": "Dropped",
            "not joined": f"Joins in round {results.players[name].joined}",
            "sits out": f"Sits out round {current.number}",
            "not in the cut": "Not in the top cut",
            "out": f"Out in {went_out}",
        }[absence]
    if current.knockout:
        return f"Out in {went_out}" if went_out else "Waits this round"
    return "Not paired: see the organizer" if current.paired else "Not paired yet"


def slip_boxes(results: Results, number: int) -> list[str]:
    """What a slip asks for, in the order of the round's columns in the workbook."""
    titles = lay_out(results.event, Round(number)).titles
    names = {"Wins 1": "Games won", "Draws": "Drawn games", "Cards 1": "Cards at time", "Sudden death": "Sudden death"}
    return [names.get(title, title) for title in titles if title in names or title.startswith("Game ")]


def proposal_view(event: Published) -> ProposalView | None:
    proposal = event.results.next_round
    if proposal is None:
        return None
    round_, terms = proposal.round, proposal.terms
    view = round_view(event, Played(round_, terms, tuple(decide(table, terms) for table in round_.tables)))
    rows, yaml = copyable(event.results.event, proposal)
    return ProposalView(round=view, rows=rows, yaml=yaml)


def copyable(event: Event, proposal: Proposal) -> tuple[str, str]:
    """A proposed round as spreadsheet rows, and as YAML."""
    layout = lay_out(event, proposal.round)
    return for_pasting([layout.titles, *layout.rows]), "\n".join(round_lines(proposal.round, proposal.terms)) + "\n"
