"""A real `c8site serve` on loopback, and clients of it that are light enough to be hundreds."""

import contextlib
import http.client
import os
import subprocess
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from tests.helpers import COMMAND
from tests.web.browsers import value


@contextlib.contextmanager
def server(port=0):
    """Gives the process and its port. It is killed, not stopped."""
    with subprocess.Popen([*COMMAND, "serve", "--port", str(port)], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, next(urlsplit(line.split()[-1]).port for line in process.stdout if "Your view" in line)
        finally:
            process.kill()


def run_an_event(program):
    """At the desk of this c8site program, in the current folder. Gives the event's file."""
    command, environment = [program, "desk", "--no-open", "--port", "0"], os.environ | {"PYTHONPATH": ""}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            desk = Client(next(urlsplit(line.split()[-1]).port for line in process.stdout if "Your desk" in line))
            csrf = value(desk.ask("/desk/new"), "csrf")
            assert desk.ask("/desk/new", csrf=csrf, name="Cup", date="2026-11-06", players="A\nB\nC\nD").status == 303
            event = "/desk/events/cup-2026-11-06/"
            for number in (1, 2, 3):
                assert desk.ask(f"{event}pair", csrf=csrf, round=number).status == 303
                for table in (1, 2):
                    assert desk.ask(f"{event}rounds/{number}/slip", csrf=csrf, table=table, slip="2-0").status == 303
            assert desk.ask(event).status == desk.ask("/events/cup-2026-11-06/card.png").status == 200
        finally:
            process.kill()
    return "events/cup-2026-11-06.xlsx"


class Answer(NamedTuple):
    status: int
    text: str


class Client:
    """A player asks for the room's address, as a phone does, so that loopback does not make them the organizer."""

    def __init__(self, port, *, is_player=False):
        self.port, self.headers = port, {"Host": "192.0.2.1"} if is_player else {}

    def ask(self, path, **form):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            headers = self.headers | ({"Content-Type": "application/x-www-form-urlencoded"} if form else {})
            connection.request("POST" if form else "GET", path, urlencode(form) or None, headers)
            response = connection.getresponse()
            if cookie := response.getheader("Set-Cookie"):
                self.headers["Cookie"] = cookie.partition(";")[0]
            return Answer(response.status, response.read().decode(errors="replace"))
