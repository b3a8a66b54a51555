"""An answer about a solved model, with its pictures and its player."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Self

from howcome.rl_explain.answer import Answer
from howcome.rl_explain.exact import wording
from howcome.rl_explain.exact.contrasts import contrast
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.survey import Survey
from howcome.rl_explain.phrases import say
from howcome.rl_explain.render.pictures.png import draw_png
from howcome.rl_explain.render.pictures.policy import PolicyMap
from howcome.rl_explain.render.pictures.text import draw_text
from howcome.rl_explain.render.pictures.trace import Trace, expected_trace, trace
from howcome.rl_explain.render.player import Ask, Player
from howcome.rl_explain.render.report import Figures, Illustrated, fields_of


class ModelAnswer(Illustrated):
    """It is drawn by replaying its actions in the model."""

    _survey: Survey

    @classmethod
    def of(cls, answer: Answer, survey: Survey) -> Self:
        illustrated = cls(**fields_of(answer))
        illustrated._survey = survey
        return illustrated

    @property
    def world(self) -> World:
        return self._survey.world

    @property
    def columns(self) -> list[str]:
        return [say("picture.actual"), say("picture.expected")][: 2 if self.expected else 1]

    @property
    def valued_how(self) -> str:
        return wording.valued_how(self)

    @cached_property
    def policy(self) -> PolicyMap | None:
        """None unless the agent moves on a grid."""
        cells, loss = self._survey.cells, self.faults.loss
        return PolicyMap(self.world, cells, loss.states if loss else ()) if cells else None

    def player(self, ways: Sequence[Trace], ask: Ask) -> list[dict[str, object]]:
        """Make the data for `player.js`."""
        return Player(self._survey, ask).data(ways, self.policy)

    def ways(self) -> list[Trace]:
        """Trace the agent's actions, and the expected ones as the observer would go on."""
        traces = [trace(self.world, say("picture.actual"), self.agent.actions)]
        if self.expected:
            found = self.explanations[0] if self.continued else None
            traces.append(expected_trace(self.world, self.expected, found))
        return traces

    def drawing(self) -> str:
        return draw_text(self.world, self.ways())

    def figures(self) -> Figures:
        ways = self.ways()
        player = self.player(ways, partial(contrast, self._survey))
        return Figures(draw_png(self.world, ways, self.policy), player)
