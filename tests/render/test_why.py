import pytest

from c8site.rules.results import Results
from c8site.rules.standings import MATCH_POINTS, separating_step
from tests.render.days import changed, view_of
from tests.simulate import played


@pytest.mark.parametrize("rounds", [4, 99], ids=["before the cut", "after it"])
def test_the_first_player_outside_a_cut_is_told_why(rounds):
    on_a_tie_break = 0
    for seed in range(30):
        event = played(12, rounds, seed, top_cut=4, points=seed % 2 == 0)
        view, (last_in, first_out) = view_of(event), Results(event).group_standings[3:5]
        said, step = view.reasons[first_out.player], separating_step(first_out, last_in, view.steps)
        assert said.text.startswith(f"Missed the top cut on {step.label}, ") and last_in.player in said.text
        assert step.label in [label for label, _, used in said.sums if used]
        if step is not MATCH_POINTS:
            on_a_tie_break += 1
            rows = {row.who.name: row for row in view.standings}
            assert step.label in rows[first_out.player].tie_break and step.label in rows[last_in.player].tie_break
    assert on_a_tie_break > 10


def test_the_cut_passes_over_someone_who_dropped():
    event = played(12, 4, 1, top_cut=4)
    order = [row.player for row in Results(event).standings]
    reasons = view_of(changed(event, order[1], dropped_after=4)).reasons
    assert reasons[order[1]].text.startswith("Dropped before the top cut.")
    assert reasons[order[4]].text.startswith("In the top cut.")
    assert f"Its last place went to {order[4]}" in reasons[order[5]].text
