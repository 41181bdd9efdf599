from pathlib import Path

import click

from c8site.commands import changing, console
from c8site.commands.arrivals import read_arrivals
from c8site.commands.options import file_argument, force_option, players_from_option, players_option
from c8site.editing.actions import add_players, round_to_join
from c8site.model import Event
from c8site.names import name_key
from c8site.problems import Problems
from c8site.wording import listed


@click.command()
@file_argument
@players_option
@players_from_option
@force_option
def add(file: Path | None, players: str | None, players_from: Path | None, force: bool) -> None:
    """Add players who are not yet listed. Once the event has begun, they join it from now.

    \b
    Examples:
      c8site add --players "Finn,Gus"
      c8site add events/open.xlsx --players-from signups.csv
    """
    if not (players or players_from):
        raise click.UsageError('Say who, with --players "Finn,Gus" or --players-from FILE.')
    problems = Problems()
    arrivals = read_arrivals(players, players_from, problems)
    there: set[str] = set()

    def action(event: Event) -> Event:
        there.update(name_key(player.name) for player in event.players)
        return add_players(event, arrivals)

    change = changing.apply(file, force, action)
    if known := [player.name for player in arrivals if name_key(player.name) in there]:
        click.echo(f"Already listed: {listed(known, most=6)}. For a namesake, add an initial.")
    console.report(problems)
    event = change.loaded.require_event()
    if change.said and event.rounds and event.rounds[-1].tables and round_to_join(event) == len(event.rounds):
        console.next_step('"c8site pair --rest" seats them in this round.')
