"""A table as the desk shows it, and the stamp by which a form says what it was drawn from."""

from dataclasses import dataclass
from typing import NamedTuple

from c8site.model import Event, Table
from c8site.names import folded
from c8site.render.sentences import how_decided
from c8site.render.theme import digest
from c8site.rules.match import Match, Terms, written_score
from c8site.rules.schedule import Played
from c8site.rules.seating import first_player
from c8site.web.desk.refusals import form_state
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


def seating_stamp(event: Event) -> str:
    """Of the last round."""
    return digest(repr([(round_.number, round_.players) for round_ in event.rounds[-1:]]).encode())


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
