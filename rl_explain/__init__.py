"""Why did the agent do that?

After "Explainable Reinforcement Learning via Model Transforms" (RLPE): an explanation is a
smallest change to the model under which the agent would do what the observer expected.

    >>> explain(load_world("fuel-taxi"), expect="north").explanations[0].transforms[0].id
    'precondition_relaxation:fuel'

The parts to write a world with are in `howcome.rl_explain.model`.
"""

from howcome.rl_explain.actors import load_actor
from howcome.rl_explain.actors.actor import Actor
from howcome.rl_explain.actors.pretrained.loading import load_agent
from howcome.rl_explain.answer import Answer, Verdict
from howcome.rl_explain.budget import Progress
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.explainer import explain, list_transforms
from howcome.rl_explain.model.environment import make_env
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.checker import check_world
from howcome.rl_explain.observer.configuration import configure_world
from howcome.rl_explain.observer.parsing import read_expectation
from howcome.rl_explain.transforms.state_reduction import StateReduction
from howcome.rl_explain.transforms.transform import Transform
from howcome.rl_explain.worlds.bundled import load_world, world_names
from howcome.rl_explain.worlds.gym.loading import load_gym
from howcome.rl_explain.worlds.gym.one_player import OnePlayer
from howcome.rl_explain.worlds.pddl.loading import load_pddl

__all__ = [
    "Actor",
    "Answer",
    "InputError",
    "OnePlayer",
    "Progress",
    "StateReduction",
    "Transform",
    "Verdict",
    "World",
    "check_world",
    "configure_world",
    "explain",
    "list_transforms",
    "load_actor",
    "load_agent",
    "load_gym",
    "load_pddl",
    "load_world",
    "make_env",
    "read_expectation",
    "world_names",
]
