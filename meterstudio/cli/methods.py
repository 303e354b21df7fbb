import click

from meterstudio.methods.registry import METHODS


@click.command("methods")
def command() -> None:
    """List the methods that can be trained."""
    for method in METHODS.values():
        click.echo(f"{method.name}  {method.summary}")
