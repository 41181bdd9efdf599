"""The command standings, which prints an event's standings as a table or as the results document."""

import json
import sys
from pathlib import Path

import click

from c8site.club.folder import enclosing_root, how_to_publish
from c8site.commands import choose, console
from c8site.commands.options import file_argument
from c8site.editing.lost_results import lost_problems
from c8site.load import load
from c8site.rules.document import results_document
from c8site.rules.results import Results
from c8site.rules.standings import Standing
from c8site.storage import display_path
from c8site.validate.pairing import check_proposal
from c8site.wording import counted


@click.command()
@file_argument
@click.option("--json", "as_json", is_flag=True, help="Print the results document and nothing else.")
def standings(file: Path | None, as_json: bool) -> None:
    """Print the standings. With no FILE, those of tonight's event.

    \b
    Examples:
      c8site standings events/friday.xlsx
      c8site standings events/friday.xlsx --json
    """
    loaded = load(choose.file_named(file)) if file else choose.tonights_event()
    results = loaded.require_valid()
    console.report([*loaded.problems, *lost_problems(loaded)])
    if as_json:
        console.report(check_proposal(results))
        plain = "utf" not in (sys.stdout.encoding or "").lower()  # escapes lose nothing, where ? would
        click.echo(json.dumps(results_document(results), indent=2, ensure_ascii=plain))
        return
    _print(results)
    if results.status == "finished":
        console.print_next_step(f'"c8site serve" shows the site. {how_to_publish(enclosing_root(Path.cwd()))}')
    elif results.playing:
        console.print_next_step("enter the missing results, and save.")
    else:
        console.print_next_step(f"c8site pair {console.shell_quoted(display_path(loaded.path))}")


def _print(results: Results) -> None:
    console.print_heading(f"{results.settings.name}: {_progress(results)}")
    steps = results.steps
    rows = []
    for row in results.standings:
        record = ["-".join(map(str, row.record))] if steps else []
        figures = (step.of(row.figures) for step in steps)
        rows.append([row.rank if row.ranked else "-", row.player, *record, *figures, _note(results, row)])
    titles = ["Rank", "Player", *(["W-L-D"] if steps else []), *(step.short for step in steps), ""]
    console.print_table(titles, rows, (1, len(titles) - 1))
    if steps:
        key = ", ".join(f"{step.short} {step.label}" for step in steps)
        click.secho(click.wrap_text(f"Ranked by: {key}.", 78), dim=True)


def _progress(results: Results) -> str:
    paired, waiting = sum(played.paired for played in results.rounds), len(results.open_matches)
    if results.status == "finished":
        return "final standings"
    if results.in_any_order:
        unpaired = ', and more that "c8site pair --rest" will add' if results.unseated else ""
        return f"{counted(waiting, 'match', 'matches')} still to play{unpaired}"
    if waiting:
        return f"round {paired}, {counted(waiting, 'table')} still playing"
    return f"after round {paired}" if paired else "not started"


def _note(results: Results, row: Standing) -> str:
    knockout = results.knockout if results.knockout_rounds else None
    absence = results.absence(row.player, results.next_number)
    if results.placings_only and not results.players[row.player].final_place:
        return "no place on record"
    if absence in ("disqualified", "not checked in", "waiting list", "dropped"):
        return absence
    if knockout is None or row.player not in knockout.entered:
        return ""
    if row.player in knockout.playing_for_third:
        return "played for third" if knockout.third_place and knockout.third_place.over else "plays for third"
    if exit_ := knockout.exits.get(row.player):
        return f"out in round {exit_.round}"
    return "still in" if results.status != "finished" else "winner" if row.rank == 1 else ""
