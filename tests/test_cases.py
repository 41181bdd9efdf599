"""Each file in cases/ holds small events, parted by `---`, with what must come of them in their comments.

    # case: its name
    # rank: Ada 1, Ben 2           any field of the standings, for some or all players
    # unranked: Cy, Dee            all who have no rank
    # status: running
    # next: Ada v Ben; bye Cy      or `none`; `1: Ada v Ben` asks for the table's number too
    # error: code "words"          at the end of the line where it must be reported; likewise `warning`
    # pair: code "words"           what `pair` must say, and `check` need not

A problem that the comments don't announce fails the case. The figures are worked out from docs/rules.md.
"""

import re
from pathlib import Path

import pytest

import c8site
from c8site.load import load
from c8site.validate.pairing import check_pairing
from tests.helpers import c8, document, write

CASES = {
    f"{path.stem}: {re.search('# case: (.*)', text)[1]}": text
    for path in sorted(Path(__file__).with_name("cases").glob("*.yaml"))
    for text in path.read_text("utf-8").split("\n---\n")
}


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    text = CASES[name]
    path = write("case.yaml", text.encode())
    announced = [
        (number, *found)
        for number, line in enumerate(text.splitlines(), 1)
        for found in re.findall(r'# (error|warning): ([\w-]+)(?: "([^#]*)")?', line)
    ]
    problems = c8site.check(path)
    assert sorted((p.place.line, p.severity, p.code) for p in problems) == sorted(a[:3] for a in announced), problems
    for line, _, code, words in announced:
        assert any(words in p.message for p in problems if (p.place.line, p.code) == (line, code)), problems
    if any(problem.severity == "error" for problem in problems):
        c8("check", path, status=1)
        return

    results = document(path)
    rows = {row["player"]: row for row in results["standings"]}
    for key, value in re.findall(r"^# (\w+): (.*)", text, re.M):
        if key == "status":
            assert results["status"] == value
        elif key == "unranked":
            assert ", ".join(name for name, row in rows.items() if not row.get("ranked", True)) == value
        elif key == "next":
            assert_next(results["next_round"], value)
        elif key == "pair":
            code, words = re.fullmatch(r'([\w-]+) "(.*)"', value).groups()
            said = check_pairing(load(path).results)
            assert any(p.code == code and words in p.message for p in said), said
        elif key != "case":
            expected = {player: int(figure) for player, figure in (one.rsplit(" ", 1) for one in value.split(", "))}
            assert {player: rows[player][key] for player in expected} == expected, key


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, text in CASES.items() if "# error: " not in text])
def test_the_same_as_a_workbook(name):
    path = write("case.yaml", CASES[name].encode())
    c8("convert", path, "case.xlsx")
    assert document("case.xlsx") == document(path)


def assert_next(proposed, value):
    if value == "none":
        assert proposed is None
        return
    entries = value.split("; ")
    assert sorted(proposed["byes"]) == sorted(entry[4:] for entry in entries if entry.startswith("bye "))
    numbers = {frozenset(table["players"]): table["table"] for table in proposed["tables"]}
    tables = [entry.rpartition(": ") for entry in entries if not entry.startswith("bye ")]
    assert set(numbers) == {frozenset(names.split(" v ")) for _, _, names in tables}
    assert all(numbers[frozenset(names.split(" v "))] == int(number) for number, _, names in tables if number)
