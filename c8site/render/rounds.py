"""A round as the pages show it: by table, by name, on slips, and as a proposal."""

from dataclasses import dataclass

from c8site.club.load import Published, Who
from c8site.formats.workbook.layout import for_pasting, lay_out
from c8site.formats.yaml.create import round_lines
from c8site.model import Event, Round
from c8site.names import unaccented
from c8site.render.sentences import how_decided, line_in_words
from c8site.rules.match import Match, Terms, decide
from c8site.rules.results import Results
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
    number: int | None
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
    matches = sorted(played.matches, key=lambda match: match.table.number or 1 << 30)
    return RoundView(
        number=played.number,
        name=f"Round {played.number}",
        over=played.over,
        knockout=played.terms.knockout,
        tables=[_table(event, match, played.terms, played.number) for match in matches],
        byes=[event.who[bye.player] for bye in played.round.byes],
    )


def _table(event: Published, match: Match, terms: Terms, number: int) -> TableView:
    table, score, results = match.table, match.score, event.results
    scored = bool(table.games or table.wins or table.cards) and len(table.forfeits) < len(table.players) - 1
    points = score.game_points if terms.points and scored and not terms.knockout else None
    seats = [
        SeatView(
            who=event.who[name],
            won=name == match.winner,
            score="F"
            if name in table.forfeits
            else str(score.wins[seat])
            if scored
            else "W"
            if name == match.winner
            else "",
            points=points[seat] if points and name not in table.forfeits else None,
        )
        for seat, name in enumerate(table.players)
    ]
    random = results.settings.decks == "random"
    return TableView(
        number=table.number,
        seats=seats,
        over=match.over,
        note=how_decided(match, terms),
        rematch=not terms.knockout and len(seats) == 2 and results.have_met(table.players, number),
        deck=(table.deck_owner or "") if random else "",
        first=(first_player(table, results.players) or "") if random else "",
    )


def by_name(event: Published, current: RoundView) -> list[Placing]:
    """Every player's place in the current round, or why they have none."""
    results = event.results
    seated = {seat.who.name: table for table in current.tables for seat in table.seats}
    rows = []
    for name in sorted(results.players, key=lambda name: (unaccented(name), name)):
        table, lines = seated.get(name), results.histories[name]
        done = line_in_words(lines[-1], name) if lines and lines[-1].round == current.number else ""
        rows.append(
            Placing(
                who=event.who[name],
                table=table,
                opponents=listed(seat.who.name for seat in table.seats if seat.who.name != name) if table else "",
                state=done or ("" if table else _absence(name, current.number, results)),
                seated=bool(table or done),
            )
        )
    return rows


def _absence(name: str, number: int, results: Results) -> str:
    player, knockout = results.players[name], results.knockout if results.knockout_rounds else None
    if player.left_before(number):
        return "Dropped"
    if player.first_round > number:
        return f"Joins in round {player.joined}"
    if knockout and name in knockout.exits:
        return f"Out in round {knockout.exits[name].round}"
    if knockout:
        return "Waits this round" if name in knockout.still_in else "Not in the top cut"
    return "Not paired: see the organizer"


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
