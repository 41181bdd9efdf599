"""Prints a pairing, or a draft's seats, to be read out."""

import click

from c8site.commands import console
from c8site.editing.pairing import DuePairing
from c8site.model import Event, Round
from c8site.rules import decks, pods
from c8site.rules.attendance import has_begun
from c8site.rules.results import Results
from c8site.rules.round_names import round_name, table_names
from c8site.rules.schedule import round_minutes
from c8site.rules.seating import first_player
from c8site.wording import listed


def print_pairing(due: DuePairing, recorded: Results | None = None) -> None:
    """Prints the tables that a pairing adds: one round's, or a round robin's, round by round."""
    results, settings = recorded or Results(due.event, earlier=due.results), due.event.settings
    is_first = due.proposal.round.number == 1 and not has_begun(due.results.event)
    if settings.decks == "draft" and is_first and not any(player.pod for player in due.event.players):
        show_draft(due.event)
    for added in due.proposal.rounds:
        _show_round(results, added)
    if settings.matching_discards and settings.decks != "random":
        click.echo("Each discard must match the last card discarded.")
    # The warnings come last, where a long list of tables does not push them off the screen.
    console.report([*due.problems, *due.unanswered])


def _show_round(results: Results, added: Round) -> None:
    settings, (round_, terms, *_) = results.settings, results.rounds[added.number - 1]
    title, due_date = round_name(results, round_.number), settings.due_date(round_.number)
    of = (f", {title}" if title else "") if terms.knockout else f" of {results.group_rounds}"
    of += f", due {due_date}" if due_date and not terms.knockout else ""
    played = f"best of {terms.best_of}, {round_minutes(results.event, terms)} minutes"
    console.print_heading(f"{settings.name}: round {round_.number}{of} ({played})")
    width = 4 if settings.decks == "random" else 2
    rows = []
    named = list(zip(round_.tables, table_names(results, round_.number), strict=True))
    for table, name in named[len(named) - len(added.tables) :]:
        label = f" ({name})" if name not in title and len(round_.tables) > 1 else ""
        deck = table.deck_owner or "nobody brought one"
        rows.append([table.number, " v ".join(table.players) + label, deck, first_player(table, results.players)])
    rows += [["Bye", bye.player, "", ""] for bye in round_.byes]
    console.print_table(["Table", "Players", "Deck", "Goes first"][:width], [row[:width] for row in rows], (1, 2, 3))


def show_draft(event: Event) -> None:
    circles = pods.pod_seatings(event)
    console.print_heading(f"The draft: bring {sum(len(circle.seats) for circle in circles) * decks.POOL_SIZE} cards")
    passes = listed(decks.PASSES, "then")
    click.echo(f"Each player gets {len(decks.PASSES)} piles of {decks.PILE_SIZE}, passed {passes}.")
    what = "Pod" if any(player.pod for player in event.players) else "Circle"
    for circle in circles:
        click.echo(f"{what} {circle.pod}, clockwise: {', '.join(circle.seats.values())}")
    click.echo()
