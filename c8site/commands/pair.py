import time
from pathlib import Path

import click

from c8site.commands import choose, clipboard, console
from c8site.files.safe import office_lock
from c8site.files.source import is_yaml, read_bytes, shown
from c8site.load import load
from c8site.model import Round
from c8site.problems import Place, Refused, refuse
from c8site.record import NextRound
from c8site.rules import decks
from c8site.rules.schedule import minutes
from c8site.rules.seating import first_player
from c8site.words import listed

POLL_SECONDS = 0.3


@click.command()
@click.argument("file", type=console.FILE, required=False)
@click.option("--dry-run", is_flag=True, help="Show the round, and write nothing.")
@click.option("--redo", is_flag=True, help="Pair the last round again, if it has no results yet.")
@click.option("--force", is_flag=True, help="Write in spite of a lock file that a crash left behind.")
def pair(file: Path | None, dry_run: bool, redo: bool, force: bool) -> None:
    """Pair the next round and record it. With no FILE, in the event under way.

    If the workbook is open, the round goes to the clipboard for you to paste.

    \b
    Examples:
      c8site pair
      c8site pair events/friday.xlsx --dry-run
      c8site pair --redo      after a corrected score, a drop or a late arrival
    """
    path = choose.named(file) if file else choose.under_way("pair")
    try:
        due = NextRound(path, redo)
    except Refused as refusal:
        if office_lock(path) and any(problem.code in ("no-result", "too-few-players") for problem in refusal.problems):
            refusal.problems.warn(Place(shown(path)), "locked", "this workbook is open. Have you saved what you typed?")
        raise
    _show(due)
    number = due.proposal.round.number
    if dry_run:
        console.next_step("nothing was written. Run this without --dry-run to record the round.")
        return
    if redo and _recorded(path, due.data, number) == due.proposal.round:
        click.echo(f"That is round {number} as it is recorded, so nothing changes.")
    elif (lock := None if force or is_yaml(path) else office_lock(path)) is None:
        due.write()
        click.echo(f"Round {number} is recorded in {shown(path)}.")
    else:
        _offer_rows(due)
        if not console.on_terminal():
            message = (
                "this workbook is open, so nothing was written. Paste the rows and save, or close it and pair again."
            )
            raise refuse(Place(shown(path)), "locked", f"{message} If a crash left {lock.name} behind, add --force.")
        _wait(due, redo)
    console.next_step('enter the results, save, and run "c8site pair" again.')


def _show(due: NextRound) -> None:
    results, (round_, terms, *_) = due.results, due.proposal
    settings = results.settings
    if settings.decks == "draft" and round_.number == 1:
        _show_draft(decks.draft_circles(results.event))
    of = "" if terms.knockout else f" of {results.swiss_rounds}"
    console.heading(
        f"{settings.name}: round {round_.number}{of} (best of {terms.best_of}, {minutes(results.event, terms)} minutes)"
    )
    width = 4 if settings.decks == "random" else 2
    rows = [
        [t.number, " v ".join(t.players), t.deck_owner or "nobody brought one", first_player(t, results.players)]
        for t in round_.tables
    ]
    rows += [["Bye", bye.player, "", ""] for bye in round_.byes]
    console.table(["Table", "Players", "Deck", "Goes first"][:width], [row[:width] for row in rows], (1, 2, 3))
    if settings.matching_discards and settings.decks != "random":
        click.echo("Each discard must match the last card discarded.")
    console.report(due.problems)  # last, where a long list of tables does not push them off the screen


def _show_draft(circles: list[list[str]]) -> None:
    console.heading(f"The draft: bring {sum(map(len, circles)) * decks.POOL_SIZE} cards")
    click.echo(
        f"Each player gets {len(decks.PASSES)} piles of {decks.PILE_SIZE}, passed {listed(decks.PASSES, 'then')}."
    )
    for n, circle in enumerate(circles, 1):
        click.echo(f"Circle {n}, clockwise: {', '.join(circle)}")
    click.echo()


def _offer_rows(due: NextRound) -> None:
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


def _recorded(path: Path, data: bytes, number: int) -> Round | None:
    event = load(path, data).event
    return next((round_ for round_ in event.rounds if round_.number == number), None) if event else None


def _wait(due: NextRound, redo: bool) -> None:
    """Until the round is pasted and saved, or the workbook is closed. A score corrected meanwhile is followed."""
    path, number, seen = due.path, due.proposal.round.number, due.data
    before = _recorded(path, seen, number)
    click.echo("Waiting for that. Or close the workbook, and c8site writes the round itself. Ctrl-C stops.")
    unlocked = 0
    while True:
        time.sleep(POLL_SECONDS)
        unlocked = 0 if office_lock(path) else unlocked + 1  # a save can lift the lock for a moment
        try:
            data = read_bytes(path)
            if data != seen or unlocked > 2:
                seen = data
                if (pasted := _recorded(path, data, number)) not in (None, before):
                    load(path, data).sound()
                    same = pasted and [t.players for t in pasted.tables] == [
                        t.players for t in due.proposal.round.tables
                    ]
                    click.echo(f"Round {number} is saved" + ("." if same else ", with other tables than those above."))
                    return
                shown_before, due = due.proposal.round, NextRound(path, redo and pasted is not None)
                if due.proposal.round != shown_before:
                    click.echo("\nThe saved changes give another round:")
                    _show(due)
                    if not unlocked:
                        _offer_rows(due)
                elif not unlocked:
                    console.report(due.problems)
                    click.echo(f"Saved, but round {number} is not at {due.plan.corner.within} yet. Still waiting.")
                if unlocked > 2:
                    due.write()
                    click.echo(f"The workbook was closed. Round {number} is recorded in {shown(path)}.")
                    return
        except Refused as refusal:
            if unlocked > 2:
                raise
            if refusal.problems[-1].code != "unreadable":  # else it is halfway through being saved
                console.report(refusal.problems)
                click.echo("Mend that, or undo a paste in the wrong place, and save again. Still waiting.")
