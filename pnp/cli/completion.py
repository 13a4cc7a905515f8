"""pnp completion"""

import click
from click.shell_completion import get_completion_class


@click.command("completion", epilog='\b\nExample:\n  eval "$(pnp completion bash)"')
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish", "powershell"], case_sensitive=False))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete pnp's commands, options and games.

    \b
    To have it in every new window, add a line to the shell's start-up file:
      ~/.bashrc                   eval "$(pnp completion bash)"
      ~/.zshrc, after compinit    eval "$(pnp completion zsh)"
      ~/.config/fish/config.fish  pnp completion fish | source
      $PROFILE                    pnp completion powershell | Out-String | Invoke-Expression
    """
    completer = get_completion_class(shell)
    assert completer
    script = completer(context.find_root().command, {}, "pnp", "_PNP_COMPLETE").source()
    click.echo(script.encode())  # as bytes, since bash on Windows cannot read CRLF
