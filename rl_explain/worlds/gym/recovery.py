"""From a table to a factored model that behaves the same, and whose parts have names."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from operator import add, contains, sub
from typing import NamedTuple

from howcome.rl_explain.model import (
    Action,
    Effect,
    Model,
    Outcome,
    Reward,
    Rule,
    State,
    StateEvent,
    shift,
)
from howcome.rl_explain.model.conditions import Among, Condition
from howcome.rl_explain.model.features import project
from howcome.rl_explain.phrases import number, say
from howcome.rl_explain.worlds.gym.description import Description
from howcome.rl_explain.worlds.gym.layout import Layout, change
from howcome.rl_explain.worlds.gym.obstacles import SIDES, preconditions
from howcome.rl_explain.worlds.gym.table import Entry, TransitionTable

GOAL, HAZARD = "goal", "hazard"

_PARTS = ("fact", "without", "event")  # of a rule
_NAMED_AMOUNTS = 6
_FEW_AMOUNTS = 3
# Sampled probabilities are rounded, by less than their noise, so that states share outcomes.
_PROBABILITY_STEPS = 100


class _Kind(NamedTuple):
    """What the transitions of one outcome have in common. `slot` keeps a state's own apart."""

    slot: int
    chance: bool
    probability: float
    reward: float | None
    ends: bool


