from pathlib import Path
from typing import Any

import click

from c8site.club.folder import is_stray
from c8site.commands import console
from c8site.commands.options import given, setting_options
from c8site.editing.create import create
from c8site.editing.typed import as_fields
from c8site.formats.kinds import CONVERTIBLE, DELIMITED, EVENT_ENDINGS, is_yaml, read_sheet_files, read_tree
from c8site.load import evaluate
from c8site.names import sort_key
from c8site.parse.event import parse
from c8site.parse.keys import SETTINGS
from c8site.parse.tree import Fields, Text
from c8site.problems import Place, Problems, Refused, refuse
from c8site.rules.match import written_score
from c8site.storage import display_path, read_bytes, require_ending
from c8site.wording import counted


@click.command()
@click.argument("sources", type=console.FILE, nargs=-1, required=True, metavar="SOURCE...")
@click.argument("target", type=console.FILE)
@setting_options
def convert(sources: tuple[Path, ...], target: Path, **options: Any) -> None:
    """Copy an event into a new workbook or YAML file.

    SOURCE can also be .ods, .xls, .xlsm, or .csv with a Round column; or a CSV file for each sheet, named like
    "Round 1.csv" and "Players.csv", or their folder. The options give the settings that it lacks.

    \b
    Examples:
      c8site convert events/friday.xlsx friday.yaml
      c8site convert old.csv events/old.xlsx --format "single elimination" --date 2025-03-14
      c8site convert exported-sheets events/old.xlsx
    """
    files = [path for source in sources for path in _files(source)]
    require_ending(target)
    named = sources[0] if len(sources) == 1 else target  # the event is called after it, if it has no name
    problems, ignore = Problems(), options["ignore"] or ""
    try:
        if files[0].suffix.lower() in DELIMITED or len(files) > 1:
            root = _read_sheets(
                files, display_path(sources[0] if len(sources) == 1 else files[0].parent), problems, ignore
            )
        else:
            root = read_tree(read_bytes(files[0]), display_path(files[0]), problems, ignore)
    except Refused as refusal:
        raise Refused(problems + refusal.problems) from None
    root.values |= as_fields(given(SETTINGS, options))
    if files[0].suffix.lower() in DELIMITED:
        _infer_settings(root)
    loaded = evaluate(named, parse(root, named.resolve().name if named.is_dir() else named.stem, problems), problems)
    event = loaded.require_valid().event
    create(target, event, event.stated)
    console.report(loaded.problems)
    click.echo(
        f"Made {display_path(target)}: {counted(len(event.players), 'player')}, {counted(len(event.rounds), 'round')}."
    )
    where = display_path(files[0]) if len(files) == 1 else "the CSV files"
    click.echo(f"Any {'comments' if is_yaml(files[0]) else 'sheets and columns'} of your own stay in {where}.")
    console.next_step(f"check its settings, then: c8site standings {console.argument(display_path(target))}")


def _files(source: Path) -> list[Path]:
    if not source.is_dir():
        require_ending(source, EVENT_ENDINGS + CONVERTIBLE)
        return [source]
    files = [path for path in source.iterdir() if path.suffix.lower() in DELIMITED and not is_stray(path, source)]
    if not files:
        message = 'this folder has no CSV files. Name one file, or export each sheet to it as "Round 1.csv" and so on.'
        raise refuse(Place(display_path(source)), "not-an-event", message)
    return sorted(files, key=lambda path: sort_key(path.name))


def _read_sheets(files: list[Path], name: str, problems: Problems, ignore: str) -> Fields:
    for path in (path for path in files if path.suffix.lower() not in DELIMITED):
        message = "only CSV files can be joined into one event. Convert this file by itself."
        raise refuse(Place(display_path(path)), "wrong-ending", message)
    return read_sheet_files({display_path(path): read_bytes(path) for path in files}, name, problems, ignore)


def _infer_settings(root: Fields) -> None:
    """A CSV file has no settings. Two of them show in its tables."""
    tables = [table for round_ in parse(root, "", Problems()).rounds for table in round_.tables]
    size = max((len(table.players) for table in tables), default=2)
    counts_cards = any(score and score.game_points for score in map(written_score, tables))
    for key, label, value, shows in (
        ("tablesize", "table size", size, size > 2),
        ("points", "points", "yes", counts_cards),
    ):
        if shows and key not in root.values:
            root.values[key] = Text(str(value), root.place)
            click.echo(f'Going by the tables, "{label}" is set to {value}.')
