"""Getting a round into a workbook that is open: by the clipboard, or by waiting until it is closed."""

import time

import click

from c8site.commands import clipboard, console
from c8site.commands.announce import announce
from c8site.editing import pairing
from c8site.editing.pairing import Due, Mode
from c8site.editing.session import Session
from c8site.load import Loaded
from c8site.problems import Refused
from c8site.storage import display_path

POLL_SECONDS = 0.3
CLOSED_AFTER = 3  # looks without a lock, since a save can lift it for a moment


def offer_rows(loaded: Loaded, due: Due) -> None:
    paste = pairing.paste(loaded, due)
    if clipboard.copy(paste.text):
        click.echo("\nThe workbook is open, so the round is on your clipboard.")
    else:
        click.echo(f"\nThe workbook is open, and there is no clipboard here. Copy these rows:\n\n{paste.text}")
    if paste.over_formulas:
        click.echo("Pasting would replace formulas of yours. To keep them, close the workbook instead.")
    if paste.new_headers:
        click.echo("It replaces the old headers. If the sheet then refuses a score, clear the sheet's data validation.")
    sheet, cell = paste.corner.sheet, paste.corner.within.rpartition("!")[2]
    add = "" if paste.exists else f'Add a sheet called "{sheet}". '
    console.heading(f"{add}Paste at {paste.corner.within}, then save.")
    click.echo(f'That is cell {cell} of the sheet "{sheet}". If it asks how to paste, click OK.')


def wait(session: Session, seen: Loaded, due: Due, mode: Mode) -> None:
    """Until the round is pasted and saved, or the workbook is closed."""
    number, unlocked = due.proposal.round.number, 0
    before = _seats(seen, number)
    click.echo("Waiting for that. Or close the workbook, and c8site writes the round itself. Ctrl-C stops.")
    while True:
        time.sleep(POLL_SECONDS)
        unlocked = 0 if session.open_in_office() else unlocked + 1
        closed = unlocked >= CLOSED_AFTER
        try:
            if (now := session.read()) is seen and not closed:
                continue
            seen, saved = now, _seats(now, number)
            if saved and saved != before:
                now.require_valid()
                same = saved == [table.players for table in due.event.rounds[-1].tables]
                click.echo(f"Round {number} is saved" + ("." if same else ", with other tables than those above."))
                return
            new = pairing.due(now, mode if saved else "next")
            _follow(now, due, new, is_open=not unlocked)
            due = new
            if closed:
                session.commit(now, due.event)
                click.echo(f"The workbook was closed. Round {number} is recorded in {display_path(session.path)}.")
                return
        except Refused as refusal:
            if closed:
                raise
            if refusal.problems[-1].code != "unreadable":  # else it is halfway through being saved
                console.report(refusal.problems)
                click.echo("Mend that, or undo a paste in the wrong place, and save again. Still waiting.")


def _seats(loaded: Loaded, number: int) -> list[tuple[str, ...]]:
    rounds = loaded.event.rounds if loaded.event else ()
    return [table.players for round_ in rounds if round_.number == number for table in round_.tables]


def _follow(loaded: Loaded, old: Due, new: Due, is_open: bool) -> None:
    """After a save without the round: perhaps a corrected score, perhaps a paste that went astray."""
    if new.proposal.round != old.proposal.round:
        click.echo("\nThe saved changes give another round:")
        announce(new)
        if is_open:
            offer_rows(loaded, new)
    elif is_open:
        console.report(new.problems)
        click.echo(f"Saved, but the round is not at {pairing.paste(loaded, new).corner.within} yet. Still waiting.")
