import http.client
import os
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from c8site.commands.serve import Server, serve, serve_on
from c8site.problems import Refused
from tests.helpers import c8, linux, serving, tree, write
from tests.web.browsers import Phone, room_app


def get(address, path, source=None, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=30, source_address=source and (source, 0))
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read().decode(errors="replace")


@pytest.fixture(autouse=True)
def events(folder):
    write("events/one.yaml", "players: [A, B, C, {name: Real Name, shown as: D}]")
    write("events/two.yaml", "players: [A, B]")


@pytest.mark.slow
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


@linux  # which has more loopback addresses, to stand in for the room's network
@pytest.mark.slow
def test_only_the_organizer_sees_problems():
    write("events/two.yaml", "players: [A, B]\nvenu: Here")
    with serving("--host", "127.0.0.2") as own:
        room = own.replace("127.0.0.1", "127.0.0.2")
        assert "venu" in get(own, "/")[1]
        for seen in (
            get(room, "/"),
            get(own, "/", "127.0.0.3"),
            get(own, "/", Host="example.org"),
            get(own, "/", **{"X-Forwarded-For": "192.0.2.9"}),
        ):
            assert seen[0] == 200 and "venu" not in seen[1]
        assert f"{room}events/one/" in get(room, "/events/one/poster.html")[1]


def test_no_phone_keeps_a_connection():
    """Or a room would use up the files that a process may have open."""
    own = urlsplit((running := Server(Path.cwd(), None, 0)).url)
    serve_on(running._listeners[0], running._app)
    with socket.create_connection((own.hostname, own.port), timeout=15) as connection:
        connection.sendall(b"GET /_c8/state HTTP/1.1\r\nHost: localhost\r\nConnection: keep-alive\r\n\r\n")
        assert b"\r\nConnection: close\r\n" in connection.makefile("rb").read()


def test_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in c8("serve", "--port", taken.getsockname()[1], status=1).stderr


def test_the_desk_starts_a_site_and_takes_the_next_free_port(monkeypatch, tmp_path_factory):
    monkeypatch.chdir(tmp_path_factory.mktemp("empty"))
    opened = []
    monkeypatch.setattr(Server, "run", lambda self, heading, next_step, launch: opened.append(launch))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr("c8site.commands.serve.DEFAULT_PORT", port := taken.getsockname()[1])
        assert "Started a site" in c8("desk").stdout and "Started a site" not in c8("desk").stdout
    assert Path("c8site.yaml").is_file() and not tree("events")
    assert opened[0].endswith("/desk/") and urlsplit(opened[0]).port != port


@linux
def test_the_room_is_let_in_while_it_runs(monkeypatch):
    host = (running := Server(Path.cwd(), "127.0.0.1", 0)).host
    monkeypatch.setattr("c8site.commands.serve.address_in_room", lambda: None)
    with pytest.raises(Refused, match="no network"):
        host.let_room_in()
    monkeypatch.setattr("c8site.commands.serve.address_in_room", lambda: "127.0.0.2")
    host.let_room_in()
    host.let_room_in()
    assert host.room_url == running.url.replace("127.0.0.1", "127.0.0.2")
    assert [get(host.room_url, path)[0] for path in ("/events/one/me/", "/desk/")] == [200, 403]


@linux
@pytest.mark.parametrize(
    ("case", "said"),
    [
        ("under way", "the room is let in again"),
        ("another port", "its phones are looking for http://127.0.0.2:"),
        ("kept out", ""),
        ("only a preview", ""),
        ("long ago", ""),
        ("over", ""),
    ],
)
def test_a_restart_in_the_middle_of_an_event(monkeypatch, case, said):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    app = room_app()
    app.extensions["c8site.host"].room_url = room = f"http://127.0.0.2:{port}/"
    Phone(app, "A", "two")
    if case == "long ago":
        os.utime(".c8site/room/two.json", (0, 0))
    elif case == "over":
        tables = "[{players: [A, B], result: 2-0}, {players: [C, D], result: 2-0}]"
        write("events/two.yaml", f"finished: yes\nplayers: [A, B, C, D]\nround 1: {tables}")
    monkeypatch.setattr(Server, "_follow_folder", lambda self: None)
    monkeypatch.setattr("c8site.commands.serve._keep_publishing", lambda _: None)  # its thread would outlive the test
    options = ["--host", "localhost"] if case == "kept out" else []
    command = ["serve"] if case == "only a preview" else ["desk", "--no-open"]
    told = c8(*command, "--port", 0 if case == "another port" else port, *options).stdout
    assert said in told and ("An event is under way" in told) == bool(said)
    if case == "under way":
        assert get(room, "/events/two/me/")[0] == 200
    else:
        with pytest.raises(ConnectionRefusedError):
            get(room, "/")


def test_host_alone_means_every_address():
    assert serve.make_context("serve", ["--host", "--open"]).params["host"] == "0.0.0.0"
