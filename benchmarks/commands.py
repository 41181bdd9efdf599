"""Whole commands on one event, start-up included."""

from pathlib import Path

from benchmarks.measure import C8SITE, memory, ratio, script, side_by_side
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
