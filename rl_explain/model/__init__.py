"""The factored model that every world becomes, and the parts to write one with."""

from howcome.rl_explain.model.conditions import ALWAYS, Condition, at, equals, where
from howcome.rl_explain.model.effects import Effect, assign, compute, shift
from howcome.rl_explain.model.features import Feature, Features, State
from howcome.rl_explain.model.mdp import Action, Model, Outcome, Precondition, Reward, StateEvent
from howcome.rl_explain.model.rules import Rule

__all__ = [
    "ALWAYS",
    "Action",
    "Condition",
    "Effect",
    "Feature",
    "Features",
    "Model",
    "Outcome",
    "Precondition",
    "Reward",
    "Rule",
    "State",
    "StateEvent",
    "assign",
    "at",
    "compute",
    "equals",
    "shift",
    "where",
]
