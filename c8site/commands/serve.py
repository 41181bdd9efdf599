"""The commands desk and serve, which run the app with waitress and tell the terminal about it."""

import contextlib
import errno
import gc
import logging
import socket
import sys
import time
from pathlib import Path
from threading import Lock, Thread
from urllib.parse import urlsplit

import click
from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import WSGITask
from werkzeug.exceptions import NotFound

from c8site.club.folder import enclosing_root, find_root
from c8site.commands import console
from c8site.problems import Place, Problem, Refused, refuse
from c8site.publish import steps
from c8site.publish.background import Publisher
from c8site.publish.starter import start_site
from c8site.render.site import Site
from c8site.web.app import create_app
from c8site.web.from_phones import record_without_asking
from c8site.web.guard import ORGANIZER_BYTES
from c8site.web.site import Host, LiveSite

DEFAULT_PORT = 8000
SPARE_PORTS = 10
PAUSE = 0.5  # seconds between looks at the folder
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
LOCAL, ANYWHERE = (LOOPBACK, "::1"), (EVERYWHERE, "::")
NO_NETWORK = "this computer seems to be on no network, so phones can't reach it."

host_option = click.option(
    "--host",
    metavar="[ADDRESS]",
    is_flag=False,
    flag_value=EVERYWHERE,
    callback=lambda _context, _option, value: LOOPBACK if value == "localhost" else value,
    help="Serve the room's phones too, over the local network.",
)


class PortInUse(Refused):
    """The refusal of a port that is taken, after which another can be tried."""


class _ClosingTask(WSGITask):
    """Closes each connection, since a room has more polling phones than a process may have open files."""

    def build_response_header(self) -> bytes:
        self.request.headers["CONNECTION"] = "close"  # type: ignore[attr-defined]
        return super().build_response_header()


class _Channel(HTTPChannel):
    task_class = _ClosingTask


def bind(address: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET)
    try:
        if sys.platform == "win32":  # there SO_REUSEADDR would let two servers share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if ":" in address:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        listener.bind((address, port))
        listener.listen()
    except (OSError, TypeError, UnicodeError) as error:
        listener.close()
        if isinstance(error, OSError) and error.errno in (errno.EADDRINUSE, errno.EACCES):
            advice = f"Stop that, or add --port {port % 65535 + 1}."
            message = f"port {port} is in use, perhaps by another c8site serve. {advice}"
            raise PortInUse(refuse(Place(), "cannot-serve", message).problems) from None
        message = f"{address} is not an address of this computer. Use --host alone, and c8site finds it."
        raise refuse(Place(), "cannot-serve", message) from None
    return listener


def serve_on(listener: socket.socket, app: Flask) -> None:
    logging.getLogger("waitress").setLevel(logging.ERROR)  # a queue is no news when a whole room scans the code
    server = create_server(
        app,
        sockets=[listener],
        threads=8,
        connection_limit=500,  # Windows can watch 512
        asyncore_use_poll=True,
        channel_timeout=20,
        cleanup_interval=5,
        max_request_body_size=2 * ORGANIZER_BYTES,  # up to here the app refuses, in its own words
        clear_untrusted_proxy_headers=False,  # the guard must see them
        log_socket_errors=False,  # phones hang up all the time
        ident="c8site",
    )
    server.channel_class = _Channel  # type: ignore[union-attr]
    Thread(target=server.run, daemon=True).start()


