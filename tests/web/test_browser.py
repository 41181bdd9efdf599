import datetime

import pytest

from c8site.load import load
from c8site.web.browser import is_under_way
from tests.helpers import write

PLAYERS = "players: [Ada, Ben, Cy, Dee]\n"
PLAYED = PLAYERS + "round 1: [{players: [Ada, Ben], result: 2-0}, {players: [Cy, Dee], result: 2-0}]\n"


@pytest.mark.parametrize(
    ("text", "holds_back"),
    [
        (PLAYERS + "date: 2099-01-01", False),
        (PLAYERS + "date: {today}", True),
        (PLAYED, True),
        (PLAYED.replace("2-0", "9-9"), True),
        (PLAYED + "finished: yes\ndate: {today}", False),
    ],
)
def test_which_events_hold_back_a_new_version(text, holds_back):
    path = write("event.yaml", text.replace("{today}", str(datetime.date.today())))
    assert is_under_way(load(path)) == holds_back
