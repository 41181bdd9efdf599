import http.client
import json
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.helpers import c8, eventually, linux, serving, tree, write


def get(address, path, source=None, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=30, source_address=source and (source, 0))
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read().decode(errors="replace")


@pytest.fixture(autouse=True)
def events(folder):
    write("events/one.yaml", "players: [A, B, C, {name: Real Name, shown as: D}]")
    write("events/two.yaml", "players: [A, B]")


def test_it_serves_the_built_site_and_nothing_else():
    write("c8site.yaml", "title: Club")
    with serving() as address:
        assert tree(".").keys() == {"c8site.yaml", "events/one.yaml", "events/two.yaml"}
        c8("build")
        for name, data in tree("site").items():
            if name.endswith((".json", ".css", ".xml")):
                assert get(address, f"/{name}") == (200, data.decode())
        assert [get(address, path)[0] for path in ("/", "/events/one/", "/events/one")] == [200, 200, 301]
        for path in (
            "/events/one.yaml",
            "/../c8site.yaml",
            "/%2e%2e/events/one.yaml",
            "/..\\c8site.yaml",
            "/c8site.yaml",
        ):
            status, page = get(address, path)
            assert status == 404 and "Real Name" not in page


def test_a_broken_event_keeps_its_pages_while_the_others_update():
    with serving() as address:
        write("events/one.yaml", "players: [oops")
        write("events/two.yaml", "name: Renamed\nplayers: [Real Name]")
        eventually(lambda: "Renamed" in get(address, "/")[1])
        assert "4 players" in get(address, "/events/one/")[1] and "Real Name" not in get(address, "/events/two/")[1]
        assert "events/one.yaml:1: error" in get(address, "/_c8/state")[1]
        write("templates/home.html", "{{ broken")
        eventually(lambda: "templates/home.html:1" in get(address, "/_c8/state")[1])
        assert "Renamed" in get(address, "/")[1]
        Path("templates/home.html").unlink()
        Path("events/one.yaml").unlink()
        eventually(lambda: get(address, "/events/one/")[0] == 404)


def test_nothing_is_shown_until_the_names_to_hide_are_known():
    write("c8site.yaml", "players: [{name: A, shown as: X}")
    with serving() as address:
        assert get(address, "/events/one/")[0] == 503 and "c8site.yaml:1" in get(address, "/_c8/state")[1]
        write("c8site.yaml", "players: [{name: A, shown as: X}]")
        eventually(lambda: get(address, "/players/x/")[0] == 200)


@linux  # which has more loopback addresses, to stand in for the room's network
def test_only_the_organizer_sees_problems_and_the_proposal():
    with serving("--host", "127.0.0.2") as own:
        room = own.replace("127.0.0.1", "127.0.0.2")
        assert json.loads(get(own, "/_c8/state")[1])["proposals"][0]["title"] == "One: round 1"
        for seen in (
            get(room, "/_c8/state"),
            get(own, "/_c8/state", "127.0.0.3"),
            get(own, "/_c8/state", Host="example.org"),
        ):
            assert json.loads(seen[1]).keys() == {"version"}
        assert f"{room}events/one/" in get(room, "/events/one/poster.html")[1]


def test_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in c8("serve", "--port", taken.getsockname()[1], status=1).stderr


def test_an_unreadable_event_that_hides_names_holds_the_pages_back():
    write("events/one.yaml", "players: [{name: Real Name, shown as: D}")
    write("events/two.yaml", "players: [Real Name]")
    with serving() as address:
        assert get(address, "/events/two/")[0] == 503


@pytest.mark.parametrize(("name", "text"), [("c8site.yaml", "players: [{name: A, also: B}]"), ("events/two.yaml", "")])
def test_other_bad_saves_keep_the_last_pages_too(name, text):
    with serving() as address:
        write(name, text)
        eventually(lambda: ": error:" in get(address, "/_c8/state")[1])
        assert "2 players" in get(address, "/events/two/")[1]
