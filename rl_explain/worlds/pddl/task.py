"""A domain with a problem: its objects, what is true at the start, and what can ever change."""

import math
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from plado import pddl

from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.worlds.pddl import syntax
from howcome.rl_explain.worlds.pddl.reading import EITHER
from howcome.rl_explain.worlds.pddl.syntax import Atom, Binding

COST = "total-cost"
REWARD = "reward"

_Index = Mapping[tuple[str, ...], list[Atom]]


class Facts:
    """A set of atoms that can be looked up by any of their arguments."""

    def __init__(self, atoms: Iterable[Atom]) -> None:
        self.atoms = dict.fromkeys(atoms)
        self._indexes: dict[tuple[str, tuple[int, ...]], _Index] = {}

    def matching(self, pattern: Atom) -> list[Atom]:
        """The atoms that agree with a pattern wherever it has no variable."""
        known = tuple(n for n, word in enumerate(pattern) if not word.startswith("?"))
        if (pattern[0], known) not in self._indexes:
            index = defaultdict(list)
            for atom in self.atoms:
                if atom[0] == pattern[0]:
                    index[tuple(atom[n] for n in known)].append(atom)
            self._indexes[pattern[0], known] = index
        return self._indexes[pattern[0], known].get(tuple(pattern[n] for n in known), [])


@dataclass(frozen=True, eq=False)
class Task:
    """`markers` only name actions. `deadline` is a reading of `time.monotonic`."""

    domain: pddl.Domain
    problem: pddl.Problem
    markers: frozenset[str] = frozenset()
    deadline: float = math.inf

    @cached_property
    def members(self) -> Mapping[str, list[str]]:
        """The objects of each type."""
        parents = defaultdict(set)
        for each in self.domain.types:
            parents[each.name].update(each.parent_type_name.split(EITHER))
        types = ["object", *parents, *(name for names in parents.values() for name in names)]
        members: dict[str, dict[str, None]] = {name: {} for name in types}
        for each in (*self.domain.constants, *self.problem.objects):
            pending = {"object", *each.type_name.split(EITHER)} & members.keys()
            while pending:
                kind = pending.pop()
                if each.name not in members[kind]:
                    members[kind][each.name] = None
                    pending |= parents[kind]
        return {name: list(objects) for name, objects in members.items()}

    @cached_property
    def declarations(self) -> Mapping[str, pddl.Predicate]:
        derived = [rule.predicate for rule in self.domain.derived_predicates]
        return {each.name: each for each in (*derived, *self.domain.predicates)}

    @cached_property
    def initial(self) -> Facts:
        atoms = (each for each in self.problem.initial if isinstance(each, pddl.Atom))
        return Facts(syntax.bind(atom, {}) for atom in atoms)

    @cached_property
    def numbers(self) -> Mapping[Atom, float]:
        return {
            syntax.bind(each.variable, {}): syntax.number(each.expression.value_str)
            for each in self.problem.initial
            if isinstance(each, pddl.NumericAssignEffect)
        }

    @cached_property
    def fluents(self) -> frozenset[str]:
        """The predicates that some action changes."""
        effects = (action.effect for action in self.domain.actions)
        return frozenset(each.atom.name for effect in effects for each in syntax.changes(effect))

    @cached_property
    def derived(self) -> Mapping[str, list[pddl.DerivedPredicate]]:
        rules = defaultdict(list)
        for rule in self.domain.derived_predicates:
            rules[rule.predicate.name].append(rule)
        return dict(rules)

    @cached_property
    def accounts(self) -> Mapping[str, int]:
        """The functions that keep the score, each with the sign of an increase."""
        accounts = {COST: -1, REWARD: 1}
        metric = self.problem.metric
        if metric and isinstance(metric.expression, pddl.FunctionCall):
            minimized = metric.direction == pddl.Metric.MINIMIZE
            accounts[metric.expression.name] = -1 if minimized else 1
        return accounts

    @cached_property
    def has_costs(self) -> bool:
        nodes = (node for each in self.domain.actions for node in syntax.descendants(each.effect))
        return any(isinstance(node, pddl.NumericEffect) for node in nodes)

    def requirements(self, schema: pddl.Action) -> list[pddl.BooleanExpression]:
        """The parts of a precondition, but for markers that the problem does not list."""
        unlisted = self.markers - {atom[0] for atom in self.initial.atoms} if self.markers else ()
        parts = syntax.conjuncts(schema.precondition)
        return [part for part in parts if getattr(part, "name", None) not in unlisted]

    def is_static(self, predicate: str) -> bool:
        return predicate not in self.fluents and predicate not in self.derived and predicate != "="

    def static_atoms(self, formula: pddl.BooleanExpression) -> list[pddl.Atom]:
        """Atoms that never change, and without which the formula is false."""
        parts = syntax.conjuncts(formula)
        return [p for p in parts if isinstance(p, pddl.Atom) and self.is_static(p.name)]

    def objects(self, type_name: str) -> list[str]:
        return [each for name in type_name.split(EITHER) for each in self.members[name]]

    def bindings(
        self,
        parameters: Sequence[pddl.ArgumentDefinition],
        outer: Binding,
        required: Sequence[pddl.Atom] = (),
        facts: Facts | None = None,
    ) -> Iterator[Binding]:
        """All ways to bind the parameters so that the required atoms are among the facts."""
        ranges = {each.name: dict.fromkeys(self.objects(each.type_name)) for each in parameters}
        known = facts or self.initial

        def extend(binding: Binding, atoms: Sequence[pddl.Atom]) -> Iterator[Binding]:
            self.check_time()
            if not atoms:
                free = [name for name in ranges if name not in binding]
                for objects in product(*(ranges[name] for name in free)):
                    self.check_time()
                    yield {**binding, **dict(zip(free, objects, strict=True))}
                return
            patterns = {atom: syntax.bind(atom, binding) for atom in atoms}
            rarest = min(atoms, key=lambda atom: len(known.matching(patterns[atom])))
            rest = [atom for atom in atoms if atom is not rarest]
            for fact in known.matching(patterns[rarest]):
                pairs = zip(patterns[rarest], fact, strict=True)
                found = {word: value for word, value in pairs if word in ranges}
                typed = all(value in ranges[name] for name, value in found.items())
                if typed and syntax.bind(rarest, {**binding, **found}) == fact:
                    yield from extend({**binding, **found}, rest)

        return extend({name: each for name, each in outer.items() if name not in ranges}, required)

    def check_time(self) -> None:
        if time.monotonic() > self.deadline:
            objects = len(self.members["object"])
            raise TooManyStatesError(f"Time ran out while grounding over {objects:,} objects.")
