"""How fast an agent is run and explained in its own environment.

PUBLIC_DATA=... PYTHONPATH=tests python benchmarks/rollouts.py [rates|questions|memory|workers]

The checkpoints are those of the RL Baselines3 Zoo. Ray's two nodes are started here, on loopback.
"""

import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import torch
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import DummyVecEnv

from drivers import ray_cluster
from howcome.rl_explain import explain, load_agent, load_gym
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.question import Question
from howcome.rl_explain.rollouts.branch import Branch
from howcome.rl_explain.rollouts.evaluator import RolloutEvaluator
from howcome.rl_explain.rollouts.playing import play
from howcome.rl_explain.training.workers.pool import Workers

ZOO = Path(os.environ["PUBLIC_DATA"]) / "zoo"
AGENTS = {
    "LunarLander-v3": "ppo-LunarLander-v2.zip",
    "LunarLanderContinuous-v3": "ppo-LunarLanderContinuous-v2.zip",
    "Pendulum-v1": "sac-Pendulum-v1.zip",
    "CartPole-v1": "dqn-CartPole-v1.zip",
}
LANDER, ENGINES_OFF, EPISODES = "LunarLander-v3", "idle*60", 20


def opened(name):
    world = load_gym(gymnasium.make(name), None, factory=lambda: gymnasium.make(name))
    return world, load_agent(world, ZOO / AGENTS[name])


def timed(function):
    """Its result, seconds by the clock, and seconds of this process's CPU."""
    clock, cpu = time.perf_counter(), time.process_time()
    return function(), time.perf_counter() - clock, time.process_time() - cpu


def by_the_library(name, policy):
    """`evaluate_policy` calls only `predict`, which a model hands on to its policy."""
    venv, returns = DummyVecEnv([lambda: gymnasium.make(name)]), []
    for seed in range(EPISODES):
        venv.seed(seed)
        returns += evaluate_policy(policy, venv, 1, return_episode_rewards=True, warn=False)[0]
    return returns


def by_the_library_in_step(name, policy):
    """With twenty environments, whose seeds are those of the episodes."""
    venv = DummyVecEnv([lambda: gymnasium.make(name)] * EPISODES)
    venv.seed(0)
    return evaluate_policy(policy, venv, EPISODES, return_episode_rewards=True, warn=False)[0]


def bare(name, episodes):
    env = gymnasium.make(name)
    for seed, actions in enumerate(episodes):
        env.reset(seed=seed)
        for action in actions:
            env.step(action)


def rates(name):
    world, agent = opened(name)
    controller = agent.controller

    def ours(**options):
        branches = (Branch(seed, **options) for seed in range(EPISODES))
        return list(play(world, controller, branches, Budget()))

    taken = [list(map(world.actions.action, e.track.actions)) for e in ours(recorded=True)]
    runs, _, own = timed(ours)
    returns, _, library = timed(lambda: by_the_library(name, controller._policy))
    _, _, in_step = timed(lambda: by_the_library_in_step(name, controller._policy))
    _, _, alone = timed(lambda: bare(name, taken))
    steps, mean = sum(each.steps for each in runs), np.mean([each.return_ for each in runs])
    print(
        f"| {name} | {steps / library:,.0f} | {steps / in_step:,.0f} | {steps / own:,.0f} "
        f"| {library / own:.1f}, {in_step / own:.1f} | {steps / alone:,.0f} "
        f"| {np.mean(returns):.1f} | {mean:.1f} |",
        flush=True,
    )


def all_rates():
    print("| steps a CPU second | evaluate_policy | with 20 | howcome | times | bare | returns |")
    for name in AGENTS:
        rates(name)


def questions():
    world, agent = opened(LANDER)
    question = Question(world, agent, ENGINES_OFF)
    asked = {
        "a contrast": lambda: RolloutEvaluator(question, Budget(), Workers()).difference,
        "no expectation": lambda: explain(world, agent=agent),
        "a search that explains, with fine-tuning": lambda: explain(
            world, ENGINES_OFF, agent=agent, seed=3, budget=900
        ),
        "a search that finds nothing": lambda: explain(world, "right*30", agent=agent, budget=900),
    }
    print("| question | s | CPU s | changes tried | verdict |")
    for title, ask in asked.items():
        answer, clock, cpu = timed(ask)
        found = f"{answer.search.nodes} | {answer.verdict}" if hasattr(answer, "search") else "|"
        print(f"| {title} | {clock:.1f} | {cpu:.1f} | {found} |", flush=True)


def memory():
    _, agent = opened("Pendulum-v1")
    short = gymnasium.make("Pendulum-v1", max_episode_steps=5)
    world = load_gym(short, None)
    for episodes in (1_000, 10_000):
        tracemalloc.start()
        explain(world, agent=agent, episodes=episodes, budget=900)
        print(
            f"{episodes:,} episodes: a peak of {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB"
        )
        tracemalloc.stop()


def workers():
    world, agent = opened(LANDER)

    def row(title, **where):
        answer, clock, _ = timed(
            lambda: explain(world, ENGINES_OFF, agent=agent, seed=3, budget=900, **where)
        )
        found = answer.explanations[0]
        print(f"| {title} | {clock:.1f} | {found.transforms[0].id} | {found.tuning} |", flush=True)

    row("one process")
    row("two local workers", workers=2)
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        os.environ.update(ray_cluster.ENVIRONMENT, RAY_TMPDIR=folder)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([sys.executable, ray_cluster.__file__], **pipes) as cluster:
            row("two Ray nodes", cluster=cluster.stdout.readline().decode().strip())


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    parts = {"rates": all_rates, "questions": questions, "memory": memory, "workers": workers}
    for part in sys.argv[1:] or parts:
        parts[part]()
