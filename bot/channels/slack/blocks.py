"""Text and buttons in Block Kit. Rich text has no markup, so nothing in it can mention anyone."""

import html
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Self

from howcome.bot.channels.formatting.labels import label_of
from howcome.bot.channels.formatting.spans import Span, plain
from howcome.bot.channels.formatting.splitting import shortened
from howcome.service.phrases import say

MAX_LABEL = 75
MAX_VALUE = 2000
MAX_BUTTONS_IN_BLOCK = 25
SHARED_PREFIX = "shared-"
ACTION_PREFIX = "howcome_reply_"

Json = dict[str, Any]


@dataclass(frozen=True)
class Choice:
    """What a button carries: whose it is, and the number of the reply that had it."""

    owner: str
    number: int
    title: str

    @property
    def value(self) -> str:
        return f"{self.owner} {self.number} {self.title}"[:MAX_VALUE]

    @classmethod
    def of(cls, value: str) -> Self:
        owner, number, title = value.split(" ", 2)
        return cls(owner, int(number), title)


def message(spans: Sequence[Span], choices: Sequence[Choice], *, is_shared: bool = False) -> Json:
    """The arguments of chat.postMessage. `text` is for notifications and screen readers.

    A press does not say whether its channel is shared, so the id of the buttons' block does.
    """
    blocks = [{"type": "rich_text", "elements": list(_sections(spans))}] if spans else []
    buttons = [_button(index, choice) for index, choice in enumerate(choices)]
    for start in range(0, len(buttons), MAX_BUTTONS_IN_BLOCK):
        block = {"type": "actions", "elements": buttons[start:][:MAX_BUTTONS_IN_BLOCK]}
        blocks.append(block | {"block_id": f"{SHARED_PREFIX}{start}"} if is_shared else block)
    text = plain(spans) or " · ".join(_label(choice.title) for choice in choices)
    return {"blocks": blocks, "text": html.escape(text, quote=False), "mrkdwn": False}


def with_choice_made(blocks: Sequence[Json], choice: Choice) -> list[Json]:
    """A press leaves no message of the person's, so the choice takes the buttons' place."""
    note = _plain_text(say("chosen", title=label_of(choice.title)))
    kept = [block for block in blocks if block["type"] == "rich_text"]
    return [*kept, {"type": "context", "elements": [note]}]


def _sections(spans: Sequence[Span]) -> Iterator[Json]:
    for is_block, group in groupby(spans, lambda span: span.kind == "block"):
        run = list(group)
        if is_block:
            yield {"type": "rich_text_preformatted", "elements": list(map(_element, run))}
        elif plain(run).strip():
            elements = list(map(_element, run))
            # A section is on lines of its own already.
            elements[0]["text"] = elements[0]["text"].lstrip("\n")
            elements[-1]["text"] = elements[-1]["text"].rstrip("\n")
            yield {"type": "rich_text_section", "elements": [e for e in elements if e["text"]]}


def _element(span: Span) -> Json:
    match span.kind:
        case "link":
            return {"type": "link", "text": span.text, "url": span.url}
        case "code":
            return {"type": "text", "text": span.text, "style": {"code": True}}
        case "bold":
            return {"type": "text", "text": span.text, "style": {"bold": True}}
        case "source":
            return {"type": "text", "text": span.text, "style": {"italic": True}}
        case _:
            return {"type": "text", "text": span.text}


def _button(index: int, choice: Choice) -> Json:
    return {
        "type": "button",
        "action_id": f"{ACTION_PREFIX}{index}",
        "text": _plain_text(_label(choice.title)),
        "value": choice.value,
    }


def _label(title: str) -> str:
    return shortened(label_of(title), MAX_LABEL)


def _plain_text(text: str) -> Json:
    return {"type": "plain_text", "text": text, "emoji": False}
