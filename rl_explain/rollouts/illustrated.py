"""An answer from runs, with its curves and frames."""

import shlex
from typing import Self

from howcome.rl_explain.answer import Answer
from howcome.rl_explain.phrases import amount, say
from howcome.rl_explain.render.report import Figures, Illustrated, fields_of
from howcome.rl_explain.rollouts import table
from howcome.rl_explain.worlds.gym.world import RolloutWorld


class RunsAnswer(Illustrated):
    """It is drawn from its episodes."""

    _world: RolloutWorld
    _other: RolloutWorld

    @classmethod
    def of(cls, answer: Answer, world: RolloutWorld, other: RolloutWorld | None = None) -> Self:
        """`other` is the world of the second episode, if that is another one."""
        illustrated = cls(**fields_of(answer))
        illustrated._world = world
        illustrated._other = other or world
        return illustrated

    @property
    def world(self) -> RolloutWorld:
        return self._world

    @property
    def columns(self) -> list[str]:
        return table.columns(self)

    @property
    def valued_how(self) -> str:
        return say("versus.valued_how" if self.versus else "runs.valued_how")

    def evidence_table(self) -> list[tuple[str, list[str]]]:
        rows, discount = table.rows(self), self.world.options.discount
        if discount and not self.variations:
            sides = [self.agent, self.expected][: len(self.columns)]
            values = [amount(side.value or 0) for side in sides if side]
            rows.append((say("table.discounted", discount=f"{discount:g}"), values))
        return rows

    def drawing(self) -> str:
        return ""

    def figures(self) -> Figures:
        # matplotlib is slow to import.
        from howcome.rl_explain.rollouts.curves import draw_curves
        from howcome.rl_explain.rollouts.player import view_of
        from howcome.rl_explain.rollouts.plots import draw_plots

        episodes = table.episodes_of(self)
        worlds = self.world, self._other
        return Figures(
            draw_curves(self.world, episodes, self._other),
            player=view_of(worlds, episodes, None if self.versus else self._flags),
            plots=draw_plots(self, self.world),
        )

    def _flags(self, step: int, action: str) -> str:
        seed = self.world.options.seed
        return say("player.ask", flags=f"--seed {seed} --at {step} --expect {shlex.quote(action)}")
