"""The command convert, which copies an event into another kind of file or imports a club's spreadsheet."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from c8site.club.folder import enclosing_root, files_in, is_system_file
from c8site.commands import console
from c8site.commands.options import setting_options, typed_options
from c8site.editing.create import create
from c8site.editing.events import require_publishable_name
from c8site.editing.typed import Typed
from c8site.formats.kinds import CONVERTIBLE, DELIMITED, EVENT_ENDINGS, is_yaml, read_tree
from c8site.formats.workbook.read.book import is_sheet_name, read_csv_files
from c8site.load import evaluate, load
from c8site.names import INVISIBLE, sort_key, squash
from c8site.parse.event import parse
from c8site.parse.keys import SETTINGS
from c8site.parse.tree import Fields, Text, fields_from_typed
from c8site.problems import Place, Problems, Refused, refuse
from c8site.rules.match import written_score
from c8site.storage import create_file, display_path, read_bytes, require_ending
from c8site.wording import counted, listed, quoted

if TYPE_CHECKING:
    from c8site.editing.create import NewFiles
    from c8site.importing.events import ImportedEvent
    from c8site.importing.plan import Choices, ImportPlan

_FEW = 20  # events, each of which gets a line of its own


@click.command()
@click.argument("sources", type=console.FILE, nargs=-1, required=True, metavar="SOURCE...")
@click.argument("target", type=console.FILE)
@click.option("--shape", help='"match list", "placings", "crosstable", "wall chart" or "list of players".')
@click.option("--column", "columns", multiple=True, metavar='"HEADER=ROLE"', help="What a column holds. Repeat it.")
@click.option("--workbooks", is_flag=True, help="If TARGET is a folder, make workbooks there and not YAML files.")
@setting_options
def convert(
    sources: tuple[Path, ...],
    target: Path,
    shape: str | None,
    columns: tuple[str, ...],
    workbooks: bool,
    **options: Any,
) -> None:
    """Copy an event into a new workbook or YAML file, or import a club's own spreadsheet.

    SOURCE can also be .ods, .xls, .xlsm or .csv; or a CSV file for each sheet, named like "Round 1.csv" and
    "Players.csv", or their folder. For a file of several events, TARGET is a folder. The other options give the
    settings that SOURCE lacks.

    \b
    Examples:
      c8site convert events/friday.xlsx friday.yaml
      c8site convert crosstable.xlsx events/old.xlsx --date 2025-03-14
      c8site convert history.csv events --column "night=Event" --column "p1 score=Wins 1"
    """
    from c8site.importing.recognise import plan_import

    files, typed = [path for source in sources for path in _files(source)], typed_options(SETTINGS, options)
    if not _is_folder(target):
        require_ending(target)
        require_publishable_name(target)
    choices, problems = _choices(shape, columns, typed), Problems()
    is_one = len(files) == 1 and not sources[0].is_dir()
    if (shape or columns) and (not is_one or is_yaml(files[0])):
        raise click.UsageError("--shape and --column are for one spreadsheet or CSV file.")
    plan = plan_import(read_bytes(files[0]), display_path(files[0]), choices, problems) if is_one else None
    if plan and not (files[0].suffix.lower() in DELIMITED and is_sheet_name(files[0].stem) and not plan.is_sure):
        _import(plan, files[0], target, ".xlsx" if workbooks else ".yaml", problems)
    else:
        named = sources[0] if len(sources) == 1 else target  # the event is called after it, if it has no name
        stem = named.resolve().name if named.is_dir() else named.stem
        if _is_folder(target):
            require_publishable_name(target := target / f"{stem}.{'xlsx' if workbooks else 'yaml'}")
        _copy(files, sources, target, stem, typed)


def _is_folder(target: Path) -> bool:
    return target.is_dir() or not target.suffix


def _choices(shape: str | None, columns: tuple[str, ...], typed: Typed) -> "Choices":
    from c8site.importing.plan import Choices
    from c8site.importing.roles import read_role, read_shape

    pairs = [column.rpartition("=") for column in columns]
    if not all(sign for _, sign, _ in pairs):
        raise click.BadParameter('give a header and its role, as in "home=Player 1".', param_hint="--column")
    roles = tuple((header.strip(), read_role(role)) for header, _, role in pairs)
    return Choices(read_shape(shape) if shape else None, roles, typed)


def _files(source: Path) -> list[Path]:
    if not source.is_dir():
        if source.suffix.lower() not in EVENT_ENDINGS + CONVERTIBLE:
            advice = "Open it in a spreadsheet program, and save it as .xlsx or .csv."
            raise refuse(Place(display_path(source)), "wrong-ending", "c8site can't read this kind of file.", advice)
        return [source]
    files = [path for path in source.iterdir() if path.suffix.lower() in DELIMITED and not is_system_file(path, source)]
    if not files:
        message = 'this folder has no CSV files. Name one file, or put "Round 1.csv" and so on into it.'
        raise refuse(Place(display_path(source)), "not-an-event", message)
    return sorted(files, key=lambda path: sort_key(path.name))


def _copy(files: list[Path], sources: tuple[Path, ...], target: Path, stem: str, typed: Typed) -> None:
    """Copies an event that the usual reader understands."""
    problems, ignore, is_csv = Problems(), typed.get("ignore", ""), files[0].suffix.lower() in DELIMITED
    try:
        for path in (path for path in files if len(files) > 1 and path.suffix.lower() not in DELIMITED):
            message = "only CSV files can be joined into one event. Convert this file by itself."
            raise refuse(Place(display_path(path)), "wrong-ending", message)
        if is_csv:
            name = display_path(sources[0] if len(sources) == 1 else files[0].parent)
            root = read_csv_files({display_path(path): read_bytes(path) for path in files}, name, problems, ignore)
        else:
            root = read_tree(read_bytes(files[0]), display_path(files[0]), problems, ignore)
    except Refused as refusal:
        raise Refused(problems + refusal.problems) from None
    root.values |= fields_from_typed(typed)
    if is_csv:
        _infer_settings(root)
    loaded = evaluate(target, parse(root, stem, problems), problems)
    event = loaded.require_valid().event
    create(target, event, event.stated)
    console.report(loaded.problems)
    size = f"{counted(len(event.players), 'player')}, {counted(len(event.rounds), 'round')}"
    click.echo(f"Made {display_path(target)}: {size}.")
    own = "comments" if is_yaml(files[0]) else "columns" if is_csv else "sheets and columns"
    click.echo(f"Any {own} of your own stay in {display_path(files[0]) if len(files) == 1 else 'the CSV files'}.")
    console.print_next_step(f"check its settings, then: c8site standings {console.shell_quoted(display_path(target))}")


def _infer_settings(root: Fields) -> None:
    """Sets "table size" and "points" as the tables show them, since a CSV file has no settings."""
    tables = [table for round_ in parse(root, "", Problems()).rounds for table in round_.tables]
    size = max((len(table.players) for table in tables), default=2)
    counts_cards = any(score and score.game_points for score in map(written_score, tables))
    for key, value, shows in (("table size", size, size > 2), ("points", "yes", counts_cards)):
        if shows and squash(key) not in root.values:
            root.values[squash(key)] = Text(str(value), root.place)
            click.echo(f'Going by the tables, "{key}" is set to {value}.')


def _print_clean(text: str) -> None:
    """Prints a line that quotes a file, without any characters that would control the terminal."""
    click.echo(INVISIBLE.sub("", text))


def _import(plan: "ImportPlan", source: Path, target: Path, ending: str, problems: Problems) -> None:
    """Writes the events of a club's own spreadsheet. While a column is only guessed, it suggests a command instead."""
    _show_columns(plan)
    if not plan.is_sure:
        unsure = listed(quoted(column.name) for column in plan.columns if column.is_unsure)
        fault, advice = f"c8site can only guess what {unsure} may hold.", "Check the roles, and try"
        if plan.missing_roles:
            advice = f"If the file is not {plan.what}, change the shape. Put a header or a letter for each COLUMN in"
        elif plan.shape == "placings" and not plan.main.columns("Place") and len(plan.main.columns("Name")) == 1:
            fault = f"c8site sees no column of places, but can rank the players by {unsure}."
        elif plan.shape == "list of players" and not plan.problems.failed:
            fault = "c8site sees names here, but no places or results."
            advice = 'If a column has them, name it as in --column "HEADER=Place". If nobody has played yet, try'
        if not plan.problems.failed:
            plan.problems.error(Place(plan.file), "unknown-headers", fault)
        console.report(problems + plan.problems)
        click.echo(f"Nothing was written. {advice}:\n  {_command(plan, source, target)}", err=True)
        raise SystemExit(1)
    if len(plan.drafts) > 1 and not _is_folder(target):
        fault = f"this file holds {counted(len(plan.drafts), 'event')}, so name a folder for them."
        raise refuse(Place(plan.file), "wrong-ending", fault, f"Try: {_command(plan, source, target.parent)}")
    new, root = _new_files(target, ending)
    events: list[ImportedEvent] = []
    failed = False
    for number, event in enumerate(plan.events(), 1):
        events.append(event)
        failed = failed or event.problems.failed
        if event.results and not failed:
            new.add(event.results.event, path=None if _is_folder(target) else target)
        if len(plan.drafts) > _FEW and number * 10 // len(plan.drafts) > (number - 1) * 10 // len(plan.drafts):
            click.echo(f"Read {number} of {len(plan.drafts)} events.")
    if (problems := Problems(problems + plan.all_problems(events))).failed:
        raise Refused(problems)
    _write(new, root, source)
    console.report(problems)
    _show_events(new, [event for event in events if event.results], root)


