"""The plans that a question's words may stand for, from one step of an agent's run."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from howcome.rl_explain import InputError, World
from howcome.rl_explain.model import State
from howcome.rl_explain.model.dynamics import step as attempt
from howcome.rl_explain.observer import counterfactual, routes
from howcome.rl_explain.observer.expectation import MAX_STEPS
from howcome.rl_explain.observer.parsing import parse_plan
from howcome.rl_explain.observer.paths import changed_parts
from howcome.rl_explain.transforms.transform import Standing
from howcome.service.catalogue.agents import Agent
from howcome.service.skills.why.reading.english import stems
from howcome.service.skills.why.reading.lexicon import Mention
from howcome.service.skills.why.reading.matcher import find
from howcome.service.skills.why.reading.vocabulary import Vocabulary
from howcome.service.state.inquiry import Plan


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
        """Tell whether an action's preconditions hold here."""
        return not self._unmet(name, self.state)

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
            world, state = self.agent.world, self.state
            through, shunned = find("through", wanted), find("through", seen)
            if through:
                cells = self.vocabulary.cells(through.after, state)
                if plan := routes.through(world, state, cells) or self._unaware_of(through.after):
                    return plan
            elif shunned and (cells := self.vocabulary.cells(shunned.after, state)):
                return routes.to_the_end(world, state, avoiding=cells)
            is_straight = wanted.endswith("go straight")
            if is_straight or find("short_way", wanted) or find("long_way", seen):
                return self._shortest()
            towards = find("towards", wanted)
            if towards and not any(mention.whole for mention in self.vocabulary.actions(wanted)):
                return routes.to_cells(world, state, self.vocabulary.cells(towards.after, state))
        return ()

    def without_the_deed(self) -> Plan:
        """Find what someone would expect who misses the rule behind a deed such as refuelling.

        Their plan may depart from the agent before the deed, since it has no need to go there.
        """
        agent, world = self.agent, self.agent.world
        rules = () if world.is_move(self.taken) or world.players else agent.rulebook.by_subject
        others = (plan for plan in self._unaware(world, rules) if self.taken not in plan)
        return next((plan for plan in others if plan != agent.actions[: len(plan)]), ())

    def _unaware(self, world: World, subjects: Iterable[str]) -> Iterator[Plan]:
        """For each of these rules, the best plan of someone who does not know it."""
        for transform in (self.agent.rulebook.by_subject[subject] for subject in subjects):
            with suppress(InputError):
                if transform.standing is Standing.RULE:
                    changed = counterfactual.transformed(world, transform)
                    yield tuple(move.action for move in counterfactual.best_trajectory(changed))

    def _unaware_of(self, obstacle: str) -> Plan:
        """The way "through the wall" is that of someone who sees none."""
        world = counterfactual.started_in(self.agent.world, self.state)
        rules = [rule for rule in self.agent.rulebook.by_subject if stems(obstacle) & stems(rule)]
        return next(self._unaware(world, rules), ())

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
    """Return what people tend to expect in the agent's world."""
    return parsed(agent.world, agent.tour.question or "")


def parsed(world: World, written: str, steps: int = 0) -> Plan:
    """Read a plan as `--expect` takes it, if it is one. An endless one gets so many `steps`."""
    with suppress(InputError):
        plan = parse_plan(world, written)
        return held((*plan.actions, plan.forever), steps) if plan.forever else plan.actions
    return ()


def in_notation(world: World, text: str, steps: int = 0) -> Plan:
    """Read a question such as "why not north*2 west?"."""
    written = text.casefold().partition("why not ")[2].rstrip("? ")
    return parsed(world, written, steps) if {*written} & {*"*+("} else ()


def held(plan: Plan, steps: int) -> Plan:
    """Repeat a plan's last action until it has so many steps."""
    return plan + plan[-1:] * (min(steps, MAX_STEPS) - len(plan))
