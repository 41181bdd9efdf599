from pathlib import Path

import click

from c8site.commands import changing, console
from c8site.commands.arrivals import read_arrivals
from c8site.commands.options import file_argument, force_option, players_from_option, players_option
from c8site.editing.actions import add_players, known_names
from c8site.names import name_key
from c8site.parse.values import split_list
from c8site.problems import Problems
from c8site.rules.results import Results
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
    if not (split_list(players or "") or players_from):
        raise click.UsageError('Say who, with --players "Finn,Gus" or --players-from FILE.')
    problems = Problems()
    arrivals = read_arrivals(players, players_from, problems)
    session = changing.open_session(file, force)
    there = known_names(session.read().require_event())
    change = changing.apply(session, lambda event: add_players(event, arrivals))
    if known := [player.name for player in arrivals if name_key(player.name) in there]:
        click.echo(f"Already listed: {listed(known, most=6)}. For a namesake, add an initial.")
    console.report(problems)
    if change.said and change.loaded.results:
        _advise(change.loaded.results)


def _advise(results: Results) -> None:
    newest, last = results.event.players[-1], results.rounds[-1] if results.rounds else None
    if last is None or newest.joined is None or newest.name in last.round.players:
        return
    if results.knockout_rounds and results.settings.format == "swiss":
        click.echo("The top cut has begun, so they have no match to play.")
    elif newest.joined > last.number and results.status != "finished":
        click.echo(f"They join in round {newest.joined}.")
    elif newest.joined == last.number and last.terms.knockout:
        console.next_step('"c8site pair --redo" draws round 1 again with them. Otherwise they wait for round 2.')
    elif newest.joined == last.number:
        console.next_step('"c8site pair --rest" seats them in this round.')
