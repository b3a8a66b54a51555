"""Who may see which topics and agents. What was added is private until it is shared."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias, TypeVar

from howcome.service.messages import channel_of

if TYPE_CHECKING:  # the terminal's greeting does not wait for the store to load
    from howcome.store.members import Members

FIRST_TOPIC = "quarto"

Kind: TypeAlias = Literal["topics", "agents"]

# Whoever has the terminal is the owner, and a Slack workspace has let its members in itself.
_TRUSTED_CHANNELS = ("terminal", "slack")

_Item = TypeVar("_Item")


def is_let_in(members: "Members", person: str, *, among_strangers: bool = False) -> bool:
    """Decide whether private topics and agents may be shown to a person, here and now."""
    if among_strangers:
        return False
    return channel_of(person) in _TRUSTED_CHANNELS or members.name_of(person) is not None


class Sharing:
    """An empty file beside an added topic or agent makes it public, or hides a bundled one."""

    def __init__(self, home: Path, kind: Kind) -> None:
        self._folder = home / kind

    def is_public(self, name: str) -> bool:
        """Tell whether anyone may see the topic or the agent of this name."""
        if self._has(name, "json"):
            return self._has(name, "public")
        return not self._has(name, "private")

    def share(self, name: str, *, is_public: bool) -> None:
        """Open a topic or an agent to anyone, or keep it for those who are let in."""
        if self._has(name, "json"):
            self._mark(name, "public", is_set=is_public)
        else:
            self._mark(name, "private", is_set=not is_public)

    def is_hidden(self, name: str) -> bool:
        """Tell whether a bundled topic or agent has been made private."""
        return not self._has(name, "json") and self._has(name, "private")

    def offers_examples(self) -> bool:
        """Tell whether the first bundled topic is not hidden, and none is chosen in its place."""
        return not self.is_hidden(FIRST_TOPIC) and not any(self._folder.glob("*.offered"))

    def is_offered(self, name: str) -> bool:
        """Tell whether the owner has chosen a topic for the greeting."""
        return self._has(name, "offered")

    def offer(self, name: str, *, is_offered: bool) -> None:
        """Have the greeting offer a topic to those who may see it, or no longer."""
        self._mark(name, "offered", is_set=is_offered)

    def withdraw(self, name: str) -> None:
        """See to it that whatever is added under this name next starts as private."""
        self._mark(name, "public", is_set=False)
        self._mark(name, "offered", is_set=False)

    def _has(self, name: str, suffix: str) -> bool:
        return (self._folder / f"{name}.{suffix}").exists()

    def _mark(self, name: str, suffix: str, *, is_set: bool) -> None:
        mark = self._folder / f"{name}.{suffix}"
        if is_set:
            self._folder.mkdir(parents=True, exist_ok=True)
            mark.touch()
        else:
            mark.unlink(missing_ok=True)


class PublicOnly(Mapping[str, _Item]):
    """The part of the topics or the agents that a stranger may see."""

    def __init__(self, items: Mapping[str, _Item], sharing: Sharing, separator: str = "") -> None:
        self._items = items
        self._separator = separator
        self._public = [name for name in items if sharing.is_public(name)]

    def __getitem__(self, key: str) -> _Item:
        name = key.partition(self._separator)[0] if self._separator else key
        if name not in self._public:
            raise KeyError(key)
        return self._items[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._public)

    def __len__(self) -> int:
        return len(self._public)
