import pytest

from c8site.render.brackets import panels
from tests.render.days import view_of
from tests.simulate import start, steps


@pytest.mark.parametrize(("draw", "size"), [("each round", 2), ("bracket", 2), ("seeded", 2), ("each round", 4)])
def test_a_beaten_player_has_an_arrow_to_their_next_match_past_any_bye(draw, size):
    past_a_bye = 0
    for seed in range(12):
        event = start(5 + seed, seed, format="double elimination", draw=draw, table_size=size)
        *_, results = steps(event, seed, forfeits=0.1)
        drawn = panels(results, view_of(results.event).event.who)
        for box in (box for panel in drawn for tree in panel.trees for box in tree.boxes):
            for seat in (seat for seat in box.seats if not seat.won):
                later = [line for line in results.histories[seat.who.name] if line.round > box.round]
                if match := next((line for line in later if line.match), None):
                    to = seat.drops_to or box.loser_to
                    assert to.round == match.round and seat.who in [other.who for other in to.seats]
                    past_a_bye += match.round > box.round + 1
    assert past_a_bye or size > 2
