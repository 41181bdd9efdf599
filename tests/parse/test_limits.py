"""Each limit refuses quickly. The command runs under caps on memory and processor time."""

import zipfile

import pytest

from tests.helpers import linux, rezip, spawn, workbook, write

pytestmark = linux
PLAYERS = {
    "Players": [["Name"], ["A"], ["B"], ["C"], ["D"]],
    "Round 1": [["Player 1", "Player 2"], ["A", "B"], ["C", "D"]],
}


def capped():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (500 * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (40, 40))


def zip_bomb():
    path = workbook("t.xlsx", PLAYERS)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive, archive.open("xl/filler.xml", "w") as part:
        for _ in range(201):
            part.write(bytes(1_000_000))
    return path


def entities(part):
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    doctype = f'<!DOCTYPE x [<!ENTITY e0 "ha">{laughs}]>'
    return rezip(workbook("t.xlsx", PLAYERS), lambda name, xml: doctype + xml if part in name else xml)


def stray(title):
    return workbook("t.xlsx", PLAYERS | {"Mine": [["x"]]}, lambda book: book[title].cell(1_048_576, 26, "x"))


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
PAST = {
    "YAML nesting": lambda: write("t.yaml", "notes: " + "[" * 200_000),
    "YAML nesting, by indenting": lambda: write("t.yaml", "notes:\n" + "- " * 50_000 + "x"),
    "YAML nodes": lambda: write("t.yaml", ALIASES),
    "a YAML file's size": lambda: write("t.yaml", b"#" * 10_000_001),
    "players": lambda: write("t.yaml", f"players: [{', '.join(f'P{n}' for n in range(5001))}]"),
    "rounds": lambda: write("t.yaml", "rounds: 1000000"),
    "rounds, recorded": lambda: write("t.yaml", "round 51: [{players: [A, B]}]"),
    "the length of a name": lambda: write("t.yaml", f"players: [{'x' * 201}]"),
    "the length of notes": lambda: write("t.yaml", f"notes: {'x' * 30_001}"),
    "a workbook's size": lambda: write("t.xlsx", bytes(50_000_001)),
    "a workbook's unpacked size": zip_bomb,
    "the span of filled cells": lambda: stray("Round 1"),
    "XML entities": lambda: entities("sheet1"),
    "XML entities, in the styles": lambda: entities("styles"),
}


@pytest.mark.parametrize("limit", PAST)
def test_past_a_limit(limit):
    done = spawn("check", PAST[limit](), preexec_fn=capped, encoding="utf-8")
    assert done.returncode == 1 and limit.partition(",")[0] in done.stderr and "[limit]" in done.stderr, done.stderr


def formatted_column():
    rows = "".join(f'<row r="{n}"><c r="A{n}" s="0"/></row>' for n in range(4, 1_048_577))
    return rezip(
        workbook("t.xlsx", PLAYERS),
        lambda name, xml: xml.replace("</sheetData>", f"{rows}</sheetData>") if "sheet2" in name else xml,
    )


WITHIN = {
    "a whole column formatted": formatted_column,
    "a stray cell on the organizer's own sheet": lambda: stray("Mine"),
    "at the limits": lambda: write(
        "t.yaml",
        f"rounds: 50\nnotes: {'x' * 30_000}\nplayers: [{'y' * 200}, {', '.join(f'P{n}' for n in range(4999))}]",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", WITHIN)
def test_within_the_limits(name):
    done = spawn("check", WITHIN[name](), preexec_fn=capped, encoding="utf-8")
    assert done.returncode == 0, done.stderr
