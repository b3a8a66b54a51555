"""The observer does not know that a learner takes random steps."""

from collections.abc import Iterator
from dataclasses import dataclass

from howcome.rl_explain.actors.actor import Actor
from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.model import Model, Rule
from howcome.rl_explain.phrases import say
from howcome.rl_explain.transforms.transform import Standing, Transform


@dataclass(frozen=True, eq=False)
class Exploration(Transform):
    """The one transform of the actor: the model stays, and `actor` trains in it instead."""

    kind = "exploration"
    enables = False

    actor: LearningActor

    @property
    def standing(self) -> Standing:
        return Standing.NUMBER

    def apply(self, model: Model) -> Model:
        return model


def ground(actor: Actor) -> Iterator[Transform]:
    if isinstance(actor, LearningActor) and (greedy := actor.algorithm.without_exploration()):
        rule = Rule("exploration", say("exploration.fact"), say("exploration.without"))
        yield Exploration(rule, LearningActor(greedy, actor.seeds, actor.cache))
