"""Train an agent that ships with howcome: python models/remake.py WORLD AGENT SEED"""

import sys
from pathlib import Path

from numpy.random import default_rng

from howcome.rl_explain import load_actor, load_world
from howcome.rl_explain.actors import storage
from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.model.graph import explore


def remake(world: str, agent: str, seed: int) -> None:
    learner = load_actor(agent, default_rng(seed))
    if not isinstance(learner, LearningActor):
        sys.exit(f"The agent {agent} does not learn.")
    graph = explore(load_world(world).model)
    folder = Path(__file__).parent
    # Or the old agent would be found, and nothing trained.
    for old in folder.glob(f"{world}-{agent}-*.npz"):
        old.unlink()
    trained = learner.train(graph, 0, Budget())
    name = f"{world}-{storage.fingerprint(graph, learner.algorithm)}.npz"
    storage.save(folder / name, trained.weights)


if __name__ == "__main__":
    remake(sys.argv[1], sys.argv[2], int(sys.argv[3]))
