"""What the commands that change an event share."""

from pathlib import Path

import click

from c8site.commands import choose, console
from c8site.editing import pairing
from c8site.editing.session import Action, Change, Session
from c8site.load import Loaded
from c8site.model import Event
from c8site.problems import Refused
from c8site.storage import display_path
from c8site.wording import listed

_CURED_BY_PAIRING = {"already-out", "not-in"}


def open_session(file: Path | None, force: bool) -> Session:
    if file:
        return Session(choose.named(file), force=force)
    loaded = choose.tonights_event(click.get_current_context().info_name or "")
    return Session(loaded.path, loaded, force=force)


def apply(session: Session, action: Action, redo: bool | None = None) -> Change:
    """`redo` is the command's --redo, if it has one."""
    before, paired = session.read(), []

    def make(loaded: Loaded) -> Event:
        event = action(loaded.require_event())
        if redo:
            paired.append(pairing.due_again(loaded, event))
        return paired[0].event if paired else event

    try:
        change = session.change(make)
    except Refused as refusal:
        console.report(refusal.problems)
        cured = redo is False and all(problem.code in _CURED_BY_PAIRING for problem in refusal.problems)
        may_redo = cured and pairing.may_pair_again(before.require_event())
        advice = " To make this change and pair the last round again in one step, add --redo." if may_redo else ""
        click.echo(f"Nothing was changed.{advice}", err=True)
        raise SystemExit(1) from None
    say(change)
    _say_consequences(before, change.loaded)
    if paired:
        from c8site.commands.announce import announce

        announce(paired[0])
    else:  # when nothing changes, an old warning may say why
        old = {(p.code, p.message) for p in before.problems if p.severity == "warning" and change.said}
        console.report(p for p in change.loaded.problems if (p.code, p.message) not in old)
    return change


def say(change: Change) -> None:
    said = change.said or "That is what the file says already, so nothing changes."
    click.echo(f"{display_path(change.loaded.path)}: {said}")


def _say_consequences(before: Loaded, after: Loaded) -> None:
    old, new = before.results, after.results
    if old is None or new is None:
        return
    if new.waiting_list and new.waiting_list != old.waiting_list:
        waiting = listed(new.waiting_list, most=6)
        click.echo(f'The event is full. On the waiting list: {waiting}. To let someone in, set their "joined".')
    if old.status == "finished" and new.status != "finished":
        click.echo('The event was finished, and now it is not. If that is a slip, "c8site undo" takes it back.')
