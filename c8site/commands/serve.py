import contextlib
import errno
import sys
import threading
import time

import click

from c8site.club.folder import find_root
from c8site.commands import console
from c8site.problems import Place, Problem, refuse
from c8site.web.live import LiveSite
from c8site.web.server import LOOPBACK, Server, address_in_room

EVERYWHERE = "0.0.0.0"


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free one.")
@click.option(
    "--host",
    metavar="[ADDRESS]",
    default=LOOPBACK,
    is_flag=False,
    flag_value=EVERYWHERE,
    help="Serve the room's phones too, over the local network.",
)
@click.option("--open", "open_browser", is_flag=True, help="Open the site in your browser.")
def serve(port: int, host: str, open_browser: bool) -> None:
    """Show the site in your browser, and update it whenever you save.

    \b
    Examples:
      c8site serve --open
      c8site serve --host     the room can look too, by a QR code
    """
    site, stop = LiveSite(find_root()), threading.Event()
    host = LOOPBACK if host == "localhost" else host
    servers = [_listen(host, port, site)]
    port = servers[0].server_address[1]
    if host not in (LOOPBACK, EVERYWHERE, "::"):  # the organizer's own view is told apart by coming over loopback
        servers.append(_listen(LOOPBACK, port, site))
    room = None if host in (LOOPBACK, "::1") else address_in_room() if host in (EVERYWHERE, "::") else host
    site.url = f"http://{f'[{room}]' if ':' in room else room}:{port}/" if room else ""
    told: list[Problem] = []

    def updated() -> None:
        console.report(problem for problem in site.problems if problem not in told)
        told[:] = site.problems
        click.echo(
            f"{time.strftime('%H:%M:%S')} "
            + ("Errors: their last good pages stay up." if site.problems.failed else "Up to date.")
        )

    with contextlib.suppress(KeyboardInterrupt):
        site.update()
        updated()
        for server in servers:
            threading.Thread(target=server.serve_forever, daemon=True).start()
        own = f"http://{LOOPBACK}:{port}/"
        console.heading(f"Your view: {own}")
        if site.url:
            _show_room(site.url)
        elif host not in (LOOPBACK, "::1"):
            click.echo("This computer seems to be on no network, so phones can't reach it.")
        console.next_step("type scores and save: the open pages follow. Ctrl-C stops.")
        if open_browser:
            click.launch(own)
        site.follow(stop, updated)
    stop.set()
    time.sleep(0.1)  # lets the watcher's thread leave its native code before Python shuts down


def _listen(host: str, port: int, site: LiveSite) -> Server:
    try:
        return Server(host, port, site)
    except (OSError, TypeError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno in (errno.EADDRINUSE, errno.EACCES):
            message = (
                f"port {port} is in use, perhaps by another c8site serve. Stop that, or add --port {port % 65535 + 1}."
            )
        else:
            message = f"{host} is not an address of this computer. Use --host alone, and c8site finds it."
        raise refuse(Place(), "cannot-serve", message) from None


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
