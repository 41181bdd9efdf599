import json

from c8site.room.state import Claim, Clock, EventFingerprint, Report, Room, RoomState
from tests.helpers import write


def test_a_room_that_version_0_2_0_stored_opens_whole(folder):
    stored = {
        "claims": {"Ada": ["phone", "Android", True]},
        "reports": [["key", "Ada", {"result": "2-0"}]],
        "drops": ["Ada"],
        "arrivals": ["Ben"],
        "auto_accept": True,
        "clock": ["round", None, 12.5, [[3, 5]]],
        "mark": ["seed", "opening", False],
        "url": "http://127.0.0.2:8000/",
    }
    write(".c8site/room/friday.json", json.dumps(stored))
    assert Room(folder, "friday").state == RoomState(
        claims={"Ada": Claim("phone", "Android", approved=True)},
        reports=[Report("key", "Ada", {"result": "2-0"})],
        drops=["Ada"],
        check_ins={"Ben": True},
        auto_accept=True,
        clock=Clock("round", used=12.5, extra=((3, 5),)),
        fingerprint=EventFingerprint("seed", "opening"),
        url=stored["url"],
    )


def test_a_changed_report_keeps_its_place_unless_it_was_dismissed():
    state = RoomState(reports=[Report("1", "Ada", {}), Report("2", "Ben", {}, dismissed=True), Report("3", "Cy", {})])
    for table, name in (("2", "Ben"), ("1", "Ada")):
        state.add_report(Report(table, name, {"result": "2-0"}))
    assert [(report.by, bool(report.typed)) for report in state.reports] == [
        ("Ada", True),
        ("Cy", False),
        ("Ben", True),
    ]
