"""Faults of a task: a reward that pays for circling or for giving up, and too little time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from howcome.rl_explain.answer import Diagnosis, DiagnosisKind
from howcome.rl_explain.exact.diagnoses.occupancy import Evidence, Flags, Occupancy
from howcome.rl_explain.exact.evidence import ends_well
from howcome.rl_explain.model.dynamics import Transition, step
from howcome.rl_explain.model.graph import Graph
from howcome.rl_explain.model.reachability import END
from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import percent, steps
from howcome.rl_explain.solver.policy_iteration import Values, solve

_LAPS = 3
_NOTABLE_CHANCE = 0.25
_MOST_DISCOUNT = 0.999


@dataclass(frozen=True, eq=False)
class Task:
    world: World
    graph: Graph

    @cached_property
    def ends(self) -> Flags:
        return np.asarray(self.graph.successor == END)

    @cached_property
    def goals(self) -> Flags:
        """The transitions that end well. Endings of one action that pay alike are taken as one."""
        graph, endings = self.graph, np.flatnonzero(self.ends)
        choices = graph.first_transition.searchsorted(endings, side="right") - 1
        alike = graph.action[choices] + 1j * graph.reward[endings]
        _, examples, kinds = np.unique(alike, return_index=True, return_inverse=True)
        goals = np.zeros_like(self.ends)
        well = np.array([ends_well(self._named(ending)) for ending in endings[examples]])
        goals[endings] = well[kinds]
        return goals

    def reward_loop(self, policy: Occupancy, sign: str) -> Iterator[Diagnosis]:
        """It collects one reward again and again, and so puts off a goal that it can reach."""
        bonus = policy.mean(np.where(self.ends, 0, self.graph.reward))
        earned = np.where(policy.visits >= _LAPS, policy.discounted * bonus, 0)
        if earned.max() <= 0 or policy.discounted @ bonus <= 0 or not self.goals.any():
            return
        possible = solve(self._paying(self.goals.astype(np.float64))).values.item(0)
        if policy.discounted @ policy.mean(self.goals) < possible / 2:
            evidence: Evidence = {
                **policy.busiest(self.world, earned),
                "bonus": bonus.item(earned.argmax()),
                "earned": float(policy.discounted @ bonus),
                "prize": float(self.graph.reward[self.goals].max()),
            }
            yield Diagnosis(DiagnosisKind.REWARD_LOOP, sign, evidence)

    def early_exit(self, policy: Occupancy) -> Iterator[Diagnosis]:
        """It makes for an ending that pays nothing, and would not if its steps were free."""
        reward = self.graph.reward
        costs = np.where(self.ends, 0, np.minimum(reward, 0))
        if not costs.any() or not policy.finishes:
            return
        exits = self.ends & ~self.goals & (reward <= 0)
        chance = policy.total(exits)
        if chance < 1 / 2:
            return
        free = solve(self._paying(np.where(self.goals, np.maximum(reward, 1), reward - costs)))
        patient = Occupancy.of(self.graph, free.policy)
        if patient and patient.total(self.goals) - policy.total(self.goals) > _NOTABLE_CHANCE:
            weights = policy.visits * policy.mean(exits)
            evidence: Evidence = {
                **policy.busiest(self.world, weights),
                "chance": percent(chance),
                "pays": policy.total(exits * reward) / chance,
                "cost": -patient.total(costs),
                "prize": float(reward[self.goals].max()),
            }
            yield Diagnosis(DiagnosisKind.EARLY_EXIT, "cost", evidence)

    def time_limit(self, policy: Occupancy) -> Iterator[Diagnosis]:
        """Many episodes that would end well are cut off first."""
        limit = self.world.origin.time_limit if self.world.origin else None
        if not limit or not policy.finishes:
            return
        success = policy.mean(self.goals)
        within = float(policy.chain.visits_within(limit) @ success)
        unlimited = float(policy.visits @ success)
        if unlimited - within > _NOTABLE_CHANCE:
            evidence = {
                "limit": steps(limit),
                "needed": steps(round(policy.visits.sum())),
                "within": percent(within),
                "unlimited": percent(unlimited),
            }
            yield Diagnosis(DiagnosisKind.TIME_LIMIT, "cut_off", evidence)

    def _paying(self, reward: Values) -> Graph:
        model = self.graph.model
        model = replace(model, discount=min(model.discount, _MOST_DISCOUNT))
        return replace(self.graph, model=model, reward=reward)

    def _named(self, ending: int) -> Transition:
        graph = self.graph
        choice = graph.first_transition.searchsorted(ending, side="right") - 1
        state = graph.state(int(graph.first_choice.searchsorted(choice, side="right")) - 1)
        tried = step(graph.model, state, graph.model.actions[graph.action[choice]])
        endings = (transition for transition in tried.transitions if transition.ends)
        return min(endings, key=lambda other: abs(other.reward - graph.reward.item(ending)))