def address_in_room() -> str | None:
    """This computer's address on its network. Connecting a datagram socket only asks for the route: nothing is sent."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe, contextlib.suppress(OSError):
        probe.connect(("192.0.2.1", 9))  # reserved for documentation
        return str(probe.getsockname()[0])
    with contextlib.suppress(OSError):  # a network with no way out, such as this computer's own hotspot
        return next((a for a in socket.gethostbyname_ex(socket.gethostname())[2] if not a.startswith("127.")), None)
    return None


class Server:
    """The app on this computer's loopback address and, once the room is let in, on the network too."""

    def __init__(self, root: Path, address: str | None, port: int) -> None:
        """Binds the port. With no address it serves this computer alone, unless a room awaits its return."""
        gc.set_threshold(200_000)  # unlike the other commands it runs for hours, so it has to collect
        self._may_resume, address = address is None, LOOPBACK if address is None else address
        self._listeners = [bind(address, port)]
        self._address, self._port = address, self._listeners[0].getsockname()[1]
        if address not in (LOOPBACK, *ANYWHERE):  # the organizer is told apart by coming over loopback
            self._listeners.append(bind(LOOPBACK, self._port))
        self.url, self._opening = f"http://{LOOPBACK}:{self._port}/", Lock()
        self.host = Host(let_room_in=self._let_room_in)
        self._app = create_app(root, self.host)
        self._site: LiveSite = self._app.extensions["c8site.site"]
        self._reported: tuple[Site | None, list[Problem]] = None, []

    def run(self, heading: str, next_step: str, launch: str | None) -> None:
        with contextlib.suppress(KeyboardInterrupt):
            remark = self._resume() if self._may_resume else self._open_as_asked()
            self._report_changes(self._site.public())
            for listener in self._listeners:
                serve_on(listener, self._app)
            console.print_heading(heading)
            if self.host.room_url:
                _show_room(self.host.room_url)
            if remark:
                click.echo(remark)
            console.print_next_step(next_step)
            if launch:
                click.launch(launch)
            Thread(target=_keep_publishing, args=[self._app.extensions["c8site.publisher"]], daemon=True).start()
            self._follow_folder()

    def _open_as_asked(self) -> str:
        """Lets the room in if --host asked for that, and gives a sentence if it can't be done."""
        try:
            if self._address not in LOCAL:
                self._let_room_in()
        except Refused:
            return NO_NETWORK.capitalize()
        return ""

    def _resume(self) -> str:
        """Lets the room in again if an event's phones are still polling, and gives a sentence about that."""
        with contextlib.suppress(OSError, Refused):  # a room that can't be read is no reason not to start
            if url := self._site.address_that_phones_poll():
                return self._return_to(url)
        return ""

    def _return_to(self, url: str) -> str:
        if (old := urlsplit(url)).hostname and old.port == self._port:
            with contextlib.suppress(Refused):
                self._open_at(old.hostname)
                return "An event is under way, so the room is let in again. --host localhost keeps it out."
        advice = "Let the room in at the desk or with --host, and have the players scan again."
        return f"An event is under way, and its phones are looking for {url}, where this is not. {advice}"

    def _let_room_in(self) -> None:
        room = address_in_room() if self._address in (*LOCAL, *ANYWHERE) else self._address
        if room is None:
            raise refuse(Place(), "cannot-serve", f"{NO_NETWORK} Join the room's Wi-Fi, and try again.")
        self._open_at(room)

    def _open_at(self, room: str) -> None:
        url = f"http://{f'[{room}]' if ':' in room else room}:{self._port}/"
        with self._opening:
            if self._address in LOCAL and url != self.host.room_url:
                serve_on(bind(room, self._port), self._app)
            self.host.room_url = url

    def _follow_folder(self) -> None:
        """Reads the events that no page has needed yet, and then looks for changes until Ctrl-C."""
        site = self._site
        time.sleep(PAUSE)
        for path in site.paths().values():
            with site.lock:  # a page that is being made comes first
                pass
            site.files.get(path)
        while True:
            with contextlib.suppress(OSError, Refused, NotFound):  # a folder in mid-change: the next look will do
                self._report_changes(site.public(whole=True, age=PAUSE))
                for slug in site.with_rooms():
                    record_without_asking(site, slug)
            time.sleep(PAUSE)

    def _report_changes(self, now: Site) -> None:
        (reported, before), problems = self._reported, self._site.problems()
        if not now.club.pending and (now is not reported or problems != before):
            console.report(problem for problem in problems if problem not in before)
            self._reported = now, problems
            state = "Events with errors keep their last good pages." if problems.failed else "Up to date."
            click.echo(f"{time.strftime('%H:%M:%S')} {state}")


def _keep_publishing(publisher: Publisher) -> None:
    answer = None
    while True:
        answer = steps.carry_out_step(publisher.advance(answer) or steps.Progress("", wait=PAUSE / 2))


def _show_room(address: str) -> None:
    """Prints the address for phones, with its QR code."""
    import segno

    console.print_heading(f"The room's phones, on the same network: {address}")
    rows = [list(row) for row in segno.make(address, micro=False).matrix_iter(border=2)]
    if "utf" in (sys.stdout.encoding or "").lower():
        pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=False)
        lines = ["".join("█▀▄ "[2 * top + low] for top, low in zip(*both, strict=True)) for both in pairs]
    else:
        lines = ["".join("  " if dark else "##" for dark in row) for row in rows]
    click.echo("\n".join(click.style(line, fg="bright_white", bg="black") for line in lines))


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"0 takes any free one. Default: {DEFAULT_PORT}, or the next that is free.",
)
@host_option
@click.option("--open/--no-open", "open_browser", default=True, help="Open the desk in your browser. Default: yes.")
def desk(port: int | None, host: str | None, open_browser: bool) -> None:
    """Run an event from your browser. In a folder with no site, it starts one.

    \b
    Examples:
      c8site desk
      c8site desk --host     players report from their phones
    """
    root = enclosing_root(Path.cwd())
    server = _on_free_port(root or Path.cwd(), host) if port is None else Server(root or Path.cwd(), host, port)
    if root is None:
        start_site(Path.cwd())
        click.echo(f"Started a site in {Path.cwd()}")
    address = f"{server.url}desk/"
    server.run(f"Your desk: {address}", "leave this window open. Ctrl-C stops.", address if open_browser else None)


def _on_free_port(root: Path, host: str | None) -> Server:
    """Tries the ports in order, so that a restart comes back where the room's phones are looking."""
    for port in range(DEFAULT_PORT, DEFAULT_PORT + SPARE_PORTS):
        with contextlib.suppress(PortInUse):
            return Server(root, host, port)
    return Server(root, host, 0)


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, help="0 takes any free one."
)
@host_option
@click.option("--open", "open_browser", is_flag=True, help="Open the site in your browser.")
def serve(port: int, host: str | None, open_browser: bool) -> None:
    """Show the site in your browser, and update it whenever you save.

    \b
    Examples:
      c8site serve --open
      c8site serve --host     the room can look too, by a QR code
    """
    server = Server(find_root(), host or LOOPBACK, port)
    server.run(
        f"Your view: {server.url}",
        f"type scores and save, or use the desk at {server.url}desk/ Open pages follow. Ctrl-C stops.",
        server.url if open_browser else None,
    )
