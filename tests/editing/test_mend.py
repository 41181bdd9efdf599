"""The "Did you mean" button."""

import pytest

from c8site.editing.mend import applicable_suggestion, apply_suggestion
from c8site.editing.session import Session
from c8site.problems import Refused
from tests.helpers import rows_of, workbook, write

EVENT = (
    "players: [Ada, Ben, Cyril, Dee]\nround 1:\n- {players: [Ada, Ben], result: 2-0} # top\n- players: [Cyril, Dee]\n"
)


@pytest.mark.parametrize(
    "slip", [("- players: [Cyril", "- players: [Cyrl"), ("result", "reslt"), ("- players: [C", "- playrs: [C")]
)
def test_a_slip_is_retyped_and_can_be_undone(slip):
    session = Session(path := write("e.yaml", text := EVENT.replace(*slip)))
    problem = next(filter(applicable_suggestion, session.read().problems))
    assert apply_suggestion(session, problem).description.startswith("Corrected") and path.read_text("utf-8") == EVENT
    with pytest.raises(Refused, match="has changed since"):
        apply_suggestion(session, problem)
    session.undo()
    assert path.read_text("utf-8") == text


def test_in_a_cell_only_the_misspelt_part_changes():
    players = [["Name", "Avoid"], ["Ada", "Ben, Cyrl"], ["Ben"], ["Cyril"], ["Dee"]]
    session = Session(path := workbook("e.xlsx", {"Players": players}))
    assert not apply_suggestion(session, session.read().problems[0]).loaded.problems
    assert rows_of(path, "Players")[1] == ["Ada", "Ben, Cyril"]


def test_a_short_name_is_not_replaced_inside_a_longer_one():
    players = [["Name", "Avoid"], ["Ada", "Cyril Fox, Cyri"], ["Cyril Fox"], ["Cyril"], ["Dee"]]
    session = Session(path := workbook("e.xlsx", {"Players": players}))
    apply_suggestion(session, session.read().problems[0])
    assert rows_of(path, "Players")[1] == ["Ada", "Cyril Fox, Cyril"]


@pytest.mark.parametrize("name", ['Robert "Bob" Smith', "Wait for it...", "Lee, Ann", "Did you mean Al"])
@pytest.mark.parametrize("ending", ["xlsx", "yaml"])
def test_any_name_is_saved_as_it_is_listed(name, ending):
    names, typed = [name, "Ben", "Cy", "Dee"], name[1:]
    if ending == "yaml":
        path = write("e.yaml", f"players: {names}\nround 1:\n- players: {[typed, 'Ben']}\n- players: [Cy, Dee]\n")
    else:
        tables = [["Player 1", "Player 2"], [typed, "Ben"], ["Cy", "Dee"]]
        path = workbook("e.xlsx", {"Players": [["Name"], *([each] for each in names)], "Round 1": tables})
    session = Session(path)
    problem = next(filter(applicable_suggestion, session.read().problems))
    assert problem.suggestion == (typed, name)
    assert apply_suggestion(session, problem).loaded.require_event().rounds[0].tables[0].players == (name, "Ben")


def test_a_problem_with_no_suggestion_is_left_to_the_organizer():
    session = Session(write("e.yaml", "rounds: many\n"))
    with pytest.raises(Refused, match="can't tell how to mend"):
        apply_suggestion(session, session.read().problems[0])
