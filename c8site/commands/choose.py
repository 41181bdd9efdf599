"""Finding the event that a command is about."""

import datetime
from pathlib import Path

import click

from c8site.club.folder import enclosing_root, event_files, find_root
from c8site.commands.console import argument, on_terminal
from c8site.load import Loaded, load
from c8site.problems import Place, Problems, refuse
from c8site.rules.placings import has_placings_only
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


def tonights_event(command: str) -> Loaded:
    return _one_of(most_pressing(_events()), command)


def for_standings() -> Loaded:
    """The running event or, with none running, the one just worked on."""
    events = _events()
    # An event with errors may be the very one whose scores were just typed.
    options = [e for e in events if e.results is None or e.results.status == "running"]
    if not options and any(e.results and e.results.status == "finished" for e in events):
        options = [max(events, key=lambda e: e.path.stat().st_mtime)]
    return _one_of(most_pressing(options) or events, "standings")


def most_pressing(events: list[Loaded]) -> list[Loaded]:
    today = datetime.date.today()
    recent = (today, today - datetime.timedelta(days=1))  # an evening can run past midnight

    def urgency(loaded: Loaded) -> tuple[int, float]:
        event, date = loaded.event, loaded.event and loaded.event.settings.date
        if event and not event.rounds and not has_placings_only(event):
            return (1 if date is None or date in recent else 3), 0
        if not (loaded.results.status == "finished" if loaded.results else event and event.settings.finished):
            if event and event.settings.format == "round robin" and date and date < recent[1]:
                return 2, 1  # a league runs for weeks, beside each night's own event
            return 0, 0  # one with errors may be the very one whose scores were just typed
        return (2, 0) if date in recent else (4, -loaded.path.stat().st_mtime)

    most = min(map(urgency, events), default=None)
    return [event for event in events if urgency(event) == most]


def _events() -> list[Loaded]:
    return [load(path) for path in event_files(find_root(), Problems())]


def _one_of(options: list[Loaded], command: str) -> Loaded:
    if len(options) == 1:
        return options[0]
    if not options:
        message = 'there is no event yet. Name a file, or start one with "c8site new events/NAME.xlsx".'
        raise refuse(Place(), "which-event", message)
    names = [display_path(option.path) for option in options]
    if not on_terminal():
        message = f"it could be {listed(names, 'or')}. Name one, as in: c8site {command} {argument(names[0])}"
        raise refuse(Place(), "which-event", message)
    for n, name in enumerate(names, 1):
        click.echo(f"{n:>3}  {name}")
    chosen: int = click.prompt("Which event", type=click.IntRange(1, len(options)))
    return options[chosen - 1]
