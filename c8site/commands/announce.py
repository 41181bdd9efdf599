"""A proposed round, printed to be read out."""

import click

from c8site.commands import console
from c8site.editing.record import NextRound
from c8site.rules import decks
from c8site.rules.schedule import minutes
from c8site.rules.seating import first_player
from c8site.wording import listed


def announce(due: NextRound) -> None:
    results, (round_, terms, *_) = due.results, due.proposal
    settings = results.settings
    if settings.decks == "draft" and round_.number == 1:
        _show_draft(decks.draft_circles(results.event))
    of = "" if terms.knockout else f" of {results.swiss_rounds}"
    console.heading(
        f"{settings.name}: round {round_.number}{of} (best of {terms.best_of}, {minutes(results.event, terms)} minutes)"
    )
    width = 4 if settings.decks == "random" else 2
    rows = [
        [t.number, " v ".join(t.players), t.deck_owner or "nobody brought one", first_player(t, results.players)]
        for t in round_.tables
    ]
    rows += [["Bye", bye.player, "", ""] for bye in round_.byes]
    console.table(["Table", "Players", "Deck", "Goes first"][:width], [row[:width] for row in rows], (1, 2, 3))
    if settings.matching_discards and settings.decks != "random":
        click.echo("Each discard must match the last card discarded.")
    console.report(due.problems)  # last, where a long list of tables does not push them off the screen


def _show_draft(circles: list[list[str]]) -> None:
    console.heading(f"The draft: bring {sum(map(len, circles)) * decks.POOL_SIZE} cards")
    click.echo(
        f"Each player gets {len(decks.PASSES)} piles of {decks.PILE_SIZE}, passed {listed(decks.PASSES, 'then')}."
    )
    for n, circle in enumerate(circles, 1):
        click.echo(f"Circle {n}, clockwise: {', '.join(circle)}")
    click.echo()
