"""An answer as one self-contained HTML page, and the same in a notebook."""

from base64 import b64encode
from dataclasses import fields
from importlib.resources import files
from typing import Self

from jinja2 import Environment, FunctionLoader, StrictUndefined

from howcome.rl_explain.answer import Answer
from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import say
from howcome.rl_explain.render.episodes import episodes_of
from howcome.rl_explain.render.pictures.trace import Trace, expected_trace, trace
from howcome.rl_explain.render.rules import valued_how


class Illustrated(Answer):
    """An answer that keeps its world, to draw it when asked. Its fields are those of `Answer`."""

    _world: World

    @classmethod
    def of(cls, answer: Answer, world: World) -> Self:
        illustrated = cls(**{each.name: getattr(answer, each.name) for each in fields(answer)})
        illustrated._world = world
        return illustrated

    @property
    def world(self) -> World:
        """The one that was asked about, or the same environment as a world that is run."""
        return self._world

    def ways(self) -> list[Trace]:
        """The agent's trajectory, and the expected one as the observer would go on with it."""
        traces = [trace(self._world, say("picture.actual"), self.agent.actions)]
        if self.expected:
            found = self.explanations[0] if self.continued else None
            traces.append(expected_trace(self._world, self.expected, found))
        return traces

    def to_html(self, command: str = "") -> str:
        """A page that loads nothing. `command` is shown as the way to repeat the question."""
        return self._render(command, whole_page=True)

    def _repr_html_(self) -> str:
        return self._render("", whole_page=False)

    def _render(self, command: str, *, whole_page: bool) -> str:
        # matplotlib is slow to import.
        from howcome.rl_explain.render.pictures.curves import draw_curves
        from howcome.rl_explain.render.pictures.frames import film
        from howcome.rl_explain.render.pictures.png import draw_png

        titled = {say("picture.actual"): self.agent, say("picture.expected"): self.expected}
        sides = {title: side for title, side in titled.items() if side}
        episodes = episodes_of(self)
        picture = (
            draw_curves(self._world, episodes) if episodes else draw_png(self._world, self.ways())
        )
        pages = FunctionLoader(lambda name: (files(__package__) / name).read_text("utf-8"))
        templates = Environment(loader=pages, autoescape=True, undefined=StrictUndefined)
        template = templates.get_template("report.html")
        return template.render(
            answer=self,
            world=self._world,
            sides=sides,
            picture=b64encode(picture).decode(),
            command=command,
            valued_how=valued_how(self),
            film=film(self._world, episodes),
            whole_page=whole_page,
        )
