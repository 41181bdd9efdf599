import json
import sys
from pathlib import Path

import click

from c8site.club.folder import enclosing_root, how_to_publish
from c8site.commands import choose, console
from c8site.load import load
from c8site.rules.document import document
from c8site.rules.results import Results
from c8site.rules.standings import STEPS, steps_in_use
from c8site.storage import display_path
from c8site.validate.pairing import check_proposal
from c8site.wording import counted


@click.command()
@click.argument("file", type=console.FILE, required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the results document and nothing else.")
def standings(file: Path | None, as_json: bool) -> None:
    """Print the standings. With no FILE, those of the event under way, or else the latest.

    \b
    Examples:
      c8site standings events/friday.xlsx
      c8site standings events/friday.xlsx --json
    """
    path = choose.named(file) if file else choose.for_standings()
    loaded = load(path)
    results = loaded.require_valid()
    console.report(loaded.problems)
    if as_json:
        console.report(check_proposal(results))
        plain = "utf" not in (sys.stdout.encoding or "").lower()  # escapes lose nothing, where ? would
        click.echo(json.dumps(document(results), indent=2, ensure_ascii=plain))
        return
    _print(results)
    if results.status == "finished":
        console.next_step(f'"c8site serve" shows the site. {how_to_publish(enclosing_root(Path.cwd()))}')
    elif results.playing:
        console.next_step("enter the missing results, and save.")
    else:
        console.next_step(f"c8site pair {console.argument(display_path(path))}")


def _print(results: Results) -> None:
    waiting = sum(not match.over for played in results.rounds[-1:] for match in played.matches)
    when = {"upcoming": "not started", "finished": "final standings", "running": f"after round {len(results.rounds)}"}
    playing = f"round {len(results.rounds)}, {counted(waiting, 'table')} still playing"
    console.heading(f"{results.settings.name}: {playing if waiting else when[results.status]}")
    steps = steps_in_use(results.settings) if results.swiss else []
    knockout = results.knockout if results.knockout_rounds else None
    rows = []
    for row in results.standings:
        note = "dropped" if results.players[row.player].left_before(results.next_number) else ""
        if knockout and row.player in knockout.seeds and not note:
            exit_ = knockout.exits.get(row.player)
            note = f"out in round {exit_.round}" if exit_ else "winner" if knockout.over else "still in"
        record = ["-".join(map(str, row.record))] if steps else []
        rows.append([row.rank, row.player, *record, *(row.figures[n] for n in steps), note])
    titles = ["Rank", "Player", *(["W-L-D"] if steps else []), *(STEPS[n].short for n in steps), ""]
    console.table(titles, rows, (1, len(titles) - 1))
    if steps:
        key = ", ".join(f"{STEPS[n].short} {STEPS[n].label}" for n in steps)
        click.secho(click.wrap_text(f"Ranked by: {key}.", 78), dim=True)
