"""Steps a second of the tabular learners, beside a plain loop over the Gymnasium environment.

python benchmarks/learners.py

The plain loop only takes random steps and learns nothing, so no learner written round `env.step`
can be faster. Both are timed in CPU seconds.
"""

import random
import time

import gymnasium
import numpy as np
from gymnasium.envs.toy_text.frozen_lake import generate_random_map

from howcome.rl_explain import load_actor, load_gym
from howcome.rl_explain.actors.algorithm import HORIZON
from howcome.rl_explain.actors.learner import practise, with_roots
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.model.graph import explore

ALGORITHMS = ("q-learning", "sarsa", "cem")
ENVIRONMENTS = {
    "rainy Taxi": ("Taxi-v4", {"is_rainy": True}),
    "Cliff Walking": ("CliffWalking-v1", {}),
    "Frozen Lake, 8 by 8": ("FrozenLake-v1", {"map_name": "8x8"}),
    "Frozen Lake, 106 by 106": ("FrozenLake-v1", {"desc": generate_random_map(106, 0.9, 0)}),
}
SECONDS = 1


def plain_rate(env):
    draw, actions, steps = random.Random(0).randrange, int(env.action_space.n), 0
    env.reset(seed=0)
    began = time.process_time()
    while time.process_time() - began < SECONDS:
        for _ in range(1000):
            _, _, ended, cut, _ = env.step(draw(actions))
            if ended or cut:
                env.reset()
        steps += 1000
    return steps / (time.process_time() - began)


def training_rate(name, graph):
    """Over whole trainings with the default settings."""
    actor = load_actor(name, np.random.default_rng(0))
    starts, steps = with_roots(graph, np.arange(len(graph))), 0
    actor.begin(graph, 0).practise(starts, 0)  # Loads the kernel.
    began = time.process_time()
    while time.process_time() - began < SECONDS:
        training = actor.begin(graph, 0)
        practise(training, starts, 1, Budget())
        steps += training.steps
    return steps / (time.process_time() - began)


def main():
    print(f"| environment | plain loop, steps a second | {' | '.join(ALGORITHMS)} |")
    print("| --- " * (2 + len(ALGORITHMS)) + "|")
    for title, (name, settings) in ENVIRONMENTS.items():
        graph = explore(load_gym(gymnasium.make(name, **settings), np.random.default_rng(0)).model)
        plain = plain_rate(gymnasium.make(name, max_episode_steps=HORIZON, **settings))
        rates = [training_rate(actor, graph) for actor in ALGORITHMS]
        cells = (f"{rate / 1e6:.1f} million ({rate / plain:,.0f} times)" for rate in rates)
        print(f"| {title} | {plain:,.0f} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
