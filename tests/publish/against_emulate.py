"""Runs the backup and the site's upload against `emulate`, a stand-in for GitHub's Git Data that others wrote.

This is a longer check, which `python dev.py test` leaves out. It needs Node.js and `npm install -g emulate@0.12.2`.
Later versions of that name are another package. Run it with `pytest tests/publish/against_emulate.py`.
"""

import json
import socket
import subprocess

import pytest

from c8site.publish import steps
from c8site.publish.connections import Connections
from c8site.publish.publishing import BRANCH
from tests.helpers import ROOT, eventually, program, tree, write
from tests.publish.hosts import SUNDAY, Host


@pytest.fixture
def host(folder, monkeypatch):
    seed = {
        "tokens": {"ghp_emulated": {"login": "club", "scopes": ["repo", "user"]}},
        "github": {"users": [{"login": "club"}]},
    }
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [program("emulate", "emulate"), "start", "--service", "github", "--port", str(port)]
    monkeypatch.setenv("C8SITE_GITHUB_API", address := f"http://127.0.0.1:{port}")
    monkeypatch.setenv("C8SITE_TOKEN", "ghp_emulated")
    with subprocess.Popen(
        [*command, "--seed", write("seed.json", json.dumps(seed))], stdout=subprocess.DEVNULL
    ) as server:
        try:
            eventually(lambda: steps.send(steps.Request("GET", f"{address}/user", {})).status)
            host = Host(folder)
            host.site, host.backup = "club/results", "club/files"
            yield host
        finally:
            server.terminate()


async def live_site(laptop):
    async with Connections(laptop.root).open("club/results") as remote:
        snapshot = await remote.snapshot(BRANCH)
        contents = await remote.read(set(snapshot.files.values()))
    assert not snapshot.has_parents
    return {path: contents[sha] for path, sha in snapshot.files.items()}


def test_two_laptops_back_up_and_publish(host):
    first, second = host.pair_of_laptops()
    first.write("events/2026/café.xlsx", (ROOT / "events/sample-friday-night.xlsx").read_bytes())
    first.write("events/sunday.yaml", SUNDAY)
    assert "the site is sent, but Pages is off" in first.c8("publish", status=1)  # it has no Pages
    assert steps.run_steps(live_site(first)) == tree(first.root / "site")
    second.score("friday.yaml", 1)
    second.c8("sync")
    second.c8("remove", "sunday")
    assert "the site is sent" in second.c8("publish", status=1)
    first.c8("sync")
    assert first.files() == second.files() == host.restored("third").files() and len(first.files()) == 3
    assert steps.run_steps(live_site(first)) == tree(second.root / "site")
