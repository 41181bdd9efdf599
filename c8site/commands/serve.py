import click

from c8site.club.folder import find_root
from c8site.commands.listen import LOOPBACK
from c8site.commands.serving import DEFAULT_PORT, Serving, host_option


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
    serving = Serving(find_root(), host or LOOPBACK, port)
    serving.run(
        f"Your view: {serving.url}",
        f"type scores and save, or use the desk at {serving.url}desk/ Open pages follow. Ctrl-C stops.",
        serving.url if open_browser else None,
    )
