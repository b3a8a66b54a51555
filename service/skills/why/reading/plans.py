"""The plans that a question's words may stand for, from one step of an agent's run."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from howcome.rl_explain import InputError
from howcome.rl_explain.model import State
from howcome.rl_explain.model.dynamics import step as attempt
from howcome.rl_explain.observer import counterfactual, routes
from howcome.rl_explain.observer.parsing import parse_plan
from howcome.rl_explain.observer.paths import changed_parts
from howcome.rl_explain.transforms.transform import Standing
from howcome.service.catalogue.agents import Agent
from howcome.service.skills.why.reading.english import stems
from howcome.service.skills.why.reading.lexicon import Mention
from howcome.service.skills.why.reading.vocabulary import Vocabulary
from howcome.service.state.inquiry import Plan

_THROUGH = re.compile(r"\b(?:through|across|via|over|past|into|along|cross)\b")
_TOWARDS = re.compile(r"\b(?:to|towards?|for)\b")
_AVOID = re.compile(r"\bavoid\w*")
_AROUND = re.compile(r"\b(?:a?round|clear of)\b")
_SHORT = re.compile(r"\b(?:short|direct|quick|fast)\w* (?:\w+ )?(?:way|road|route|path|cut|1)\b")
_SHORTCUT = re.compile(r"\bshortcut\b|\bgo straight$")
_LONG = re.compile(r"\b(?:long\w* (?:way|road|route|path)|detour|a?round)\b")


@dataclass(frozen=True)
class Fork:
    """A step of the agent's run, counted from 1, at which another way may branch off."""

    agent: Agent
    vocabulary: Vocabulary
    step: int

    @property
    def state(self) -> State:
        return self.agent.run[self.step - 1].state

    @property
    def taken(self) -> str:
        return self.agent.actions[self.step - 1]

    def plans(self, mentions: Sequence[Mention]) -> list[Plan]:
        """One plan; or, where a mention fits several actions there, the plan up to each."""
        model, state = self.agent.world.model, self.state
        plan: Plan = ()
        for mention in mentions:
            names = self._likeliest(mention, state, self.step + len(plan))
            if len(names) != 1:
                return [(*plan, name) for name in names]
            plan += (names[0],)
            tried = attempt(model, state, model.named[names[0]])
            state = tried.likeliest.state if tried.transitions else state
        return [plan]

    def is_possible(self, name: str) -> bool:
        return self._unmet(name, self.state) == 0

    def possible(self) -> list[str]:
        """What else the agent could do here."""
        named = self.agent.world.model.named
        return [name for name in named if name != self.taken and self.is_possible(name)]

    def best(self, names: Sequence[str]) -> str | None:
        """None if the world is too large to tell in passing."""
        with suppress(InputError):
            return counterfactual.best_action(self.agent.world, self.state, names)
        return None

    def instead_of(self, unwanted: Sequence[str]) -> Plan:
        """The best that is none of these. Other agents keep to what they did."""
        others = [name for name in self.possible() if name not in unwanted]
        best = self.best(self._least_changed(others, self.step))
        return (best,) if best else ()

    def usual(self) -> Plan:
        """What people tend to expect in this world, unless it departs from the agent earlier."""
        plan, done = usual_plan(self.agent), self.step - 1
        return plan[done:] if plan[:done] == self.agent.actions[:done] else ()

    def route(self, wanted: str, seen: str) -> Plan:
        """The way that a question names by its length, or by what lies on it."""
        with suppress(InputError):
            if plan := self._by_landmark(wanted, seen):
                return plan
            if _SHORT.search(wanted) or _SHORTCUT.search(wanted.strip()) or _LONG.search(seen):
                return self._shortest()
            towards = _TOWARDS.search(wanted)
            if towards and not any(each.whole for each in self.vocabulary.actions(wanted)):
                cells = self.vocabulary.cells(wanted[towards.end() :], self.state)
                return routes.to_cells(self.agent.world, self.state, cells)
        return ()

    def _by_landmark(self, wanted: str, seen: str) -> Plan:
        world, state = self.agent.world, self.state
        for passing, avoiding in ((wanted, seen), (seen, wanted)):
            # To avoid is a denial, so what is avoided already stands on the other side.
            found = _THROUGH.search(passing) or _AVOID.search(passing) or _AROUND.search(avoiding)
            landmark = found.string[found.end() :] if found else ""
            cells = self.vocabulary.cells(landmark, state)
            if passing is wanted and found:
                return routes.through(world, state, cells) or self._unaware_of(landmark)
            if cells:
                return routes.to_the_end(world, state, avoiding=cells)
        return ()

    def _unaware_of(self, obstacle: str) -> Plan:
        """The way "through the wall" is that of someone who sees none."""
        world = counterfactual.started_in(self.agent.world, self.state)
        for subject, transform in self.agent.rulebook.by_subject.items():
            if transform.standing is Standing.RULE and stems(obstacle) & stems(subject):
                best = counterfactual.best_trajectory(counterfactual.transformed(world, transform))
                return tuple(move.action for move in best)
        return ()

    def _shortest(self) -> Plan:
        """Someone who sees a detour in the shortest way has a way in mind that does not work."""
        plan, own = routes.to_the_end(self.agent.world, self.state), self.agent.actions
        is_as_long = len(plan) == len(own) - (self.step - 1)
        return (is_as_long and self.usual()) or plan

    def _likeliest(self, mention: Mention, state: State, step: int) -> Sequence[str]:
        names = self._least_changed(mention.names, step)
        if len(names) < 2 or self.agent.world.players:
            return names
        names = [name for name in names if step > self.step or name != self.taken]
        unmet = [self._unmet(name, state) for name in names]
        return [name for name, count in zip(names, unmet, strict=True) if count == min(unmet)]

    def _least_changed(self, names: Sequence[str], step: int) -> Sequence[str]:
        if not self.agent.world.players or not names:
            return names
        own = self.agent.actions[min(step, len(self.agent.actions)) - 1]
        least = min(changed_parts(name, own) for name in names)
        return [name for name in names if changed_parts(name, own) == least]

    def _unmet(self, name: str, state: State) -> int:
        needs = self.agent.world.model.named[name].preconditions
        return sum(not need.condition.holds(state) for need in needs)


def usual_plan(agent: Agent) -> Plan:
    question = agent.tour.question
    return parse_plan(agent.world, question).actions if question else ()


def plan_without(agent: Agent, deed: str) -> Plan:
    """For a deed such as refuelling: what someone who misses the rule behind it would expect.

    Their plan may depart from the agent before the action, since it has no need to go there.
    """
    world = agent.world
    rules = (each for each in agent.rulebook.by_subject.values() if each.standing is Standing.RULE)
    for transform in () if world.is_move(deed) or world.players else rules:
        with suppress(InputError):
            best = counterfactual.best_trajectory(counterfactual.transformed(world, transform))
            plan = tuple(move.action for move in best)
            if deed not in plan and plan != agent.actions[: len(plan)]:
                return plan
    return ()
