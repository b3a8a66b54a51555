"""`howcome chat` and `howcome parse`: the commands that start Rasa."""

import io
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from howcome.cli.console import JsonFlag, SeedOption, err, out, print_json, step
from howcome.cli.session import read_settings, terminal_person

if TYPE_CHECKING:
    from concurrent.futures import Future

    from howcome.bot.channels.delivery.late_replies import LateReplies
    from howcome.bot.channels.gateway import Gateway


def chat(
    user: Annotated[
        str | None, typer.Option(help="Whose progress to keep.", show_default="your login name")
    ] = None,
    as_json: JsonFlag = False,
    seed: SeedOption = None,
) -> None:
    """Talk to howcome: learn a topic, or ask why an agent did something."""
    person = terminal_person(user)
    typed = sys.stdin.isatty() and sys.stdout.isatty() and not as_json
    with _assistant(seed, in_background=typed) as connecting:
        if as_json:
            from howcome.bot.channels.terminal.json_lines import json_turns

            for turn in json_turns(*connecting.result(), person, _piped_lines()):
                print_json(turn)
            return

        from howcome.bot.channels.terminal.prompt import Terminal
        from howcome.service.catalogue.sharing import Sharing

        terminal = Terminal(connecting, person, out)
        if typed:
            sharing = Sharing(read_settings().home, "topics")
            terminal.chat_typed(offers_examples=sharing.offers_examples())
        else:
            terminal.chat_piped(_piped_lines())


def parse(_as_json: JsonFlag = True) -> None:
    """Show how each line of input would be read during a lesson, as JSON."""
    with _assistant(seed=None) as connecting:
        gateway, _ = connecting.result()
        for line in _piped_lines():
            reading = gateway.parse(line)
            confidence = round(reading.confidence, 3)
            print_json({"text": line, "intent": reading.intent, "confidence": confidence})


@contextmanager
def _assistant(
    seed: int | None, *, in_background: bool = False
) -> Iterator["Future[tuple[Gateway, LateReplies]]"]:
    from concurrent.futures import ThreadPoolExecutor

    from howcome.bot.runtime.provision import provision
    from howcome.bot.runtime.servers import Servers
    from howcome.service.language_model.disclosure import disclosure
    from howcome.service.phrases import say

    settings = read_settings(seed)
    if sent := disclosure(settings):
        err.print(sent, soft_wrap=True)
    install = provision(settings, step)
    tell = _print_above_prompt if in_background else err.print
    with ThreadPoolExecutor(1) as thread, closing(Servers(settings, install, tell)) as servers:

        def connect() -> tuple["Gateway", "LateReplies"]:
            from howcome.bot.channels.delivery.late_replies import LateReplies
            from howcome.bot.channels.gateway import Gateway
            from howcome.service.state.turn_store import TurnStore

            turn_store = TurnStore(settings)
            servers.start()
            gateway = Gateway(servers, turn_store, tells_restarts=True)
            return gateway, LateReplies(settings, servers, turn_store)

        connecting = thread.submit(connect)
        if not in_background:
            with step(say("terminal_waiting")):
                connecting.result()
        yield connecting


def _print_above_prompt(line: str) -> None:
    from prompt_toolkit import print_formatted_text

    print_formatted_text(line, file=sys.stderr)


def _piped_lines() -> Iterator[str]:
    for line in io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace"):
        yield line.removesuffix("\n")