def _show_columns(plan: "ImportPlan") -> None:
    _print_clean(f"{plan.file} is taken as {plan.what}:")
    for column in (column for column in plan.columns if column.role != "Ignore"):
        _print_clean(f"  {column.name} = {column.role}{' (a guess)' if column.is_unsure else ''}")
    if ignored := [quoted(column.name) for column in plan.columns if column.role == "Ignore"]:
        _print_clean(f"  Ignore: {listed(ignored, most=30)}")
    if plan.other_sheets:
        _print_clean(f"  Sheets that are passed over: {listed(map(quoted, plan.other_sheets))}")


def _command(plan: "ImportPlan", source: Path, target: Path) -> str:
    """Writes the command again, with each guess filled in."""
    several = len(plan.drafts) > 1 and not _is_folder(target)
    words = [display_path(source), display_path(target.parent if several else target), "--shape", plan.shape]
    said = (column for column in plan.columns if column.role != "Ignore" or column.name in dict(plan.choices.columns))
    roles = [f"{column.name}={column.role}" for column in said] + [f"COLUMN={role}" for role in plan.missing_roles]
    words += [word for role in roles for word in ("--column", role)]
    words += [word for key, text in plan.choices.settings.items() for word in (f"--{key.replace(' ', '-')}", text)]
    return INVISIBLE.sub("", " ".join(["c8site convert", *map(console.shell_quoted, words)]))


