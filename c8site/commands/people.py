"""The command people, which lists and changes a club's people across all its events."""

from collections.abc import Callable
from pathlib import Path

import click

from c8site.club.folder import event_slug, find_root
from c8site.club.load import Club, load_club
from c8site.club.settings import IN_TEXT, url_from_environment
from c8site.commands import console
from c8site.editing import people as changes
from c8site.editing.site_change import SiteChange, change_site
from c8site.formats.kinds import EVENT_ENDINGS
from c8site.problems import Place, Refused, refuse
from c8site.wording import counted, listed

in_text_option = click.option(
    "--in-text", type=click.Choice(IN_TEXT), help="What becomes of a one-word name, such as May, in titles and notes."
)


@click.group(invoke_without_command=True)
@click.pass_context
def people(context: click.Context) -> None:
    """List everyone, and the names that may be one person. Or change people in all events.

    \b
    Examples:
      c8site people
      c8site people merge "Katherine Moss" "Kate Moss" "Katie M"
      c8site people hide "Ada Quill" --as "Guest 1"
    """
    if context.invoked_subcommand:
        return
    club = load_club(find_root())
    console.report(problem for problem in club.problems.in_order() if problem.severity == "error")
    rows = [
        (each.name, len(each.events), listed(reversed(each.events), most=5), listed(each.also), each.shown_as)
        for each in club.directory.members
    ]
    console.print_table(["Name", "Events", "Which", "Also", "Shown as"], rows, {0, 2, 3, 4})
    if doubles := club.directory.doubles:
        console.print_heading("\nMay be one person:")
        for one, other in doubles:
            click.echo(f"  {one.name} and {other.name}")
        names = " ".join(console.shell_quoted(member.name) for member in doubles[0])
        console.print_next_step(f"c8site people merge {names}, or if they are two, c8site people apart {names}")


@people.command()
@click.argument("keep")
@click.argument("others", nargs=-1, required=True)
def merge(keep: str, others: tuple[str, ...]) -> None:
    """Make the other names spellings of the first."""
    _change(lambda club: changes.merge(club, keep, others))


@people.command()
@click.argument("name")
@click.argument("other")
def apart(name: str, other: str) -> None:
    """Say that two like names are two people."""
    _change(lambda club: changes.mark_as_two_people(club, name, club.directory.require(other, Place()).name))


@people.command()
@click.argument("name")
@click.argument("new")
@click.argument("more", nargs=-1, metavar="")
@click.option("--in", "events", multiple=True, required=True, metavar="EVENT...", help="Where they are the other one.")
def split(name: str, new: str, events: tuple[str, ...], more: tuple[str, ...]) -> None:
    """Give a namesake another name in some events."""
    slugs = [event_slug(Path(each)) if each.lower().endswith(EVENT_ENDINGS) else each for each in (*events, *more)]
    _change(lambda club: changes.split_namesake(club, name, new, slugs))


@people.command()
@click.argument("name")
@click.option("--as", "shown", default="", metavar="SHOWN", help="The name that the site shows instead.")
@in_text_option
def hide(name: str, shown: str, in_text: str | None) -> None:
    """Show another name for someone, on the whole site."""
    _change(lambda club: changes.hide(club, name, shown, in_text or ""))
    console.report(
        problem for problem in load_club(find_root()).problems if problem.code in ("name-or-word", "name-in-address")
    )


@people.command()
@click.argument("name")
def show(name: str) -> None:
    """Show someone's own name again."""
    _change(lambda club: changes.show(club, name))


@people.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Go ahead without the question.")
@in_text_option
def erase(name: str, yes: bool, in_text: str | None) -> None:
    """Take someone's name out of every file, for good. No result changes."""
    from c8site.editing import erase as erasing
    from c8site.publish.build import build_site

    root = find_root()
    if not yes:
        plan = erasing.plan_erasure(load_club(root), name, in_text or "")
        what = f"puts {plan.stand_in} in the place of {plan.name} in {counted(plan.events, 'event')}"
        what = what if plan.events else f"takes {plan.name} out of the club's files and undo copies"
        if not console.on_terminal():
            raise refuse(Place(), "not-confirmed", f"this {what}, and can't be undone.", "To go ahead, add --yes.")
        click.confirm(f"This {what}, and can't be undone. Go ahead?", abort=True)
    done = erasing.erase(root, name, in_text or "")
    click.echo(f"Erased. They are {done.stand_in} in {counted(done.events, 'event')}." if done.events else "Erased.")
    try:
        for folder in done.built_sites:
            build_site(root, folder, url_from_environment())
    except Refused:
        click.echo('The built site was deleted, and "c8site build" says why it could not be built again.')
    console.print_heading("What c8site could not reach:")
    click.echo("\n".join(f"  {sentence}" for sentence in done.unreached))


def _change(plan: Callable[[Club], SiteChange]) -> None:
    root = find_root()
    click.echo(change_site(root, lambda: plan(load_club(root))) or "That is so already, and nothing changes.")
