"""The command completion, which prints a shell's script for the Tab key."""

import click
from click.shell_completion import get_completion_class


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete c8site's commands.

    \b
    Examples, for your shell's start-up file:
      eval "$(c8site completion zsh)"
      c8site completion fish | source
    """
    script = get_completion_class(shell)
    assert script is not None
    click.echo(script(ctx.find_root().command, {}, "c8site", "_C8SITE_COMPLETE").source())
