"""What `serve` and `desk` share: running the app, and telling the terminal about it."""

import contextlib
import sys
import time
from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import TypeVar

import click
from werkzeug.exceptions import NotFound

from c8site.commands import console, listen
from c8site.commands.listen import EVERYWHERE, LOOPBACK
from c8site.problems import Place, Problem, Refused, refuse
from c8site.web.app import create_app
from c8site.web.host import Host
from c8site.web.public import Snapshot
from c8site.web.room.reports import catch_up
from c8site.web.site import LiveSite

DEFAULT_PORT = 8000
PAUSE = 0.5  # seconds between looks at the folder
NO_NETWORK = "this computer seems to be on no network, so phones can't reach it."

Command = TypeVar("Command", bound=Callable[..., None])


def host_option(command: Command) -> Command:
    return click.option(
        "--host",
        metavar="[ADDRESS]",
        default=LOOPBACK,
        is_flag=False,
        flag_value=EVERYWHERE,
        callback=lambda _context, _option, value: LOOPBACK if value == "localhost" else value,
        help="Serve the room's phones too, over the local network.",
    )(command)


class Serving:
    def __init__(self, root: Path, address: str, port: int) -> None:
        self._listeners = [listen.bind(address, port)]
        self._address, self._port = address, self._listeners[0].getsockname()[1]
        if address not in (LOOPBACK, EVERYWHERE, "::"):  # the organizer is told apart by coming over loopback
            self._listeners.append(listen.bind(LOOPBACK, self._port))
        self.url, self._opening = f"http://{LOOPBACK}:{self._port}/", Lock()
        self.host = Host(let_room_in=self._let_room_in)
        self._app = create_app(root, self.host)
        self._site: LiveSite = self._app.extensions["c8site.site"]
        self._told: tuple[Snapshot | None, list[Problem]] = None, []

    def run(self, heading: str, next_step: str, launch: str | None) -> None:
        with contextlib.suppress(KeyboardInterrupt):
            lacks_network = False
            if self._address not in (LOOPBACK, "::1"):
                try:
                    self._let_room_in()
                except Refused:
                    lacks_network = True
            self._tell(self._site.public.now())
            for listener in self._listeners:
                listen.serve_on(listener, self._app)
            console.heading(heading)
            if self.host.room_url:
                _show_room(self.host.room_url)
            elif lacks_network:
                click.echo(NO_NETWORK.capitalize())
            console.next_step(next_step)
            if launch:
                click.launch(launch)
            self._follow()

    def _let_room_in(self) -> None:
        with self._opening:
            is_local = self._address in (LOOPBACK, "::1")
            room = listen.address_in_room() if is_local or self._address in (EVERYWHERE, "::") else self._address
            if room is None:
                raise refuse(Place(), "cannot-serve", f"{NO_NETWORK} Join the room's Wi-Fi, and try again.")
            url = f"http://{f'[{room}]' if ':' in room else room}:{self._port}/"
            if is_local and url != self.host.room_url:
                listen.serve_on(listen.bind(room, self._port), self._app)
            self.host.room_url = url

    def _follow(self) -> None:
        site = self._site
        time.sleep(PAUSE)
        for file in site.files.scan().values():
            with site.public.lock:  # a page that is being made comes first
                pass
            file.current()
        while True:
            with contextlib.suppress(OSError, Refused, NotFound):  # a folder in mid-change: the next look will do
                self._tell(site.public.now(whole=True, age=PAUSE))
                for slug in site.with_rooms():
                    catch_up(site, slug)
            time.sleep(PAUSE)

    def _tell(self, now: Snapshot) -> None:
        told, problems = self._told
        if not now.club.pending and (now is not told or now.problems != problems):
            console.report(problem for problem in now.problems if problem not in problems)
            self._told = now, now.problems
            state = "Errors: their last good pages stay up." if now.problems.failed else "Up to date."
            click.echo(f"{time.strftime('%H:%M:%S')} {state}")


def _show_room(address: str) -> None:
    import segno

    console.heading(f"The room's phones, on the same network: {address}")
    rows = [list(row) for row in segno.make(address, micro=False).matrix_iter(border=2)]
    if "utf" in (sys.stdout.encoding or "").lower():
        pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=False)
        lines = ["".join("█▀▄ "[2 * top + low] for top, low in zip(*both, strict=True)) for both in pairs]
    else:
        lines = ["".join("  " if dark else "##" for dark in row) for row in rows]
    click.echo("\n".join(click.style(line, fg="bright_white", bg="black") for line in lines))
