"""Which ground actions a model gets.

It needs all that can ever be taken. It also needs those that only an observer would take, such as
driving where there is no road, and gets as many of them as stay within a limit.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from plado import pddl

from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.worlds.pddl import syntax
from howcome.rl_explain.worlds.pddl.syntax import Atom, Binding
from howcome.rl_explain.worlds.pddl.task import Facts, Task
from howcome.rl_explain.worlds.pddl.vocabulary import Vocabulary

MAX_ACTIONS = 50_000
ENOUGH_ACTIONS = 3_000
"""No action is added for an observer's sake to a schema that has its share of this many."""


class Grounding:
    def __init__(self, task: Task, words: Vocabulary) -> None:
        self._task = task
        self._words = words

    def bindings(self, schema: pddl.Action) -> list[Binding]:
        """In the order in which the objects were declared."""
        order = {name: n for n, name in enumerate(self._task.members["object"])}
        return sorted(
            self._bindings(schema),
            key=lambda binding: [order[binding[each.name]] for each in schema.parameters],
        )

    def _bindings(self, schema: pddl.Action) -> list[Binding]:
        task = self._task
        share = ENOUGH_ACTIONS // len(task.domain.actions)
        required = self._required(schema)
        doubtful = [atom for atom in required if self._words.requirement(schema, atom).without]
        doubtful += [a for a in required if a not in doubtful and not task.is_static(a.name)]
        certain = [atom for atom in required if atom not in doubtful]
        found = self._first(share + 1, schema, certain, task.initial)
        if len(found) <= share:
            return found

        found = self._first(MAX_ACTIONS, schema, required, self._reachable)
        for name in dict.fromkeys(atom.name for atom in doubtful):
            fewer = [atom for atom in required if atom.name != name or atom in certain]
            more = self._first(share + 1, schema, fewer, self._reachable)
            if len(more) <= share:
                required, found = fewer, more
        return found

    def _required(self, schema: pddl.Action) -> list[pddl.Atom]:
        return [
            part
            for part in self._task.requirements(schema)
            if isinstance(part, pddl.Atom)
            and part.name != "="
            and part.name not in self._task.derived
        ]

    def _first(
        self, count: int, schema: pddl.Action, required: Sequence[pddl.Atom], facts: Facts
    ) -> list[Binding]:
        return list(islice(self._task.bindings(schema.parameters, {}, required, facts), count))

    @cached_property
    def _reachable(self) -> Facts:
        """All atoms that could become true if nothing were ever deleted."""
        facts = self._task.initial
        seen: set[Atom] = set()
        while True:
            atoms = dict(facts.atoms)
            for schema in self._task.domain.actions:
                for binding in self._first(MAX_ACTIONS + 1, schema, self._required(schema), facts):
                    name = syntax.ground_name(schema, binding)
                    if name not in seen:
                        seen.add(name)
                        atoms |= dict.fromkeys(self._additions(schema.effect, binding))
                if len(seen) > MAX_ACTIONS:
                    raise TooManyStatesError(
                        f"The problem is past the limit of {MAX_ACTIONS:,} ground actions: "
                        f"{len(seen):,} were reached."
                    )
            if len(atoms) == len(facts.atoms):
                return facts
            facts = Facts(atoms)

    def _additions(self, effect: syntax.Node, binding: Binding) -> Iterator[Atom]:
        if isinstance(effect, pddl.AtomEffect):
            yield syntax.bind(effect, binding)
        elif isinstance(effect, pddl.UniversalEffect):
            for case in self._task.bindings(effect.parameters, binding):
                yield from self._additions(effect.effect, case)
        elif isinstance(effect, pddl.ActionEffect) and not isinstance(effect, pddl.NegativeEffect):
            for child in syntax.children(effect):
                yield from self._additions(child, binding)
