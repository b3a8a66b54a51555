"""The templates of one YAML file.

A phrase is one template, or a list of them for each style: "brisk", "gentle" or "any".
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

import yaml


@dataclass(frozen=True)
class Wording:
    """One way to put a phrase."""

    id: str
    template: str
    style: str


class Phrasebook:
    """The file is read on first use. `path` is relative to the package howcome."""

    def __init__(self, path: str) -> None:
        self._path = path

    def say(self, phrase: str, /, **slots: object) -> str:
        """A phrase in its first wording."""
        return self._phrases[phrase][0].template.format(**slots)

    def wordings(self, phrase: str) -> Sequence[Wording]:
        return self._phrases[phrase]

    @cached_property
    def _phrases(self) -> Mapping[str, Sequence[Wording]]:
        entries = yaml.safe_load(files("howcome").joinpath(self._path).read_text("utf-8"))
        return {phrase: _wordings(phrase, entry) for phrase, entry in entries.items()}


def _wordings(phrase: str, entry: str | Mapping[str, Sequence[str]]) -> list[Wording]:
    by_style = {"any": [entry]} if isinstance(entry, str) else entry
    flat = [(style, text) for style, texts in by_style.items() for text in texts]
    return [Wording(f"{phrase}.{place}", text, style) for place, (style, text) in enumerate(flat)]
