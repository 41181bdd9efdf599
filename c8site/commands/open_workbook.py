"""Getting a round into a workbook that is open: by the clipboard, or by waiting until it is closed."""

import time

import click

from c8site.commands import clipboard, console
from c8site.commands.announce import announce
from c8site.editing.record import NextRound
from c8site.load import load
from c8site.model import Round
from c8site.problems import Refused
from c8site.storage import display_path, office_lock, read_bytes

POLL_SECONDS = 0.3
CLOSED_AFTER = 3  # looks without a lock, since a save can lift it for a moment


def offer_rows(due: NextRound) -> None:
    plan, rows = due.plan, due.plan.for_pasting()
    if clipboard.copy(rows):
        click.echo("\nThe workbook is open, so the round is on your clipboard.")
    else:
        click.echo(f"\nThe workbook is open, and there is no clipboard here. Copy these rows:\n\n{rows}")
    if plan.pastes_over_formulas:
        click.echo("Pasting would replace formulas of yours. To keep them, close the workbook instead.")
    add = "" if plan.exists else f'Add a sheet called "{plan.sheet.name}". '
    cell = plan.corner.within.rpartition("!")[2]
    console.heading(f"{add}Paste at {plan.corner.within}, then save.")
    click.echo(f'That is cell {cell} of the sheet "{plan.sheet.name}". If it asks how to paste, click OK.')


def wait(due: NextRound, redo: bool) -> None:
    """Until the round is pasted and saved, or the workbook is closed."""
    number, seen, unlocked = due.proposal.round.number, due.data, 0
    before = due.recorded_in(seen)
    click.echo("Waiting for that. Or close the workbook, and c8site writes the round itself. Ctrl-C stops.")
    while True:
        time.sleep(POLL_SECONDS)
        unlocked = 0 if office_lock(due.path) else unlocked + 1
        closed = unlocked >= CLOSED_AFTER
        try:
            if (data := read_bytes(due.path)) == seen and not closed:
                continue
            seen, saved = data, due.recorded_in(data)
            if saved and saved != before:
                load(due.path, data).require_valid()
                same = _seats(saved) == _seats(due.proposal.round)
                click.echo(f"Round {number} is saved" + ("." if same else ", with other tables than those above."))
                return
            due = _follow(due, NextRound(due.path, redo and saved is not None), is_open=not unlocked)
            if closed:
                due.write()
                click.echo(f"The workbook was closed. Round {number} is recorded in {display_path(due.path)}.")
                return
        except Refused as refusal:
            if closed:
                raise
            if refusal.problems[-1].code != "unreadable":  # else it is halfway through being saved
                console.report(refusal.problems)
                click.echo("Mend that, or undo a paste in the wrong place, and save again. Still waiting.")


def _seats(round_: Round) -> list[tuple[str, ...]]:
    return [table.players for table in round_.tables]


def _follow(old: NextRound, new: NextRound, is_open: bool) -> NextRound:
    """After a save without the round: perhaps a corrected score, perhaps a paste that went astray."""
    if new.proposal.round != old.proposal.round:
        click.echo("\nThe saved changes give another round:")
        announce(new)
        if is_open:
            offer_rows(new)
    elif is_open:
        console.report(new.problems)
        click.echo(f"Saved, but the round is not at {new.plan.corner.within} yet. Still waiting.")
    return new
