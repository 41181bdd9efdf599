"""Finds the event that a command is about."""

import datetime
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from c8site.club.folder import enclosing_root, event_files, find_root
from c8site.club.remembered import FilesLongOver, KnownFiles
from c8site.commands.console import on_terminal, shell_quoted
from c8site.load import Loaded, load
from c8site.names import clean
from c8site.problems import Place, Problems, refuse
from c8site.rules.placings import has_placings_only
from c8site.storage import display_path, file_stamp, require_ending
from c8site.wording import did_you_mean, listed, quoted

if TYPE_CHECKING:
    from c8site.editing.session import Session

ALWAYS_READ = 10  # of the events that were saved last
JUST_ENDED = 6 * 3600  # seconds
# Right after one event's end, these may be meant for it, and must not go to the next one unasked.
_FOLLOW_AN_END = ("pair", "score", "undo", "recover")


def session_for(file: Path | None, force: bool) -> "Session":
    """Opens, for a change, the event that a command names or else tonight's."""
    from c8site.editing.session import Session

    if file:
        return Session(file_named(file), force=force)
    loaded = tonights_event()
    return Session(loaded.path, loaded, force=force)


def file_named(path: Path) -> Path:
    """The file that an argument names: a path, a path from the site's top, or the name of one of its events."""
    if not path.exists() and not path.is_absolute() and (root := enclosing_root(Path.cwd())):
        events = event_files(root, Problems())
        typed = clean(str(path))  # macOS may spell an accent in two parts
        found = [event for event in events if event == root / path or typed in map(clean, (event.name, event.stem))]
        if not (found or path.suffix):
            advice = did_you_mean(str(path), (event.stem for event in events), "Give the name of its file.")
            raise refuse(Place(), "which-event", f"this site has no event called {quoted(str(path))}.", advice)
        path = found[0] if len(found) == 1 else path
    require_ending(path)
    return path


def tonights_event() -> Loaded:
    """The event that a command takes when it is given no file. If several fit alike, it asks."""
    command, events = click.get_current_context().info_name or "", _candidates(find_root())
    options = _most_pressing(events)
    if command in _FOLLOW_AN_END and options and all(map(_is_unstarted, options)):
        options += filter(_has_just_ended, events)
    return _one_of(options, command)


def _candidates(root: Path) -> list[Loaded]:
    """Reads a site's events. Years of them would take seconds, so those known to be long over are passed by."""
    paths = event_files(root, Problems())
    if len(paths) <= ALWAYS_READ:
        return list(map(load, paths))
    latest, over = set(sorted(paths, key=file_stamp)[-ALWAYS_READ:]), KnownFiles(root, FilesLongOver)
    events = [load(path) for path in paths if path in latest or path not in over]
    yesterday = datetime.date.today() - datetime.timedelta(days=1)
    finished = ((each.data, each.results) for each in events if each.results and each.results.status == "finished")
    over.keep(data for data, results in finished if (results.settings.date or datetime.date.min) < yesterday)
    return events


def _is_unstarted(loaded: Loaded) -> bool:
    return bool(loaded.event and not loaded.event.rounds and not has_placings_only(loaded.event))


def _has_just_ended(loaded: Loaded) -> bool:
    """Whether an event is over, and was saved within hours. One with an old date was only corrected or brought in."""
    if not (loaded.results and loaded.results.status == "finished"):
        return False
    date, today = loaded.results.settings.date, datetime.date.today()
    is_current = date is None or (today - date).days < 2 or loaded.results.format.any_order
    return is_current and time.time() - loaded.path.stat().st_mtime < JUST_ENDED


def _most_pressing(events: list[Loaded]) -> list[Loaded]:
    """The events that come first in the order that docs/commands.md gives."""
    today = datetime.date.today()
    recent = (today, today - datetime.timedelta(days=1))  # an evening can run past midnight

    def urgency(loaded: Loaded) -> tuple[int, float]:
        event, date = loaded.event, loaded.event and loaded.event.settings.date
        if _is_unstarted(loaded):
            return (1 if date is None or date in recent else 3), 0
        if not (loaded.results.status == "finished" if loaded.results else event and event.settings.finished):
            if event and event.settings.is_long_league(today):
                return 2, 1
            return 0, 0  # one with errors may be the very one whose scores were just typed
        return (2, 0) if date in recent else (4, -loaded.path.stat().st_mtime)

    most = min(map(urgency, events), default=None)
    return [event for event in events if urgency(event) == most]


def _one_of(options: list[Loaded], command: str) -> Loaded:
    if len(options) == 1:
        return options[0]
    if not options:
        message = 'there is no event yet. Name a file, or start one with "c8site new events/NAME.xlsx".'
        raise refuse(Place(), "which-event", message)
    names = [display_path(option.path) for option in options]
    labels = [f"{name} (just ended)" if _has_just_ended(e) else name for name, e in zip(names, options, strict=True)]
    if not on_terminal():
        message = f"it could be {listed(labels, 'or')}. Name one, as in: c8site {command} {shell_quoted(names[0])}"
        raise refuse(Place(), "which-event", message)
    for n, name in enumerate(labels, 1):
        click.echo(f"{n:>3}  {name}")
    chosen: int = click.prompt("Which event", type=click.IntRange(1, len(options)))
    return options[chosen - 1]
