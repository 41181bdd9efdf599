from pathlib import Path
from typing import Any

import click

from c8site.commands import console
from c8site.commands.options import as_fields, setting_options
from c8site.editing.record import create
from c8site.formats.kinds import CONVERTIBLE, EVENT_ENDINGS, is_yaml, read_tree
from c8site.load import evaluate
from c8site.parse.event import parse
from c8site.parse.tree import Fields, Text
from c8site.problems import Problems, Refused
from c8site.rules.match import written_score
from c8site.storage import display_path, read_bytes, require_ending
from c8site.wording import counted


@click.command()
@click.argument("source", type=console.FILE)
@click.argument("target", type=console.FILE)
@setting_options
def convert(source: Path, target: Path, **options: Any) -> None:
    """Copy an event into a new workbook or YAML file.

    SOURCE can also be .ods, .xls, or .csv with a Round column. The options give the settings that it lacks.

    \b
    Examples:
      c8site convert events/friday.xlsx friday.yaml
      c8site convert old.csv events/old.xlsx --format "single elimination" --date 2025-03-14
    """
    require_ending(source, EVENT_ENDINGS + CONVERTIBLE)
    require_ending(target)
    problems = Problems()
    try:
        root = read_tree(read_bytes(source), display_path(source), problems)
    except Refused as refusal:
        raise Refused(problems + refusal.problems) from None
    root.values |= as_fields(options)
    if source.suffix.lower() in (".csv", ".tsv"):
        _infer_settings(root)
    loaded = evaluate(source, parse(root, source.stem, problems), problems)
    event = loaded.require_valid().event
    create(target, event, event.stated)
    console.report(loaded.problems)
    click.echo(
        f"Made {display_path(target)}: {counted(len(event.players), 'player')}, {counted(len(event.rounds), 'round')}."
    )
    click.echo(
        f"Any {'comments' if is_yaml(source) else 'sheets and columns'} of your own stay in {display_path(source)}."
    )
    console.next_step(f"check its settings, then: c8site standings {console.argument(display_path(target))}")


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