def _new_files(target: Path, ending: str) -> "tuple[NewFiles, Path | None]":
    """Starts the files for a target, and gives the site among whose events they will stand, if any."""
    from c8site.club.load import load_club
    from c8site.club.people import People
    from c8site.club.privacy import Redactor
    from c8site.editing.create import NewFiles

    folder = (target if _is_folder(target) else target.parent).absolute()
    root = enclosing_root(folder)
    if root and folder.is_relative_to(root / "events"):
        club = load_club(root)
        return NewFiles(folder, ending, club.loaded, club.redactor), root
    there = [path for path in files_in(folder) if path.parent == folder] if _is_folder(target) else []
    loaded = (load(path) for path in there if path.suffix.lower() in EVENT_ENDINGS)
    return NewFiles(folder, ending, loaded, Redactor(People((), (), Problems()))), None


def _write(new: "NewFiles", root: Path | None, source: Path) -> None:
    from c8site.editing.site_change import change_site

    if root:
        change_site(root, lambda: new.change(source.name))
        return
    made: list[Path] = []
    try:
        for path, data in new.files.items():
            create_file(path, data)
            made.append(path)
    except BaseException:  # outside a site there is no journal, so what was made is taken back here
        for path in made:
            path.unlink()
        raise


def _show_events(new: "NewFiles", events: "list[ImportedEvent]", root: Path | None) -> None:
    for event in events[:_FEW]:
        _print_clean(f"{quoted(event.name)}: {event.summary}.")
        if differing := [row for row in event.compared if row.points_differ]:
            points = (f"{row.standing.player} ({row.file_points:g}, here {row.points:g})" for row in differing)
            _print_clean(f"  The file's own points differ for {listed(points, most=6)}.")
    if events[_FEW:]:
        formats = Counter(event.results.settings.format for event in events if event.results and event.results.rounds)
        click.echo(f"... and {len(events) - _FEW} more. {listed(f'{n} {kind}' for kind, n in formats.items())}".strip())
    if new.there_already:
        _print_clean(f"Imported already, and left as they are: {listed(map(display_path, new.there_already), most=3)}.")
    if new.files:
        _print_clean(f"Made {listed(map(display_path, new.files), most=3)}.")
        first = console.shell_quoted(display_path(next(iter(new.files))))
        console.print_next_step("c8site check" if root and len(new.files) > 1 else f"c8site standings {first}")
