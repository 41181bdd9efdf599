"""How many writing requests GitHub is sent for a site of 200 events, counted by the tests' stand-in for it."""

import datetime
import os
from pathlib import Path
from unittest.mock import patch

from benchmarks.measure import show
from benchmarks.sites import club
from tests.simulate import names


def run() -> None:
    from tests.helpers import c8
    from tests.publish import github_mock
    from tests.publish.hosts import Clock

    club(200, 32)
    Path("c8site.yaml").write_text("publish to: club/site\nback up to: club/files\nratings: yes\n")
    today = datetime.date.today()
    c8("new", "events/now.xlsx", "--players", ",".join(names(96)[:32]), "--rounds", 5, "--season", today.year)
    c8("pair", "events/now.xlsx")
    with github_mock.running(clock := Clock()) as github, patch("c8site.publish.steps.time", clock):
        settings = {"C8SITE_GITHUB_API": github.address, "C8SITE_TOKEN": github_mock.TOKEN}
        with patch.dict(os.environ, settings):
            c8("publish")
            figure = f"{len(github.writes)}, with {clock.ahead / 60:.0f} minutes of waiting"
            show("writing requests of the first publish", figure, "within the limits", not github.limited)
            for table in range(1, 17):
                c8("score", "events/now.xlsx", "--table", table, "--result", "2-1")
            c8("pair", "events/now.xlsx")
            github.asked.clear()
            c8("publish")
    for name, most in (("site", 6), ("files", 4)):
        count = sum(method != "get" and f"/club/{name}/" in path for method, path in github.asked)
        show(f"writing requests for a new round, to club/{name}", str(count), f"at most {most}", count <= most)
