"""Whole commands on one event, start-up included."""

from functools import partial
from pathlib import Path
from statistics import median
from timeit import timeit

import openpyxl

from benchmarks.measure import C8SITE, memory, ratio, script, side_by_side
from c8site.editing.actions import record_result
from c8site.editing.session import Session
from tests.simulate import played, save


def run() -> None:
    save(played(16, 3), Path("small.yaml"))
    check, imports = side_by_side([*C8SITE, "check", "small.yaml"], script("import click, jinja2, yaml"), times=21)
    ratio("check of 16 players, beside importing click, jinja2 and yaml", check.seconds, imports.seconds, 1.5)

    for name, points in (("matches", False), ("score pad", True)):
        save(played(1024, points=points), Path(f"{name}.xlsx"))
        opening = script(f"import openpyxl; openpyxl.load_workbook('{name}.xlsx')")
        standings, opened = side_by_side([*C8SITE, "standings", f"{name}.xlsx"], opening)
        ratio(f"standings of 1,024 by 10 rounds ({name}), beside openpyxl", standings.seconds, opened.seconds, 1)

    kinds = {
        "swiss": {},
        "double elimination, drawn each round": {"format": "double elimination"},
        "double elimination, in a bracket": {"format": "double elimination", "draw": "bracket"},
        "tables of four": {"table_size": 4},
    }
    files = [str(save(played(1024, 5, **settings), Path(f"{n}.yaml"))) for n, settings in enumerate(kinds.values())]
    swiss, *others = side_by_side(*([*C8SITE, "standings", file, "--json"] for file in files))
    for name, cost in zip(list(kinds)[1:], others, strict=True):
        ratio(f"1,024 in {name}, beside Swiss", cost.seconds, swiss.seconds, 3)

    for name in ("late.yaml", "late.xlsx"):
        save(played(1024, 9), Path(name))
        memory(
            f"pair --dry-run, round 10 of 1,024 ({name})",
            *side_by_side([*C8SITE, "pair", name, "--dry-run"], times=1),
            200,
        )

    path = Path("late.xlsx")
    opening = script(f"import openpyxl; openpyxl.load_workbook('{path}')")
    pair, restore = [*C8SITE, "pair", str(path)], partial(path.write_bytes, path.read_bytes())
    shown, recorded, opened = side_by_side([*pair, "--dry-run"], pair, opening, before=restore)
    ratio("pair --dry-run, round 10 of 1,024, beside openpyxl's opening", shown.seconds, opened.seconds, 0.8)
    ratio("pair, which also writes and reads back, beside the same", recorded.seconds, opened.seconds, 0.8)

    _editing()


def _editing() -> None:
    """No simulated match has these scores, so each run writes."""
    for name, points in (("matches", False), ("score pad", True)):
        path = Path(f"{name}.xlsx")
        data = path.read_bytes()
        typed = ["--games", "W,11 12,W W,13"] if points else ["--result", "2-1-3"]
        saving = script(f"import openpyxl; openpyxl.load_workbook('{path}').save('copy.xlsx')")
        scoring = [*C8SITE, "score", str(path), "--table", "1", *typed]
        scored, saved = side_by_side(scoring, saving, before=partial(path.write_bytes, data))
        ratio(f"score in 1,024 by 10 rounds ({name}), beside openpyxl's save", scored.seconds, saved.seconds, 1)

    session = Session(save(played(64, 6), Path("desk.xlsx")))
    taps, saves = [], []
    for drawn in range(1, 10):
        tap = partial(record_result, table=1, typed={"result": f"2-1-{drawn}"})
        taps.append(timeit(partial(session.apply, tap), number=1))
        saves.append(timeit(lambda: openpyxl.load_workbook("desk.xlsx").save("copy.xlsx"), number=1))
    ratio("a result for 64 in a running process, beside openpyxl's save", median(taps), median(saves), 1)
