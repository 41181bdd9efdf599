"""The commands that remove, rename and replace an event."""

from pathlib import Path

import click

from c8site.club.folder import find_root
from c8site.commands import choose, console
from c8site.editing import events
from c8site.editing.site_change import change_site
from c8site.problems import Place, refuse
from c8site.storage import display_path, read_bytes

event_argument = click.argument("event", type=console.FILE)


@click.command()
@event_argument
def remove(event: Path) -> None:
    """Take an event out of the site. "c8site undo EVENT" brings it back.

    \b
    Example:
      c8site remove friday
    """
    root, path = _in_site(event)
    click.echo(change_site(root, lambda: events.remove_event(root, path)))
    console.next_step(f"if that was a slip, c8site undo {console.argument(path.stem)}")


@click.command()
@event_argument
@click.argument("name")
@click.option("--file", metavar="NAME", default="", help="The file's new name. Default: from NAME and the date.")
def rename(event: Path, name: str, file: str) -> None:
    """Give an event a new name, and its file and address with it.

    \b
    Example:
      c8site rename friday "Winter Open"
    """
    root, path = _in_site(event)
    click.echo(change_site(root, lambda: events.rename_event(root, path, name, file)) or "That is its name already.")


@click.command()
@event_argument
@click.argument("file", type=console.FILE)
def replace(event: Path, file: Path) -> None:
    """Put another version of an event in its place, and list how the two differ.

    \b
    Example:
      c8site replace friday ~/Downloads/friday.xlsx
    """
    from c8site.load import load
    from c8site.render.comparison import compare

    root, path = _in_site(event)
    old, new = load(path), load(file, read_bytes(file))
    said = change_site(root, lambda: events.replace_event(root, path, file.name, new.data))
    for title, rows in compare(old.event, new.event).parts.items() if old.event and new.event else ():
        console.table([title, "Was", "Now"], rows, {0, 1, 2})
    console.report(new.problems)
    click.echo(said or "The two files are the same.")


def _in_site(event: Path) -> tuple[Path, Path]:
    root, path = find_root(), choose.named(event).absolute()
    if not path.parent.resolve().is_relative_to((root / "events").resolve()):
        fault = "this is not one of this site's events." if path.exists() else "there is no such event."
        raise refuse(Place(display_path(path)), "which-event", fault, "Name a file in the events folder.")
    return root, root / "events" / path.parent.resolve().relative_to((root / "events").resolve()) / path.name
