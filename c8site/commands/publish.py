import click

from c8site.club.folder import find_root, has_workflow
from c8site.commands import console
from c8site.commands.build import progress, report
from c8site.publish.git import publish_site


@click.command()
@click.option("--remote", default="origin", show_default=True, metavar="NAME", help="The git remote to push to.")
def publish(remote: str) -> None:
    """Build the site, and push it alone to the gh-pages branch. Your event files stay here.

    \b
    Examples:
      c8site publish
      c8site publish --remote club
    """
    root = find_root()
    built, pushed, is_first, address = publish_site(root, remote, progress=progress)
    report(built)
    click.echo(f"Pushed the site to gh-pages on {remote}." if pushed else "Nothing has changed, so nothing was pushed.")
    if has_workflow(root):
        click.echo(
            "This folder also has a workflow that publishes each push. GitHub Pages follows only one of the two."
        )
    if is_first:
        console.next_step('on GitHub, in Settings > Pages, choose "Deploy from a branch", then gh-pages and / (root).')
    elif pushed:
        console.next_step(f"in a minute or so, look at {address or 'your site'}")
