"""An answer as one self-contained HTML page, and the same in a notebook."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import fields
from importlib.resources import files
from typing import Self

from jinja2 import Environment, StrictUndefined

from howcome.rl_explain.answer import Answer
from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import say
from howcome.rl_explain.render.pictures.trace import Trace, trace


class Illustrated(Answer):
    """An answer that keeps its world, to draw it when asked. Its fields are those of `Answer`."""

    _world: World
    _picture: Callable[[], bytes] | None

    @classmethod
    def of(cls, answer: Answer, world: World, picture: Callable[[], bytes] | None = None) -> Self:
        """`picture` draws a PNG file, for a world whose ways are no paths through states."""
        illustrated = cls(**{each.name: getattr(answer, each.name) for each in fields(answer)})
        illustrated._world, illustrated._picture = world, picture
        return illustrated

    def ways(self) -> list[Trace]:
        """The agent's way, and the expected one as the observer would go on with it."""
        traces = [trace(self._world, say("picture.actual"), self.agent.actions)]
        if self.expected:
            continued = self.explanations[0].actions if self.explanations else ()
            actions = max(self.expected.actions, continued, key=len)
            traces.append(trace(self._world, say("picture.expected"), actions))
        return traces

    def to_html(self, command: str = "") -> str:
        """A page that loads nothing. `command` is shown as the way to repeat the question."""
        return self._render(command, whole_page=True)

    def _repr_html_(self) -> str:
        return self._render("", whole_page=False)

    def _render(self, command: str, *, whole_page: bool) -> str:
        from howcome.rl_explain.render.pictures.png import draw_png  # matplotlib is slow to import

        picture = self._picture() if self._picture else draw_png(self._world, self.ways())
        source = (files(__package__) / "report.html").read_text(encoding="utf-8")
        template = Environment(autoescape=True, undefined=StrictUndefined).from_string(source)
        sides = {say("picture.actual"): self.agent, say("picture.expected"): self.expected}
        return template.render(
            answer=self,
            world=self._world,
            sides={title: side for title, side in sides.items() if side},
            picture=b64encode(picture).decode(),
            command=command,
            valued_how=say("valued_how"),
            whole_page=whole_page,
        )
