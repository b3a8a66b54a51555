"""An answer as one self-contained HTML page, and the same in a notebook."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import fields
from functools import cached_property, partial
from importlib.resources import files
from typing import Self

from jinja2 import Environment, FunctionLoader, StrictUndefined

from howcome.rl_explain.answer import Answer
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.survey import Survey
from howcome.rl_explain.phrases import say
from howcome.rl_explain.render.contrasts import contrast
from howcome.rl_explain.render.episodes import episodes_of
from howcome.rl_explain.render.pictures.png import draw_png
from howcome.rl_explain.render.pictures.policy import PolicyMap
from howcome.rl_explain.render.pictures.trace import Trace, expected_trace, trace
from howcome.rl_explain.render.player import Ask, Player
from howcome.rl_explain.render.rules import valued_how


class Illustrated(Answer):
    """An answer that keeps its world, to draw it when asked. Its fields are those of `Answer`."""

    _world: World
    _survey: Survey | None

    @classmethod
    def of(cls, answer: Answer, world: World, survey: Survey | None = None) -> Self:
        illustrated = cls(**{each.name: getattr(answer, each.name) for each in fields(answer)})
        illustrated._world, illustrated._survey = world, survey
        return illustrated

    @property
    def world(self) -> World:
        """The one that was asked about, or the same environment as a world that is run."""
        return self._world

    @cached_property
    def policy(self) -> PolicyMap | None:
        """None unless the agent moves on a grid."""
        cells, loss = self._survey.cells if self._survey else {}, self.faults.loss
        return PolicyMap(self._world, cells, loss.states if loss else ()) if cells else None

    def player(self, ways: Sequence[Trace], ask: Ask) -> list[dict[str, object]]:
        """The data for `player.js`; empty in a world without a solved model."""
        return Player(self._survey, ask).data(ways, self.policy) if self._survey else []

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

        titled = {say("picture.actual"): self.agent, say("picture.expected"): self.expected}
        sides = {title: side for title, side in titled.items() if side}
        episodes = episodes_of(self)
        world, ways = self._world, [] if episodes else self.ways()
        picture = draw_curves(world, episodes) if episodes else draw_png(world, ways, self.policy)
        pages = FunctionLoader(lambda name: (files(__package__) / name).read_text("utf-8"))
        templates = Environment(loader=pages, autoescape=True, undefined=StrictUndefined)
        template = templates.get_template("report.html")
        return template.render(
            answer=self,
            world=self._world,
            sides=sides,
            picture=b64encode(picture).decode(),
            player=self._survey and self.player(ways, partial(contrast, self._survey)),
            command=command,
            valued_how=valued_how(self),
            film=film(self._world, episodes),
            whole_page=whole_page,
        )
