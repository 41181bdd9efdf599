"""Other ways to pair a Swiss round. Each gives the seconds of its pairing call alone."""

import json
import shutil
import subprocess
import time
from pathlib import Path
from unittest import mock

import rustworkx

from c8site.model import Event
from c8site.rules.results import Results
from tests.rules.reference import Field

TIME_OUT = 60
_NODE = """
import { Swiss } from "tournament-pairings";
import { readFileSync } from "node:fs";
const [players, round] = JSON.parse(readFileSync(0));
const start = performance.now();
Swiss(players, round);
console.log((performance.now() - start) / 1000);
"""


def install_tournament_pairings() -> bool:
    npm = shutil.which("npm")
    command = [npm or "", "install", "--silent", "--ignore-scripts", "--prefix", ".", "tournament-pairings@2.0.1"]
    return bool(npm) and subprocess.run(command).returncode == 0


def tournament_pairings(event: Event) -> float | None:
    """None after the time-out."""
    players = [
        {"id": row.player, "score": row.figures[0], "avoid": [name for line in row.lines for name in line.opponents]}
        for row in Results(event).standings
    ]
    command, data = ["node", "--input-type=module", "-e", _NODE], json.dumps([players, len(event.rounds) + 1]).encode()
    try:
        return float(subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True, timeout=TIME_OUT).stdout)
    except subprocess.TimeoutExpired:
        return None


def py4swiss(event: Event) -> float:
    """It reads chess's TRF format, and follows the Dutch system, which also balances colours."""
    from py4swiss.engines import DutchEngine
    from py4swiss.trf import TrfParser

    rows = {row.player: row for row in Results(event).standings}
    numbers = {player.name: n for n, player in enumerate(event.players, 1)}
    lines = [f"XXR {len(event.rounds) + 2}", "XXC white1"]
    last_colour: dict[str, str] = {}
    games: dict[str, str] = dict.fromkeys(numbers, "")
    for n, round_ in enumerate(event.rounds):
        for table in round_.tables:
            white, black = sorted(table.players, key=lambda name: last_colour.get(name, "").count("w"))
            for name, other, colour in ((white, black, "w"), (black, white, "b")):
                last_colour[name] = last_colour.get(name, "") + colour
                result = {"win": "1", "draw": "=", "loss": "0"}[rows[name].lines[n].result]
                games[name] += f"  {numbers[other]:>4} {colour} {result}"
    for name, number in numbers.items():
        wins, _, draws = rows[name].record
        lines.append(
            f"001 {number:>4}      {name:<33} {2000:>4}{'':28}{wins + draws / 2:>4.1f} {number:>4}{games[name]}"
        )
    Path("event.trf").write_text("\n".join(lines) + "\n")
    tournament = TrfParser.parse(Path("event.trf"))
    start = time.perf_counter()
    DutchEngine.generate_pairings(tournament)
    return time.perf_counter() - start


def whole_graph(event: Event) -> tuple[float, bool]:
    """Also whether c8site's pairing costs the same as this optimum. Building the graph is not timed."""
    match, seconds = rustworkx.max_weight_matching, []

    def timed(*arguments: object, **options: object) -> object:
        start = time.perf_counter()
        matching = match(*arguments, **options)
        seconds.append(time.perf_counter() - start)
        return matching

    field = Field(event)
    with mock.patch("rustworkx.max_weight_matching", timed):
        optimum = field.whole_graph()
    return seconds[0], field.cost(optimum) == field.cost(field.chosen())
