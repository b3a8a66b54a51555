"""What is said in a conversation, in a form that belongs to no channel."""

import time
from dataclasses import dataclass, field
from enum import StrEnum, auto

FAILURE = "failure"
"""The intent of a reply that could not be made."""
NOT_TEXT = "not_text"
"""The event of a person sending a picture, a file or the like."""


@dataclass(frozen=True)
class Incoming:
    """A person's message. The same `id` from the same `person` is the same message.

    Attributes:
        button_of: For a press, the number of the reply that had the button; `text` is its title.
        event: For what nobody said, such as the opening of a chat, the intent that stands for it.
        among_strangers: People who are not let in may read the reply, as in a Telegram group.
    """

    person: str
    id: str
    text: str
    button_of: int | None = None
    event: str | None = None
    received_at: float = field(default_factory=time.time, compare=False)
    among_strangers: bool = False


@dataclass(frozen=True)
class Button:
    """A suggested reply. Pressing it says its title, which is read as `intent`."""

    title: str
    intent: str


@dataclass(frozen=True)
class Image:
    path: str
    drawing: str
    """The same picture in characters, for channels that show only text."""
    player: str = ""
    """The path of the data with which the widget can play it, if it can."""


@dataclass(frozen=True)
class Message:
    text: str
    buttons: tuple[Button, ...] = ()
    image: Image | None = None


@dataclass(frozen=True)
class TeachingMove:
    fact: str
    move: str


@dataclass(frozen=True)
class Reading:
    """How a why-question was read: what was `expected` of an agent at a `step`, counted from 1."""

    agent: str
    step: int
    expected: tuple[str, ...]


class Refusal(StrEnum):
    """Those reasons for having no stored reply that a channel must tell from the rest."""

    OLD_BUTTON = auto()
    WITHDRAWN = auto()  # its person was forgotten meanwhile, so it must not be sent again
    NO_STORE = auto()  # it may have counted, so it must be sent again under the same id


@dataclass(frozen=True)
class Reply:
    """All that the bot says in one turn, and how it read the message.

    `number` counts a person's stored replies. A refusal is not stored, and repeats the number and
    the buttons of the reply before it.
    """

    intent: str
    messages: tuple[Message, ...]
    moves: tuple[TeachingMove, ...] = ()
    finished: bool = False
    number: int = 0
    coverage: str | None = None
    graded: str | None = None
    reading: Reading | None = None
    refusal: Refusal | None = None

    @property
    def buttons(self) -> tuple[Button, ...]:
        return tuple(button for message in self.messages for button in message.buttons)


@dataclass(frozen=True)
class Exchange:
    """A stored turn. `said` is None if an event led to it."""

    id: str
    said: str | None
    reply: Reply


def greeting(person: str, message_id: str) -> Incoming:
    """The event of a chat being opened."""
    return Incoming(person, message_id, "", event="greet")


def person_key(channel: str, name: str) -> str:
    """A person's identity. The channel is part of it, so that equal names elsewhere differ."""
    return f"{channel}:{name}"


def channel_of(person: str) -> str:
    """Give the channel that a person's key begins with."""
    return person.partition(":")[0]
