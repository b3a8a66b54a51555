"""The words that a bundled PDDL world brings with it, in its words.yaml."""

from collections.abc import Callable
from itertools import product
from pathlib import Path

import yaml
from plado import pddl
from pydantic import BaseModel

from howcome.rl_explain.model import Rule, State
from howcome.rl_explain.worlds.grid import name_cell
from howcome.rl_explain.worlds.pddl import english, syntax
from howcome.rl_explain.worlds.pddl.pictures import Chart, Grid, Towers
from howcome.rl_explain.worlds.pddl.syntax import Atom, Binding
from howcome.rl_explain.worlds.pddl.task import Task
from howcome.rl_explain.worlds.pddl.vocabulary import Vocabulary, rule_name, side_name


class Entry(BaseModel, frozen=True, extra="forbid"):
    """The fields of a `Rule`."""

    fact: str = ""
    without: str = ""
    event: str = ""
    subject: str = ""


class Words(BaseModel, frozen=True, extra="forbid"):
    """The contents of the file.

    Attributes:
        goal: What the agent does on reaching it.
        objects: The ways to name each object; the first is used in answers.
        actions: The same for each schema, with a field for each parameter.
        requirements: By predicate, with `not-` in front where it must be false.
        used_up: By the predicate that is deleted.
        tracked: By the predicate that an observer may lose track of.
        chance: By what an outcome changes, with `no-` in front for the one that does not.
    """

    title: str
    agent: str
    description: str
    aliases: tuple[str, ...]
    question: str
    goal: str
    objects: dict[str, tuple[str, ...]] = {}
    actions: dict[str, tuple[str, ...]]
    requirements: dict[str, Entry]
    used_up: dict[str, Entry] = {}
    tracked: dict[str, Entry] = {}
    chance: dict[str, Entry] = {}
    picture: Grid | Chart | Towers

    @classmethod
    def read(cls, path: Path) -> "Words":
        return cls.model_validate(yaml.safe_load(path.read_text(encoding="utf-8")))


class Glossary(Vocabulary):
    """Only what has an entry with a `without` may be doubted."""

    def __init__(self, task: Task, words: Words) -> None:
        super().__init__(task)
        self._words = words
        grid = words.picture if isinstance(words.picture, Grid) else None
        self.places = grid.places if grid else {}
        cells = {name: (name_cell(cell),) for name, cell in grid.cells.items()} if grid else {}
        self._objects = cells | words.objects

    @property
    def goal(self) -> Rule:
        return Rule("goal", event=self._words.goal)

    def phrase(self, schema: pddl.Action, binding: Binding) -> str:
        return self.synonyms(syntax.ground_name(schema, binding))[0]

    def synonyms(self, action: Atom) -> tuple[str, ...]:
        templates = self._words.actions[action[0]]
        choices = product(templates, product(*map(self._names, action[1:])))
        return tuple(dict.fromkeys(template.format(*names) for template, names in choices))

    def clause(self, atom: Atom, positive: bool) -> str:
        if atom in self.places:
            return name_cell(self.places[atom]) if positive else ""
        return english.clause(atom[0], [self._names(each)[0] for each in atom[1:]], positive)

    def requirement(self, schema: pddl.Action, part: pddl.BooleanExpression) -> Rule:
        simple = syntax.literal(part)
        name = rule_name(simple) if simple else schema.name
        return _rule(name, self._words.requirements) or Rule(name)

    def instance(
        self, schema: pddl.Action, part: pddl.BooleanExpression, binding: Binding
    ) -> Callable[[State], Rule] | None:
        return None

    def _used_up(self, predicate: str) -> Rule | None:
        return _rule(predicate, self._words.used_up)

    def _tracked(self, predicate: str) -> Rule | None:
        return _rule(predicate, self._words.tracked)

    def _side(self, die: pddl.ProbabilisticEffect, side: pddl.ActionEffect) -> Rule:
        name = side_name(die, side)
        return _rule(name, self._words.chance) or Rule(name)

    def _names(self, name: str) -> tuple[str, ...]:
        return self._objects.get(name, (name,))


def _rule(name: str, entries: dict[str, Entry]) -> Rule | None:
    return Rule(str(name), **entries[name].model_dump()) if name in entries else None
