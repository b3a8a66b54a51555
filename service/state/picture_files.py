"""Where the pictures of stored replies are now. A reply holds the path that each had then."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from howcome.service.messages import Message, Reply
from howcome.service.setup.settings import Settings

_NAMED_BY_CONTENT = re.compile(r"(?P<added>/topics)?/pictures/(?P<file>[0-9a-f]{24}\.\w+)$")
_BUNDLED = "/data/topics/"
_SUFFIXES = ".png", ".json"  # of a drawn picture, and of the data for playing it


class PictureFiles:
    """Pictures are drawn into the cache, or else belong to a topic, added or bundled."""

    def __init__(self, settings: Settings) -> None:
        self._drawn = settings.drawn_pictures
        self._added = settings.home / "topics" / "pictures"

    def located(self, reply: Reply) -> Reply:
        return replace(reply, messages=tuple(map(self._located, reply.messages)))

    def drawn_for(self, reply: Reply) -> set[str]:
        """The names of its pictures in the cache."""
        paths = (Path(self._place(each.image.path)) for each in reply.messages if each.image)
        return {path.stem for path in paths if path.parent == self._drawn}

    def files(self, names: Iterable[str]) -> Iterator[Path]:
        """They need not exist."""
        return (self._drawn / f"{name}{suffix}" for name in names for suffix in _SUFFIXES)

    def _located(self, message: Message) -> Message:
        if (image := message.image) is None:
            return message
        image = replace(image, path=self._place(image.path), player=self._place(image.player))
        return replace(message, image=image)

    def _place(self, path: str) -> str:
        if found := _NAMED_BY_CONTENT.search(path):
            return str((self._added if found["added"] else self._drawn) / found["file"])
        if _BUNDLED in path and not Path(path).exists():
            return str(files("howcome") / "data" / "topics" / path.rpartition(_BUNDLED)[2])
        return path
