"""pnp schema"""

import json

import click


@click.command("schema", epilog="\b\nExample:\n  pnp schema > game.schema.json")
def command() -> None:
    """Print the JSON Schema of game.toml, with which an editor can offer settings and mark mistakes."""
    from pnp.game.json_schema import json_schema

    click.echo(json.dumps(json_schema(), indent=2))
