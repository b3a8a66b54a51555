"""The table of commands.

A command imports the engines inside its function, so that `--help` answers at once.
"""

import io
import sys

import typer

from howcome.cli import (
    agent,
    chat,
    members,
    partner,
    results,
    serve,
    simulate,
    topic,
    upkeep,
    why,
    worlds,
)
from howcome.cli.console import FAILURE, err
from howcome.service.setup.errors import SetupError
from howcome.store.errors import StoreError

app = typer.Typer(
    help="A chat assistant that explains: any topic at your pace, and why an agent did that.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(chat.chat)
app.command()(chat.parse)
app.command()(simulate.simulate)
app.command()(why.why)
app.command()(worlds.worlds)
app.command()(worlds.transforms)
for command in (serve.serve, serve.actions, serve.rasa, serve.worker, serve.integrate):
    app.command(rich_help_panel="Serving")(command)
for admission in (members.invite, members.people, members.revoke):
    app.command(rich_help_panel="People")(admission)
for teaching in (results.assign, results.unassign, results.results):
    app.command(rich_help_panel="People")(teaching)
for chore in (upkeep.prepare, upkeep.doctor, upkeep.backup, upkeep.restore):
    app.command(rich_help_panel="Upkeep")(chore)
app.add_typer(agent.app, name="agent")
app.add_typer(partner.app, name="partner")
app.add_typer(topic.app, name="topic")


def main() -> None:
    """Run the command, and turn a failure of the set-up into one message."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app()
    except (SetupError, StoreError, OSError) as error:
        err.print(f"howcome: {error}", soft_wrap=True)
        raise SystemExit(FAILURE) from None
