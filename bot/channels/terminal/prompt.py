"""The chat in a terminal."""

import asyncio
import textwrap
import uuid
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.auto_suggest import AutoSuggest, Suggestion
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.filters import has_completions
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from rich.console import Console
from rich.text import Text

from howcome.service.messages import FAILURE, Incoming, Reply, greeting
from howcome.service.phrases import say

if TYPE_CHECKING:  # the prompt does not wait for these to load
    from howcome.bot.channels.delivery.late_replies import LateReplies
    from howcome.bot.channels.gateway import Gateway

POLL_SECONDS = 0.25
PROMPT = "you> "
READING_WIDTH = 88
INDENT = "  "
_GLUE = "\N{NO-BREAK SPACE}"
_KEYS = KeyBindings()


class Terminal:
    """`connecting` ends when Rasa has loaded. The person can type before that."""

    def __init__(
        self, connecting: Future[tuple["Gateway", "LateReplies"]], person: str, console: Console
    ) -> None:
        self._connecting = connecting
        self._person = person
        self._console = console
        self._titles: dict[str, str] = {}  # of the buttons, by their labels
        self._has_spoken = False
        self._printed_greeting: str | None = None

    def chat_typed(self, *, offers_examples: bool) -> None:
        """Until Ctrl-C or Ctrl-D. The history is not written to disk.

        The greeting with the bundled examples is printed at once. Any other needs the topics.
        """
        session: PromptSession[str] = PromptSession(
            [("bold ansigreen", PROMPT)],
            completer=WordCompleter(lambda: list(self._titles), ignore_case=True, sentence=True),
            auto_suggest=_SuggestReply(lambda: list(self._titles)),
            key_bindings=_KEYS,
            complete_while_typing=False,
            reserve_space_for_menu=4,
            placeholder=[("ansibrightblack", say("terminal_hint"))],
        )

        def watch() -> None:
            session.app.create_background_task(self._while_typing(session))

        self._console.print()
        if offers_examples:
            self._printed_greeting = say("greeting")
            self._print(wrapped(self._printed_greeting, self._width))
        with suppress(EOFError, KeyboardInterrupt):
            while True:
                session.bottom_toolbar = None if self._has_spoken else say("terminal_starting")
                line = session.prompt(pre_run=watch)
                if not self._connecting.done():
                    with self._console.status(say("terminal_waiting")):
                        self._connecting.result()
                self._reply_to(line)
        self._console.print(say("terminal_left"), style="dim")

    def chat_piped(self, lines: Iterable[str]) -> None:
        """Each line is shown as if typed, so that the output reads as a conversation."""
        gateway, late = self._connecting.result()
        self._show(gateway.send(greeting(self._person, uuid.uuid4().hex)))
        for line in lines:
            self._console.print(PROMPT + line, soft_wrap=True)
            self._reply_to(line)
            for result in late.wait(gateway, self._person):
                self._show(result)

    def _speaking(self) -> "Gateway":
        """From now on, no greeting is due."""
        gateway, _ = self._connecting.result()
        self._has_spoken = True
        return gateway

    def _reply_to(self, line: str) -> None:
        self._show(self._speaking().send_line(self._person, self._titles.get(line, line)))

    async def _while_typing(self, session: PromptSession[str]) -> None:
        """Progress below the prompt, and what the bot says unasked above it."""
        while not self._connecting.done():
            await asyncio.sleep(POLL_SECONDS)
        if error := self._connecting.exception():
            return session.app.exit(exception=error)
        if not self._has_spoken:
            await run_in_terminal(self._welcome)
        _, late = self._connecting.result()
        while True:
            for event in await asyncio.to_thread(late.due_to, self._person):
                # Delivered and shown in one go, so that a press of Enter cannot come between.
                if not await run_in_terminal(partial(self._deliver, event)):
                    return None
            nodes = late.nodes_tried()
            session.bottom_toolbar = (
                None if nodes is None else say("terminal_searching", nodes=nodes)
            )
            session.app.invalidate()
            if nodes is None:
                return None
            await asyncio.sleep(POLL_SECONDS)

    def _welcome(self) -> None:
        """A stranger may have read their greeting already, and lacks only its buttons."""
        reply = self._speaking().send(greeting(self._person, uuid.uuid4().hex))
        if reply.messages[0].text == self._printed_greeting:
            self._show_buttons(reply)
        else:
            self._show(reply)

    def _deliver(self, event: Incoming) -> bool:
        result = self._speaking().send(event)
        self._show(result)
        return result.intent != FAILURE

    def _show(self, reply: Reply) -> None:
        from howcome.bot.channels.formatting.terminal_text import message_text, picture_text

        self._console.print()
        for message in reply.messages:
            if message.text.strip():
                self._print(message_text(message.text, self._width, INDENT))
            if message.image:
                self._print(picture_text(message.image, self._width, INDENT))
        self._show_buttons(reply)

    def _show_buttons(self, reply: Reply) -> None:
        from howcome.bot.channels.formatting.labels import labels_of
        from howcome.bot.channels.formatting.terminal_text import printable

        titles = [button.title for button in reply.buttons]
        self._titles = dict(zip(map(printable, labels_of(titles)), titles, strict=True))
        if self._titles:
            self._print(button_rows(self._titles, self._width), style="cyan")

    @property
    def _width(self) -> int:
        return min(self._console.width, READING_WIDTH)

    def _print(self, text: str | Text, style: str | None = None) -> None:
        self._console.print(text, style=style, soft_wrap=True, end="\n\n")


def button_rows(titles: Iterable[str], width: int) -> str:
    """A title stays on one line, unless it is wider than that."""
    labels = (f"[{title}]" for title in titles)
    glued = (
        label.replace(" ", _GLUE) if len(INDENT + label) <= width else label for label in labels
    )
    return wrapped("  ".join(glued), width).replace(_GLUE, " ")


def wrapped(text: str, width: int) -> str:
    """Indents and fills a text that has no markup."""
    filler = textwrap.TextWrapper(
        width, initial_indent=INDENT, subsequent_indent=INDENT, break_on_hyphens=False
    )
    return "\n".join(map(filler.fill, text.splitlines()))


@_KEYS.add("tab", filter=~has_completions)
def _take_first_suggestion(event: KeyPressEvent) -> None:
    """By default, Tab would only list several that fit, and Enter would send the half word."""
    event.current_buffer.start_completion(select_first=True)


class _SuggestReply(AutoSuggest):
    """Shows the rest of a suggested reply in grey; the right arrow takes it."""

    def __init__(self, titles: Callable[[], Sequence[str]]) -> None:
        self._titles = titles

    def get_suggestion(self, buffer: Buffer, document: Document) -> Suggestion | None:
        typed = document.text
        for title in self._titles():
            if typed and title.casefold().startswith(typed.casefold()):
                return Suggestion(title[len(typed) :])
        return None
