"""The commands that start, remove, rename and replace an event."""

from pathlib import Path
from typing import Any

import click

from c8site.club.folder import enclosing_root, find_root
from c8site.commands import choose, console, other_events
from c8site.commands.options import (
    KeysCommand,
    column_option,
    players_from_option,
    players_option,
    read_player_options,
    setting_options,
    typed_options,
)
from c8site.editing import events
from c8site.editing.create import new_event
from c8site.editing.site_change import change_site
from c8site.load import load
from c8site.parse.keys import SETTINGS
from c8site.problems import Place, Problems, refuse
from c8site.rules.attendance import FEWEST_PLAYERS
from c8site.rules.results import Results
from c8site.rules.swiss_round import FEWEST_ROUNDS
from c8site.storage import display_path, read_bytes
from c8site.wording import counted

event_argument = click.argument("event", type=console.FILE)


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
    earlier = load(choose.file_named(like)).require_valid().event if like else None
    events.require_publishable_name(file)
    arrivals = read_player_options(players, players_from, column, problems)
    loaded = new_event(file, typed_options(SETTINGS, options), arrivals, earlier)
    console.report([*problems, *loaded.problems, *other_events.same_name_warnings(loaded)])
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
    console.print_next_step(f"{first}c8site pair {console.shell_quoted(display_path(file))}")


@click.command()
@event_argument
def remove(event: Path) -> None:
    """Take an event out of the site. "c8site undo EVENT" brings it back.

    \b
    Example:
      c8site remove friday
    """
    root, path = _in_site(event)
    click.echo(change_site(root, lambda: events.remove_event(root, path)))
    console.print_next_step(f"if that was a slip, c8site undo {console.shell_quoted(path.stem)}")


@click.command()
@event_argument
@click.argument("name")
@click.option("--file", metavar="NAME", default="", help="The file's new name. Default: from NAME and the date.")
def rename(event: Path, name: str, file: str) -> None:
    """Give an event a new name, and its file and address with it.

    \b
    Example:
      c8site rename friday "Winter Open"
    """
    root, path = _in_site(event)
    click.echo(change_site(root, lambda: events.rename_event(root, path, name, file)) or "That is its name already.")


@click.command()
@event_argument
@click.argument("file", type=console.FILE)
def replace(event: Path, file: Path) -> None:
    """Put another version of an event in its place, and list how the two differ.

    \b
    Example:
      c8site replace friday ~/Downloads/friday.xlsx
    """
    from c8site.render.comparison import compare

    root, path = _in_site(event)
    old, new = load(path), load(file, read_bytes(file))
    said = change_site(root, lambda: events.replace_event(root, path, file.name, new.data))
    for title, rows in compare(old.event, new.event).parts.items() if old.event and new.event else ():
        console.print_table([title, "Was", "Now"], rows, {0, 1, 2})
    console.report(new.problems)
    click.echo(said or "The two files are the same.")


def _in_site(event: Path) -> tuple[Path, Path]:
    """Gives the site's folder, and the path under its `events` of the event that an argument names."""
    root, path = find_root(), choose.file_named(event).absolute()
    folder, events_folder = path.parent.resolve(), (root / "events").resolve()
    if not folder.is_relative_to(events_folder):
        fault = "this is not one of this site's events." if path.exists() else "there is no such event."
        raise refuse(Place(display_path(path)), "which-event", fault, "Name a file in the events folder.")
    return root, root / "events" / folder.relative_to(events_folder) / path.name
