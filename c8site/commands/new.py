"""The command new, which starts an event's file."""

from pathlib import Path
from typing import Any

import click

from c8site.club.folder import enclosing_root
from c8site.commands import choose, console
from c8site.commands.arrivals import read_arrivals
from c8site.commands.options import (
    KeysCommand,
    column_option,
    given,
    players_from_option,
    players_option,
    setting_options,
)
from c8site.editing.create import new_event
from c8site.editing.events import require_publishable_name
from c8site.load import load
from c8site.parse.keys import SETTINGS
from c8site.problems import Problems
from c8site.rules.attendance import FEWEST_PLAYERS
from c8site.rules.results import Results
from c8site.rules.swiss_round import FEWEST_ROUNDS
from c8site.storage import display_path
from c8site.wording import counted


@click.command(cls=KeysCommand)
@click.argument("file", type=console.FILE)
@players_option
@players_from_option
@column_option
@click.option("--like", type=console.FILE, metavar="EVENT", help="Copy its settings, but not its name, date or seed.")
@setting_options
def new(
    file: Path, players: str | None, players_from: Path | None, column: str | None, like: Path | None, **options: Any
) -> None:
    """Start an event. FILE ends in .xlsx for a workbook, or in .yaml.

    Everything can also be filled in later, in the file.

    \b
    Examples:
      c8site new events/friday.xlsx --players "Ada,Ben,Cy,Dee"
      c8site new events/cup.xlsx --players-from signups.csv --format "double elimination"
      c8site new events/week-2.yaml --like week-1 --players-from events/week-1.yaml
    """
    problems = Problems()
    model = load(choose.named(like)).require_valid().event if like else None
    require_publishable_name(file)
    loaded = new_event(file, given(SETTINGS, options), read_arrivals(players, players_from, column, problems), model)
    console.report(problems + loaded.problems)
    results = loaded.require_valid()
    about = f"{results.settings.name}, {results.settings.date or 'undated'}, {counted(len(results.players), 'player')}"
    click.echo(f"Made {display_path(file)}: {about}.")
    _advise(file, results)


def _advise(file: Path, results: Results) -> None:
    players, settings = len(results.players), results.settings
    is_odd = players % 2 and players > FEWEST_PLAYERS and settings.table_size == 2
    if is_odd and settings.format == "swiss" and results.group_rounds == FEWEST_ROUNDS:
        click.echo('With an odd number of players, it takes 4 rounds for everyone to meet 3 opponents: see "rounds".')
    root = enclosing_root(Path.cwd())
    if root and not file.absolute().is_relative_to(root / "events"):
        click.echo(f"To have it on the site, move it into {display_path(root / 'events')}.")
    first = "open it, list the players and save. Then: " if players < FEWEST_PLAYERS else ""
    console.next_step(f"{first}c8site pair {console.argument(display_path(file))}")
