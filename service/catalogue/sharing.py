"""Who may see which topics and agents. What was added is private until it is shared."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal, TypeAlias, TypeVar

from howcome.service.messages import channel_of
from howcome.store.members import Members

Kind: TypeAlias = Literal["topics", "agents"]

# Whoever has the terminal is the owner, and a Slack workspace has let its members in itself.
_TRUSTED_CHANNELS = ("terminal", "slack")

_Item = TypeVar("_Item")


def is_let_in(members: Members, person: str, *, among_strangers: bool = False) -> bool:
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
        if (self._folder / f"{name}.json").exists():
            return (self._folder / f"{name}.public").exists()
        return not (self._folder / f"{name}.private").exists()

    def share(self, name: str, *, is_public: bool) -> None:
        """Open a topic or an agent to anyone, or keep it for those who are let in."""
        self._folder.mkdir(parents=True, exist_ok=True)
        is_added = (self._folder / f"{name}.json").exists()
        mark = self._folder / f"{name}.{'public' if is_added else 'private'}"
        if is_public == is_added:
            mark.touch()
        else:
            mark.unlink(missing_ok=True)

    def is_offered(self, name: str) -> bool:
        """Tell whether the owner has chosen a topic for the greeting."""
        return (self._folder / f"{name}.offered").exists()

    def offer(self, name: str, *, is_offered: bool) -> None:
        """Have the greeting offer a topic to those who may see it, or no longer."""
        self._folder.mkdir(parents=True, exist_ok=True)
        if is_offered:
            (self._folder / f"{name}.offered").touch()
        else:
            (self._folder / f"{name}.offered").unlink(missing_ok=True)

    def withdraw(self, name: str) -> None:
        """See to it that whatever is added under this name next starts as private."""
        (self._folder / f"{name}.public").unlink(missing_ok=True)
        (self._folder / f"{name}.offered").unlink(missing_ok=True)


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
