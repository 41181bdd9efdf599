import csv
import datetime
from pathlib import Path
from typing import Any

import click

from c8site.club.folder import enclosing_root
from c8site.commands import console
from c8site.commands.options import as_fields, setting_options
from c8site.editing.record import create
from c8site.formats.kinds import EVENT_ENDINGS
from c8site.formats.signup import read_names
from c8site.load import evaluate, load
from c8site.names import name_key
from c8site.parse.event import parse
from c8site.parse.tree import Fields, Items, Node, Text
from c8site.problems import Place, Problems
from c8site.rules.results import Results
from c8site.rules.schedule import FEWEST_PLAYERS, FEWEST_ROUNDS
from c8site.storage import display_path, read_bytes, require_ending
from c8site.wording import counted, quoted


@click.command()
@click.argument("file", type=console.FILE)
@click.option("--players", metavar='"A,B,C,D"', help="Names, with commas between them.")
@click.option(
    "--players-from",
    type=console.FILE,
    help="A file with a name a line, a sign-up form's export (only its names are kept), or an earlier event.",
)
@setting_options
def new(file: Path, players: str | None, players_from: Path | None, **options: Any) -> None:
    """Start an event. FILE ends in .xlsx for a workbook, or in .yaml.

    Everything can also be filled in later, in the file.

    \b
    Examples:
      c8site new events/friday.xlsx --players "Ada,Ben,Cy,Dee"
      c8site new events/cup.xlsx --players-from signups.csv --format "double elimination"
      c8site new events/week-2.yaml --players-from events/week-1.yaml --points
    """
    require_ending(file)
    problems = Problems()
    entries: list[Node] = _from_file(players_from, problems) if players_from else []
    typed = next(csv.reader([" ".join((players or "").split())], skipinitialspace=True), [])
    entries += [Text(name, Place("--players")) for name in typed]
    place = Place(display_path(file))
    fields = {"date": Text(datetime.date.today().isoformat(), place), **as_fields(options)}
    event = parse(Fields({**fields, "players": Items(entries, place)}, place), file.stem, problems)
    loaded = evaluate(file, event, problems)
    results = loaded.require_valid()
    create(file, event, event.stated)
    console.report(loaded.problems)
    about = f"{event.settings.name}, {event.settings.date}, {counted(len(event.players), 'player')}"
    click.echo(f"Made {display_path(file)}: {about}.")
    _advise(file, results)


def _from_file(path: Path, problems: Problems) -> list[Node]:
    earlier = load(path) if path.suffix.lower() in EVENT_ENDINGS else None
    if earlier and earlier.event and earlier.event.players:
        # What belongs to the person carries over, and what belongs to that day does not.
        return [
            Fields({key: Text(str(value or ""), p.place) for key, value in facts.items()}, p.place)
            for p in earlier.event.players
            for facts in [{"name": p.name, "shownas": p.shown_as, "table": p.table}]
        ]
    if earlier and path.suffix.lower() != ".xlsx":
        earlier.require_valid()
        return []
    names: dict[str, Node] = {}
    for name in read_names(read_bytes(path), display_path(path), problems):
        if (first := names.setdefault(name_key(name.text), name)) is not name:
            message = f"{quoted(name.text)} is also at {first.place.within}, and is entered once."
            problems.warn(
                name.place, "given-twice", f"{message} If they are two people, add the other with an initial."
            )
    return list(names.values())


def _advise(file: Path, results: Results) -> None:
    players, settings = len(results.players), results.settings
    if players % 2 and players > FEWEST_PLAYERS and settings.table_size == 2 and results.swiss_rounds == FEWEST_ROUNDS:
        click.echo('With an odd number of players, it takes 4 rounds for everyone to meet 3 opponents: see "rounds".')
    root = enclosing_root(Path.cwd())
    if root and not file.absolute().is_relative_to(root / "events"):
        click.echo(f"To have it on the site, move it into {display_path(root / 'events')}.")
    first = "open it, list the players and save. Then: " if players < FEWEST_PLAYERS else ""
    console.next_step(f"{first}c8site pair {console.argument(display_path(file))}")