class Recovery:
    """With `has_horizon`, every episode ends after the same steps, so no ending is a goal."""

    def __init__(
        self,
        table: TransitionTable,
        layout: Layout,
        description: Description,
        start: Hashable,
        *,
        has_horizon: bool = False,
    ) -> None:
        self._start = layout.states[start]
        self._layout = layout
        self._description = description
        self._coarse = bool(table.tries)
        self._final = _final_states(table)
        self._final.pop(start, None)
        self._rows = {key: row for key, row in table.rows.items() if key not in self._final}
        entries = [e for row in self._rows.values() for entry in row for e in entry]
        amounts = Counter(entry.reward for entry in entries if not entry.ends)
        self._step = amounts.most_common(1)[0][0] if amounts else 0.0
        self._bonuses = sum(amount > self._step for amount in amounts)
        self._varied = len({entry.reward for entry in entries}) > _NAMED_AMOUNTS
        self._best_end = _goal_reward(entries, self._step, description)
        if has_horizon and not description.has_goal:
            self._best_end = None
        self._goal = Rule(GOAL, event=description.goal)

    @cached_property
    def pitfalls(self) -> dict[tuple[int, ...], float]:
        """The cells in which nobody arrives: a move there costs extra, and lands elsewhere."""
        layout, found = self._layout, dict[tuple[int, ...], float]()
        entries = (e for row in self._rows.values() for outcomes in row for e in outcomes)
        entered = {project(layout.states[entry.after], layout.place) for entry in entries}
        for key, row in self._rows.items():
            here = project(layout.states[key], layout.place)
            for moved, outcomes in zip(layout.changes, row, strict=True):
                aim = tuple(map(add, here, project(moved, layout.place)))
                costs = [entry.reward for entry in outcomes if self._is_jump(key, entry)]
                if costs and aim not in entered and here in entered:
                    found[aim] = costs[0]
        return found

    def _is_jump(self, key: Hashable, entry: Entry) -> bool:
        states = self._layout.states
        apart = project(change(states[key], states[entry.after]), self._layout.place)
        return entry.reward < self._step and not entry.ends and sum(map(abs, apart)) > 1

    def _fall(self, reward: float | None) -> Rule | None:
        if reward not in self.pitfalls.values():
            return None
        words = {"hazard": self._description.hazard, "cost": number(abs(reward or 0))}
        return Rule(HAZARD, *(say(f"gym.pitfall.{part}", **words) for part in _PARTS))

    def model(self, phrases: Mapping[str, str]) -> Model:
        actions = tuple(self._action(index, *named) for index, named in enumerate(phrases.items()))
        return Model(self._layout.features, actions, self._start, tuple(self._arrivals()))

    def _arrivals(self) -> Iterator[StateEvent]:
        by_reward: dict[float, set[State]] = defaultdict(set)
        for key, reward in self._final.items():
            by_reward[reward].add(self._layout.states[key])
        noun, is_named = self._description.hazard, "hazard" in self._description.model_fields_set
        for reward, states in sorted(by_reward.items(), reverse=True):
            there = self._plainest(states)
            if reward == self._best_end:
                yield StateEvent(
                    self._goal, there, (Reward(GOAL, reward, say("gym.goal_noun")),), ends=True
                )
            elif self._layout.place and (reward <= 0 or is_named):
                words = {"hazard": noun}
                rule = Rule(
                    HAZARD,
                    *(say(f"gym.hazard.{part}", **words) for part in _PARTS),
                )
                term = Reward(noun, reward, say("gym.hazard.noun", **words))
                yield StateEvent(
                    rule, there, (term,), ends=True, instance=partial(self._one_hazard, noun)
                )
                # It takes over if the hazard is wished away, so that such a step costs the usual.
                yield StateEvent(Rule("step"), there, (self._term(self._step),))
            else:
                yield StateEvent(Rule("end"), there, (self._term(reward, ends=True),), ends=True)

    def _plainest(self, states: set[State]) -> Among:
        """By as few features as tell them apart, so that it holds off the table too."""
        layout, others = self._layout, set(self._layout.states.values()) - states
        for features in filter(None, [layout.place, *((feature,) for feature in layout.features)]):
            rows = frozenset(project(state, features) for state in states)
            if not any(project(state, features) in rows for state in others):
                return Among(features, rows)
        return Among(layout.features, frozenset(states))

    def _one_hazard(self, noun: str, state: State) -> Rule:
        cell = project(state, self._layout.place)
        place = ", ".join(
            f"{feature.name} {feature.read(state)}" for feature in self._layout.place
        )
        thing = say("gym.thing_at", thing=noun, place=place)
        name = "-".join([noun, "at", *map(str, cell)])
        return Rule(name, say("gym.there_is", thing=thing), say("gym.there_were_no", thing=thing))

    def _action(self, index: int, name: str, phrase: str) -> Action:
        layout = self._layout
        idle = {
            key: entries[0].reward
            for key, row in self._rows.items()
            if (entries := row[index]) and len({e[1:] for e in entries}) == 1
            if entries[0].after == key and not entries[0].ends
        }
        idle = {key: paid for key, paid in idle.items() if paid not in self.pitfalls.values()}
        cost = Counter(idle.values()).most_common(1)[0][0] if idle else 0.0
        blocked = {layout.states[key] for key, reward in idle.items() if reward == cost}
        if not self._is_obstacle(index, idle, cost):
            blocked = set()
        moves: dict[_Kind, dict[State, State]] = defaultdict(dict)
        for key, row in self._rows.items():
            if layout.states[key] not in blocked:
                for kind, entry in self._kinds(index, key, row[index]):
                    moves[kind][layout.states[key]] = layout.states[entry.after]
        working = {state for move in moves.values() for state in move}
        outcomes = [
            self._outcome(kind, moves[kind]) for kind in sorted(moves, key=lambda k: k.slot)
        ]
        words = {"name": name, "action": phrase, "agent": self._description.agent}
        otherwise = Outcome(rewards=(self._term(cost, idle=True),))
        needs = tuple(preconditions(layout, index, words, blocked, working, otherwise))
        usual = self._usual_effects(index, moves)
        if usual is None:  # nobody can say what it would do without them
            needs = tuple(replace(need, rule=replace(need.rule, without="")) for need in needs)
        elsewhere = ~Among(layout.features, frozenset(working))
        cost_of_step = replace(self._term(self._step), when=self._not_ending(index))
        off_table = Outcome(usual or (), (cost_of_step,), when=elsewhere)
        return Action(name, phrase, (*outcomes, off_table), needs)

    def _is_obstacle(self, action: int, idle: Collection[Hashable], cost: float) -> bool:
        """Whether it is a failure that the action changes nothing in these states.

        It is for a move, or if the action elsewhere has a usual price, and no higher one. To wait
        is none, nor to order just what is then sold.
        """
        rows = (row[action] for key, row in self._rows.items() if key not in idle)
        paid = Counter(entry.reward for entries in rows for entry in entries)
        if not paid or project(self._layout.changes[action], self._layout.place) in SIDES:
            return bool(paid)
        return len(paid) <= _FEW_AMOUNTS and cost <= paid.most_common(1)[0][0]

    def _not_ending(self, action: int) -> Condition:
        """Where the usual change leads to no final state, whose arrival would pay instead."""
        final = self._plainest({self._layout.states[key] for key in self._final})
        back = [self._layout.changes[action][feature.index] for feature in final.features]
        before = (tuple(map(sub, row, back)) for row in final.rows)
        sizes = [range(len(feature.values)) for feature in final.features]
        return ~Among(
            final.features, frozenset(row for row in before if all(map(contains, sizes, row)))
        )

    def _kinds(
        self, action: int, key: Hashable, entries: Sequence[Entry]
    ) -> Iterator[tuple[_Kind, Entry]]:
        """The intended outcome takes slot 0. If it is blocked, that is the one that stays put.

        Only a move on a grid has an intention. Elsewhere the likeliest outcome stands for it.
        """
        states, usual = self._layout.states, self._layout.changes[action]
        intended = min(
            entries,
            key=lambda e: (
                0 if self._layout.place else -e.probability,
                change(states[key], states[e.after]) != usual,
                e.after != key,
                -e.probability,
            ),
            default=None,
        )
        others = list(entries)
        if intended:
            others.remove(intended)
        for slot, entry in enumerate([intended, *others] if intended else []):
            probability = entry.probability
            if self._coarse:
                probability = max(round(probability * _PROBABILITY_STEPS), 1) / _PROBABILITY_STEPS
            final = entry.after in self._final
            reward = None if final else entry.reward  # arriving pays
            yield (
                _Kind(slot, len(entries) > 1, probability, reward, entry.ends and not final),
                entry,
            )

    def _outcome(self, kind: _Kind, moves: Mapping[State, State]) -> Outcome:
        features = self._layout.features
        tables = (
            {s: after[f.index] for s, after in moves.items() if after[f.index] != s[f.index]}
            for f in features
        )
        effects = (
            Effect(f, features, table) for f, table in zip(features, tables, strict=True) if table
        )
        end = self._goal if kind.ends and kind.reward == self._best_end else Rule("end")
        return Outcome(
            effects=tuple(effects),
            rewards=() if kind.reward is None else (self._term(kind.reward, ends=kind.ends),),
            probability=kind.probability,
            when=Among(features, frozenset(moves)),
            ends=end if kind.ends else None,
            rules=(self._side(kind.slot),) if kind.chance else (),
            harm=self._fall(kind.reward),
        )

    def _side(self, slot: int) -> Rule:
        family = "gym.slip" if self._layout.place else "gym.luck"
        subject, fact = say(f"{family}.subject"), say(f"{family}.fact")
        if slot:
            return Rule(subject, fact, event=say(f"{family}.event"), subject=subject)
        return Rule(f"no-{subject}", fact, say(f"{family}.without"), subject=subject)

    def _usual_effects(
        self, action: int, moves: Mapping[_Kind, Mapping[State, State]]
    ) -> tuple[Effect, ...] | None:
        """What the action does where the table does not say, if it mostly does one thing."""
        pairs = [pair for kind, move in moves.items() if kind.slot == 0 for pair in move.items()]
        effects = []
        for feature, by in zip(self._layout.features, self._layout.changes[action], strict=True):
            targets = {after[feature.index] for _, after in pairs}
            alike = sum(
                after[feature.index] - state[feature.index] == by for state, after in pairs
            )
            if by and len(targets) == 1:
                effects.append(Effect(feature, (), {(): targets.pop()}))
            elif 2 * alike < len(pairs):
                return None
            elif by:
                effects.append(shift(feature, by))
        return tuple(effects)

    def _term(self, amount: float, *, idle: bool = False, ends: bool = False) -> Reward:
        if amount == self._step and not ends:
            return Reward("step", amount, say("gym.step_noun"))
        if not ends and amount in self.pitfalls.values():
            noun = say("gym.pitfall.noun", hazard=self._description.hazard)
            return Reward(f"penalty:{amount:g}", amount, noun)
        if idle:
            return Reward("illegal-action", amount, say("gym.idle_noun"))
        if ends and amount == self._best_end:
            return Reward(GOAL, amount, say("gym.goal_noun"))
        if self._varied:
            return Reward("reward", amount, say("gym.varied_noun"))
        kind = "ending" if ends else "bonus" if amount > self._step else "penalty"
        if kind == "bonus" and self._bonuses == 1:
            return Reward(f"bonus:{amount:g}", amount, say("gym.only_bonus_noun"))
        return Reward(
            f"{kind}:{amount:g}", amount, say(f"gym.{kind}_noun", size=number(abs(amount)))
        )


def _goal_reward(entries: Sequence[Entry], step: float, description: Description) -> float | None:
    """What the best ending pays, if that is a goal: it pays extra, or is a way out of a cost."""
    best = max((entry.reward for entry in entries if entry.ends), default=None)
    if best is None or "goal" in description.model_fields_set:
        return best
    is_prize = best > step and all(entry.ends for entry in entries if entry.reward == best)
    return best if is_prize or step == best < 0 else None


def _final_states(table: TransitionTable) -> dict[Hashable, float]:
    """The states that always end the episode, and what entering each always pays."""
    entered: dict[Hashable, set[tuple[float, bool]]] = defaultdict(set)
    for key, row in table.rows.items():
        for entry in (entry for entries in row for entry in entries if entry.after != key):
            entered[entry.after].add((entry.reward, entry.ends))
    return {
        key: next(iter(entries))[0]
        for key, entries in entered.items()
        if len(entries) == 1 and next(iter(entries))[1]
    }
