import os
from pathlib import Path

import click

from c8site.club.folder import enclosing_root, files_in, ignores_events
from c8site.commands import console
from c8site.problems import Place, Problems
from c8site.publish.origin import origin
from c8site.publish.starter import starter_files
from c8site.storage import create_file, display_path


@click.command()
@click.argument("folder", type=console.FILE, default=".")
@click.option("--private", is_flag=True, help='Keep the events out of git, and publish with "c8site publish".')
@click.option("--from", "source", metavar="URL-OR-WHEEL", help="Where GitHub gets c8site. Default: as this copy did.")
def init(folder: Path, private: bool, source: str | None) -> None:
    """Start a site folder, ready for GitHub Pages. No file is overwritten.

    \b
    Examples:
      c8site init my-club
      c8site init my-club --private
    """
    root = enclosing_root(Path.cwd())
    if folder == Path() and root and Path.cwd().is_relative_to(root / "events"):
        folder = root
    private = private or ignores_events(folder)
    install = None if private else origin(source)
    files = starter_files(install)
    if files_in(folder / "events"):
        del files["events/sample.yaml"]
    kept = [name for name in files if os.path.lexists(folder / name)]
    for name, content in files.items():
        if name not in kept:
            create_file(folder / name, content)
            if name.endswith(".command"):
                (folder / name).chmod(0o755)
    click.echo(f"The site folder is ready: {folder.resolve()}")
    if kept:
        click.echo(f"Already there, and left as they were: {', '.join(kept)}")
    problems = Problems()
    if install and not install.is_fixed:
        message = "this address names no version, so the site may change when it does. Add a tag or commit to it."
        problems.warn(Place("--from"), "not-fixed", message)
    if private and not ignores_events(folder):
        message = 'this file does not keep the events out of git. Add the lines "/events/" and "/c8site.yaml" to it.'
        problems.warn(Place(display_path(folder / ".gitignore")), "private-data", message)
    elif private:
        click.echo('git ignores your events, so keep your own backup of them. "c8site publish" puts the site online.')
    else:
        click.echo("Events that you commit to a public repository are public, with every column in them, for good.")
        click.echo('To keep the files to yourself, start with "c8site init --private" instead.')
    console.report(problems, privacy=True)
    enter = "" if folder.resolve() == Path.cwd() else f"cd {console.argument(display_path(folder))}, and then: "
    console.next_step(f'{enter}c8site new events/first.xlsx --players "Ada,Ben,Cy,Dee"')
