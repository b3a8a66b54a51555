"""One training. Its result depends on nothing else, so it can be done anywhere, early or twice."""

import pickle
from dataclasses import dataclass, field, replace

from howcome.rl_explain.actors.algorithm import Trained, Weights
from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.model import Action, Feature, Model
from howcome.rl_explain.model.graph import Graph
from howcome.rl_explain.training.warm_start import Change, focused_update


@dataclass(frozen=True)
class TrainingJob:
    """A run of a learner: from scratch, or with a `change`, on from the weights `before` it."""

    actor: LearningActor
    run: int
    graph: Graph
    change: Change | None = None
    before: Weights = field(default_factory=dict, compare=False)

    def recall(self) -> Trained | None:
        return None if self.change else self.actor.recall(self.graph, self.run)

    def learn(self, budget: Budget) -> Trained:
        if not self.change:
            return self.actor.learn(self.graph, self.run, budget)
        training = self.actor.begin(self.graph, self.run)
        budget.count_training()
        return focused_update(training, self.before, self.change, budget)

    def keep(self, agent: Trained) -> Trained:
        return agent if self.change else self.actor.keep(agent, self.run)

    def packed(self) -> bytes:
        """For another process, which needs neither the code of the world nor the cache."""
        graph = replace(self.graph, model=_outline(self.graph.model))
        change = self.change and replace(self.change, graph=graph)
        actor = replace(self.actor, cache=None)
        return pickle.dumps(TrainingJob(actor, self.run, graph, change, self.before))

    def unpack(self, result: bytes) -> Trained:
        return Trained(self.graph, *pickle.loads(result))


def learn_packed(job: bytes, budget: Budget) -> bytes:
    agent = pickle.loads(job).learn(budget)
    return pickle.dumps((agent.scores, agent.weights, agent.finished))


def _outline(model: Model) -> Model:
    """All that a learner reads of a model: its sizes and its discount."""
    features = tuple(
        Feature(each.index, each.name, tuple(range(len(each.values)))) for each in model.features
    )
    actions = tuple(Action(each.name, each.phrase, ()) for each in model.actions)
    return Model(features, actions, model.start, discount=model.discount)
