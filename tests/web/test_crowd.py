"""A full room at once, and the power cut in the middle of it."""

import html
import http.client
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from c8site.load import load
from c8site.room.follow import open_tables
from c8site.web import from_phones
from tests.helpers import eventually
from tests.simulate import paired, save, start
from tests.web.browsers import room_app, site_of, value
from tests.web.remote import Client, server

pytestmark = pytest.mark.slow

TABLES, HOME = 100, "/events/e/me/"
SCORES = ("2-0", "2-1", "1-2", "0-2")
GONE = (OSError, http.client.HTTPException)


class Room:
    def __init__(self, port, event):
        self.port, self.tables, self.closing = port, event.rounds[0].tables, threading.Event()
        self.numbers = {key: table.number for key, table in open_tables(event).items()}
        self.reported, self.accepted = set(), set()  # the numbers of the tables, as the server acknowledged them
        self.phones = {name: Client(port, is_player=True) for table in self.tables for name in table.players}
        self.forms = {}

    def arrive(self, name):
        phone = self.phones[name]
        token = value(phone.ask(HOME), "csrf")
        assert phone.ask(HOME + "claim", csrf=token, name=name).status == 303
        self.forms[name] = {"csrf": token, "table": value(phone.ask(HOME), "table")}

    def play(self, table, name):
        """The first seat reports, and both keep polling."""
        if name == table.players[0] and table.number not in self.reported:
            time.sleep(table.number / 100)
            answer = self.phones[name].ask(HOME + "report", **self.forms[name], score=SCORES[table.number % 4])
            assert answer.status == 303
            self.reported.add(table.number)
        while not self.closing.wait(3):
            assert self.phones[name].ask(HOME + "version").status == 200

    def accept_all(self):
        desk = Client(self.port)
        while not self.closing.is_set():
            page = desk.ask("/desk/events/e/")
            assert page.status == 200
            for keys in dict.fromkeys(re.findall(r'name="accept" value="([^"]*)"', page.text)):
                assert (
                    desk.ask("/desk/events/e/reports", csrf=value(page, "csrf"), accept=html.unescape(keys)).status
                    == 303
                )
                self.accepted.add(self.numbers[keys.split()[0]])

    def run(self, pool, until, then=lambda: None):
        self.closing.clear()
        work = [pool.submit(self.play, table, name) for table in self.tables for name in table.players]
        work.append(pool.submit(self.accept_all))
        try:
            eventually(lambda: until() or any(each.done() for each in work), 500)
            assert [each.exception() for each in work if each.done()] == []
        finally:
            then()
            self.closing.set()
        return [each.exception() for each in work]


def test_nothing_acknowledged_is_lost_or_doubled():
    path = save(paired(start(2 * TABLES)), Path("events/e.yaml"))

    def results():
        return {
            t.number: "-".join(map(str, t.wins)) for t in load(path).require_valid().rounds[0].round.tables if t.wins
        }

    with ThreadPoolExecutor(2 * TABLES + 1) as pool:
        with server() as (process, port):
            room = Room(port, load(path).event)
            list(pool.map(room.arrive, room.phones))
            endings = room.run(pool, until=lambda: len(room.accepted) >= 15, then=process.kill)
        assert all(ending is None or isinstance(ending, GONE) for ending in endings)
        waiting = {each.table.number: each for each in from_phones.waiting_reports(site_of(room_app()), "e")}
        assert room.accepted <= results().keys() and len(results()) < TABLES
        assert room.reported <= results().keys() | waiting.keys() and results().keys().isdisjoint(waiting)
        room.accepted, room.reported = set(results()), {*results(), *waiting}
        with server(port):
            assert set(room.run(pool, until=lambda: len(room.accepted) == TABLES)) == {None}
    assert results() == {number: SCORES[number % 4] for number in range(1, TABLES + 1)}
    assert len(site_of(room_app()).session("e", "").steps(2 * TABLES)) == TABLES
