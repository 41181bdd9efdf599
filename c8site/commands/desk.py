import contextlib
from pathlib import Path

import click

from c8site.club.folder import enclosing_root
from c8site.commands.listen import PortInUse
from c8site.commands.serving import DEFAULT_PORT, Serving, host_option
from c8site.publish.starter import start_site

SPARE_PORTS = 10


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
    serving = _on_free_port(root or Path.cwd(), host) if port is None else Serving(root or Path.cwd(), host, port)
    if root is None:
        start_site(Path.cwd())
        click.echo(f"Started a site in {Path.cwd()}")
    address = f"{serving.url}desk/"
    serving.run(f"Your desk: {address}", "leave this window open. Ctrl-C stops.", address if open_browser else None)


def _on_free_port(root: Path, host: str | None) -> Serving:
    """In order, so that a restart comes back where the room's phones are looking."""
    for port in range(DEFAULT_PORT, DEFAULT_PORT + SPARE_PORTS):
        with contextlib.suppress(PortInUse):
            return Serving(root, host, port)
    return Serving(root, host, 0)
