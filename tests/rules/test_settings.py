"""The settings `first table` and `weight`, in both formats."""

from decimal import Decimal
from pathlib import Path

import pytest

from c8site.load import load
from tests.helpers import c8, document, write

PLAYERS = "players: [Ada, Ben, Cy, Dee, Eve, {name: Finn, table: 2}]\n"


def test_pairing_numbers_the_tables_from_the_first_table_and_keeps_a_fixed_one():
    tables = document(write("a.yaml", f"first table: 21\n{PLAYERS}"))["next_round"]["tables"]
    assert [(table["table"], "Finn" in table["players"]) for table in tables] == [(2, True), (21, False), (22, False)]


@pytest.mark.parametrize("file", ["a.yaml", "b.xlsx"])
def test_tables_typed_with_no_number_count_from_the_first_table(file):
    tables = "".join(f"  - players: [{names}]\n" for names in ("Ada, Ben", "Cy, Dee", "Eve, Finn"))
    write("a.yaml", f"first table: 21\n{PLAYERS}round 1:\n{tables}")
    c8("convert", "a.yaml", "b.xlsx")
    assert "21, 22 or 23" in c8("score", file, "--table", 1, "--forfeit", "Ben", status=1).stderr
    c8("score", file, "--table", 22, "--forfeit", "Dee")
    assert document(file)["standings"][0]["player"] == "Cy"


@pytest.mark.parametrize("file", ["a.yaml", "a.xlsx"])
@pytest.mark.parametrize(("typed", "meant"), [("2", "2"), ("1,5", "1.5"), ("0.25", "0.25"), ("10x", "10")])
def test_a_weight_is_kept_exactly(file, typed, meant):
    c8("new", file, "--rated", "no")
    c8("set", file, "--weight", typed)
    settings = load(Path(file)).event.settings
    assert (settings.weight, settings.rated) == (Decimal(meant), False)


@pytest.mark.parametrize("typed", ["0", "0.0", "-1", "1,000", "double", "nan", "1e9"])
def test_a_weight_that_is_no_number_above_0_is_refused(typed):
    assert "above 0" in c8("check", write("a.yaml", f"weight: {typed}\n"), status=1).stderr
