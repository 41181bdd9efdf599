"""A round as the pages show it: by table, by name, on slips, and as a proposal."""

from collections.abc import Mapping
from dataclasses import dataclass

from c8site.club.privacy import PublicEvent, PublicName
from c8site.formats.workbook.layout import lay_out, rows_for_pasting
from c8site.formats.yaml.write import round_lines
from c8site.model import Event, Player, Round, Settings
from c8site.names import sort_key
from c8site.render.sentences import exits_in_words, how_decided, line_in_words, long_date, round_title
from c8site.rules.match import Match, MatchTerms, PlayedRound, decide
from c8site.rules.results import Results
from c8site.rules.round_names import table_names
from c8site.rules.seating import Proposal, first_player
from c8site.wording import listed


@dataclass(slots=True, kw_only=True)
class SeatView:
    who: PublicName
    won: bool
    score: str
    points: int | None


@dataclass(slots=True, kw_only=True)
class TableView:
    number: int
    name: str = ""  # such as Third place, where the round's own does not say it
    seats: list[SeatView]
    over: bool
    note: str  # how it was decided, where the score does not say
    rematch: bool = False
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
    byes: list[PublicName]
    resting: list[PublicName]  # in a round robin
    due: str


@dataclass(slots=True, kw_only=True)
class PlayerSeat:
    """One player in the current round."""

    who: PublicName
    table: TableView | None
    opponents: str
    state: str  # their result, or why they have no table; empty while they play
    seated: bool  # at a table, or with a bye


@dataclass(slots=True, kw_only=True)
class ProposalView:
    round: RoundView
    rows: str
    yaml: str


def round_view(event: PublicEvent, played: PlayedRound) -> RoundView:
    """Describes a recorded or proposed round, with its tables in the order of their numbers."""
    results, number = event.results, played.number
    names = table_names(results, number) if played.terms.knockout else []
    tables, names_differ = [], len(set(names)) > 1
    for n, (match, table_number) in enumerate(zip(played.matches, played.round.table_numbers, strict=True)):
        table = table_view(results.players, results.settings, played.terms, match, table_number, event.who)
        table.name = names[n] if names_differ else ""
        if not played.terms.knockout and len(table.seats) == 2:
            table.rematch = results.have_met(match.table.players, number)
        tables.append(table)
    return RoundView(
        number=number,
        name=round_title(results, number),
        over=played.over and played.paired,
        paired=played.paired,
        knockout=played.terms.knockout,
        tables=sorted(tables, key=lambda table: table.number),
        byes=[event.who[bye.player] for bye in played.round.byes],
        resting=[event.who[name] for name in results.resting(played)],
        due="" if played.terms.knockout else long_date(results.settings.due_date(number)),
    )


def table_view(
    players: Mapping[str, Player],
    settings: Settings,
    terms: MatchTerms,
    match: Match,
    number: int,
    who: Mapping[str, PublicName] | None = None,
) -> TableView:
    """Describes one table. The desk calls it without `who`, also for a file that has errors and so no results."""
    table = match.table
    seats = seat_views(match, terms, who)
    has_draw = settings.decks == "random" and not table.misread and table.deck_owner in (None, *table.players)
    has_draw = has_draw and all(name in players for name in table.players)
    return TableView(
        number=number,
        seats=seats,
        over=match.over,
        note=how_decided(match, terms) if seats else "",
        deck=(table.deck_owner or "") if has_draw else "",
        first=(first_player(table, players) or "") if has_draw else "",
    )


def seat_views(match: Match, terms: MatchTerms, who: Mapping[str, PublicName] | None = None) -> list[SeatView]:
    """Describes a table's seats: who sits there, and how they did."""
    table, winner = match.table, match.winner
    points = match.score.game_points if terms.points and not terms.knockout and _has_score(match) else None
    return [
        SeatView(
            who=who[name] if who else PublicName(name, ""),
            won=name == winner,
            score=score,
            points=points[seat] if points and name not in table.forfeits else None,
        )
        for seat, (name, score) in enumerate(zip(table.players, seat_scores(match), strict=True))
    ]


def seat_scores(match: Match) -> list[str]:
    """What stands beside each player of a table: their games won, "W" for a bare win, or "F" for a forfeit."""
    table, wins = match.table, match.score.wins if _has_score(match) else None
    return [
        "F" if name in table.forfeits else str(wins[seat]) if wins else "W" if name == match.winner else ""
        for seat, name in enumerate(table.players)
    ]


def _has_score(match: Match) -> bool:
    table = match.table
    is_played = bool(table.games or table.wins or table.cards) and len(table.forfeits) < len(table.players) - 1
    return is_played and not table.misread and len(match.score.wins) == len(table.players)


def seats_by_name(event: PublicEvent, current: RoundView) -> list[PlayerSeat]:
    """Lists every player's place in the current round, or why they have none.

    In a round robin a player may have several tables, and then the open ones come first.
    """
    results, exits = event.results, exits_in_words(event.results)
    seated: dict[str, list[TableView]] = {}
    for each in sorted(current.tables, key=lambda table: table.over):
        for seat in each.seats:
            seated.setdefault(seat.who.name, []).append(each)
    rows = []
    for name in sorted(results.players, key=sort_key):
        lines = {frozenset(line.opponents): line for line in results.histories[name] if line.round == current.number}
        for table in seated.get(name) or (None,):
            others = [seat.who.name for seat in table.seats if seat.who.name != name] if table else []
            line = lines.get(frozenset(others)) if table is None or table.over else None
            done = line_in_words(line, name) if line else ""
            rows.append(
                PlayerSeat(
                    who=event.who[name],
                    table=table,
                    opponents=listed(others),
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
    if any(who.name == name for who in current.resting):
        return f"Rests in round {current.number}"
    return "Not paired: see the organizer" if current.paired else "Not paired yet"


def slip_boxes(results: Results, number: int) -> list[str]:
    """The boxes that a match slip has, in the order of the round's columns in the workbook."""
    titles = lay_out(results.event, Round(number)).titles
    names = {"Wins 1": "Games won", "Draws": "Drawn games", "Cards 1": "Cards at time", "Sudden death": "Sudden death"}
    return [names.get(title, title) for title in titles if title in names or title.startswith("Game ")]


def proposal_view(event: PublicEvent) -> ProposalView | None:
    proposal = event.results.next_round
    if proposal is None or (event.results.format.any_order and not proposal.terms.knockout):
        return None  # a whole schedule is no round to sit down for
    round_, terms = proposal.round, proposal.terms
    view = round_view(event, PlayedRound(round_, terms, tuple(decide(table, terms) for table in round_.tables)))
    rows, yaml = round_to_copy(event.results.event, proposal)
    return ProposalView(round=view, rows=rows, yaml=yaml)


def round_to_copy(event: Event, proposal: Proposal) -> tuple[str, str]:
    """A proposed round as spreadsheet rows, and as YAML."""
    layout = lay_out(event, proposal.round)
    return rows_for_pasting([layout.titles, *layout.rows]), "\n".join(
        round_lines(proposal.round, proposal.terms)
    ) + "\n"
