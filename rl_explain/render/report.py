"""An answer as one self-contained HTML page, and the same in a notebook."""

from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from importlib.resources import files
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined

from howcome.rl_explain.answer import Answer
from howcome.rl_explain.model.world import World


@dataclass(frozen=True)
class Figures:
    """What a page shows: a PNG `picture`, and the data of `player.js`.

    `plots` are further PNGs, by their titles.
    """

    picture: bytes
    player: Sequence[Mapping[str, object]] = ()
    plots: Mapping[str, bytes] = field(default_factory=dict)


class Illustrated(Answer, ABC):
    """An answer that keeps its world, to draw it when asked. Its fields are those of `Answer`."""

    @property
    @abstractmethod
    def world(self) -> World:
        """The one that was asked about, or the same environment as a world that is run."""

    @property
    @abstractmethod
    def columns(self) -> list[str]:
        """The headings of the cells in `evidence_table`."""

    @property
    @abstractmethod
    def valued_how(self) -> str:
        """The note under that table, on what the figures of the expectation stand for."""

    @abstractmethod
    def drawing(self) -> str:
        """Draw the trajectories in characters, if they can be."""

    @abstractmethod
    def figures(self) -> Figures:
        """Draw what a page shows."""

    def to_html(self, command: str = "") -> str:
        """Write a page that loads nothing. It shows `command` as the way to ask again."""
        return self._render(command, whole_page=True)

    def _repr_html_(self) -> str:
        return self._render("", whole_page=False)

    def _render(self, command: str, *, whole_page: bool) -> str:
        figures = self.figures()
        pages = FunctionLoader(lambda name: (files(__package__) / name).read_text("utf-8"))
        templates = Environment(loader=pages, autoescape=True, undefined=StrictUndefined)
        return templates.get_template("report.html").render(
            answer=self,
            world=self.world,
            picture=b64encode(figures.picture).decode(),
            player=figures.player,
            plots={title: b64encode(png).decode() for title, png in figures.plots.items()},
            command=command,
            whole_page=whole_page,
        )


def fields_of(answer: Answer) -> dict[str, Any]:
    """Give an answer's fields by name, to make an illustrated one from."""
    return {part.name: getattr(answer, part.name) for part in fields(answer)}
