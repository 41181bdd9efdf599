"""Finding the event that a command is about."""

from pathlib import Path

import click

from c8site.club.folder import enclosing_root, event_files, find_root
from c8site.commands.console import argument, on_terminal
from c8site.load import load
from c8site.problems import Place, Problems, refuse
from c8site.storage import display_path, require_ending
from c8site.wording import listed


def named(path: Path) -> Path:
    """A path that does not exist as typed may be one from the site's top, or the name of one of its events."""
    if not path.exists() and not path.is_absolute() and (root := enclosing_root(Path.cwd())):
        events = event_files(root, Problems())
        found = [event for event in events if event == root / path or str(path) in (event.name, event.stem)]
        path = found[0] if len(found) == 1 else path
    require_ending(path)
    return path


def under_way(command: str, or_latest: bool = False) -> Path:
    """The one running event or, with none running, the one that is yet to start."""
    events = [load(path) for path in event_files(find_root(), Problems())]
    # An event with errors may be the very one whose scores were just typed.
    running = [e.path for e in events if e.results is None or e.results.status == "running"]
    options = running or [e.path for e in events if e.results and e.results.status == "upcoming"]
    if or_latest and not running and (over := [e.path for e in events if e.results and e.results.status == "finished"]):
        options = [max(over + options, key=lambda path: path.stat().st_mtime)]  # the one just worked on
    if len(options) == 1:
        return options[0]
    if not options:
        message = 'no event is under way. Name a file, or start one with "c8site new events/NAME.xlsx".'
        raise refuse(Place(), "which-event", message)
    names = [display_path(path) for path in options]
    if not on_terminal():
        message = f"it could be {listed(names, 'or')}. Name one, as in: c8site {command} {argument(names[0])}"
        raise refuse(Place(), "which-event", message)
    for n, name in enumerate(names, 1):
        click.echo(f"{n:>3}  {name}")
    chosen: int = click.prompt("Which event", type=click.IntRange(1, len(options)))
    return options[chosen - 1]
