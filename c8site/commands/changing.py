"""What the commands that change an event share."""

from pathlib import Path

import click

from c8site.commands import choose, console
from c8site.editing.session import Action, Change, Session
from c8site.storage import display_path


def apply(file: Path | None, force: bool, action: Action) -> Change:
    session = open_session(file, force)
    before = {(problem.code, problem.message) for problem in session.read().problems}
    change = session.apply(action)
    say(change)
    problems = change.loaded.problems
    console.report(p for p in problems if p.severity == "error" or (p.code, p.message) not in before)
    return change


def open_session(file: Path | None, force: bool) -> Session:
    return Session(choose.event_file(file, click.get_current_context().info_name or ""), force=force)


def say(change: Change) -> None:
    said = change.said or "That is what the file says already, so nothing changes."
    click.echo(f"{display_path(change.loaded.path)}: {said}")
