"""The rules of a task and their wording, made from the names in its domain."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property, partial

from plado import pddl

from howcome.rl_explain.model import Rule, State
from howcome.rl_explain.phrases import listed, say
from howcome.rl_explain.worlds.pddl import english, syntax
from howcome.rl_explain.worlds.pddl.reading import EITHER
from howcome.rl_explain.worlds.pddl.syntax import Atom, Binding, Literal
from howcome.rl_explain.worlds.pddl.task import Task

_ACTIONS_NAMED = 4


class Vocabulary:
    """Any predicate may be doubted, and all that is said of one predicate is one belief."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.tracked = cache(self._tracked)
        self.used_up = cache(self._used_up)
        self.side = cache(self._side)
        self._agent = english.agent_among(task.members["object"])

    @property
    def goal(self) -> Rule:
        return Rule("goal", event=say("pddl.reach_goal"))

    def phrase(self, schema: pddl.Action, binding: Binding) -> str:
        return english.phrase(schema, syntax.ground_name(schema, binding)[1:], self._agent)

    def doing(self, schema: pddl.Action) -> str:
        return say("pddl.each_action", action=english.spaced(schema.name))

    def clause(self, atom: Atom, positive: bool) -> str:
        return english.clause(atom[0], atom[1:], positive)

    def requirement(self, schema: pddl.Action, part: pddl.BooleanExpression) -> Rule:
        """The rule that a part of a precondition belongs to."""
        simple = syntax.literal(part)
        if simple is None:
            return self._compound(schema, part)
        name = rule_name(simple)
        if simple.atom.name in ("=", *self.task.markers) or self._is_type(schema, simple):
            return Rule(name)
        words = {
            "actions": self._named(self._users[name]),
            "met": self._in_general(simple.atom.name, simple.positive),
            "unmet": self._in_general(simple.atom.name, not simple.positive),
        }
        return _rule("requirement", name, simple.atom.name, words)

    def instance(
        self, schema: pddl.Action, part: pddl.BooleanExpression, binding: Binding
    ) -> Callable[[State], Rule] | None:
        """The case of a requirement for this ground action, unless chance decides on it."""
        simple = syntax.literal(part)
        if simple is None or simple.atom.name in self._left_to_chance:
            return None
        return partial(self._case, schema, simple, binding)

    def _case(self, schema: pddl.Action, simple: Literal, binding: Binding, _: State) -> Rule:
        atom = syntax.bind(simple.atom, binding)
        action = "-".join(syntax.ground_name(schema, binding))
        words = {
            "actions": self.phrase(schema, binding),
            "met": self.clause(atom, simple.positive),
            "unmet": self.clause(atom, not simple.positive),
        }
        name = "-".join([rule_name(simple), *atom[1:]])
        return _rule("requirement", f"{name}@{action}", atom[0], words)

    def _compound(self, schema: pddl.Action, part: pddl.BooleanExpression) -> Rule:
        names = [n for n in syntax.predicates(part) if n not in self.task.markers]
        if not names:
            return Rule(schema.name)
        quoted = [say("pddl.quoted", name=english.spaced(name)) for name in names]
        words = {"actions": english.spaced(schema.name), "names": listed(quoted)}
        return _rule("compound", "-".join([schema.name, *names]), names[0], words)

    def _used_up(self, predicate: str) -> Rule | None:
        users = [
            schema.name
            for schema in self.task.domain.actions
            if any(a.name == predicate and not added for a, added in syntax.changes(schema.effect))
        ]
        words = {"actions": self._named(users), "met": self._in_general(predicate, True)}
        return _rule("used_up", predicate, predicate, words)

    def _tracked(self, predicate: str) -> Rule | None:
        if predicate in syntax.predicates(self.task.problem.goal):
            return None
        return _rule("tracked", predicate, predicate, {"met": self._in_general(predicate, True)})

    def _side(self, die: pddl.ProbabilisticEffect, side: pddl.ActionEffect) -> Rule:
        first = next(syntax.changes(die), None)
        if first is None:
            return Rule("chance")
        own = next(syntax.changes(side), None)
        words = {
            "actions": self._named(self._left_to_chance[first.atom.name]),
            "chance": self._in_general(first.atom.name, first.positive),
            "result": self._in_general(own.atom.name, own.positive) if own else "",
        }
        return _rule("always" if own else "never", side_name(die, side), first.atom.name, words)

    def _is_type(self, schema: pddl.Action, simple: Literal) -> bool:
        """Domains without types say `(truck ?t)` instead."""
        atom = simple.atom
        if not simple.positive or len(atom.arguments) != 1 or not self.task.is_static(atom.name):
            return False
        types = {each.name: each.type_name for each in schema.parameters}
        return atom.name.startswith("is") or types.get(atom.arguments[0].name) == "object"

    def _in_general(self, predicate: str, positive: bool) -> str:
        """An atom over nothing in particular: "the block is on another block"."""
        nouns: list[str] = []
        for parameter in self.task.declarations[predicate].parameters:
            kind = english.spaced(parameter.type_name.partition(EITHER)[0])
            kind = say("pddl.thing") if kind == "object" else kind
            noun = say("pddl.the", kind=kind)
            nouns.append(say("pddl.another", kind=kind) if noun in nouns else noun)
        return english.clause(predicate, nouns, positive, general=True)

    @cached_property
    def _left_to_chance(self) -> Mapping[str, list[str]]:
        """The schemas that may change each predicate by chance."""
        schemas: dict[str, list[str]] = {}
        for schema in self.task.domain.actions:
            for node in syntax.descendants(schema.effect):
                if isinstance(node, pddl.ProbabilisticEffect):
                    for change in syntax.changes(node):
                        schemas.setdefault(change.atom.name, []).append(schema.name)
        return schemas

    @cached_property
    def _users(self) -> Mapping[str, list[str]]:
        users: dict[str, list[str]] = {}
        for schema in self.task.domain.actions:
            for simple in filter(None, map(syntax.literal, self.task.requirements(schema))):
                users.setdefault(rule_name(simple), []).append(schema.name)
        return users

    def _named(self, schemas: list[str]) -> str:
        names = [english.spaced(name) for name in dict.fromkeys(schemas)]
        return listed(names, "or") if len(names) <= _ACTIONS_NAMED else say("pddl.act")


def rule_name(simple: Literal) -> str:
    return str(simple.atom.name) if simple.positive else f"not-{simple.atom.name}"


def side_name(die: pddl.ProbabilisticEffect, side: pddl.ActionEffect) -> str:
    """A side of a die is named by what it changes, or by what it spares."""
    own = "+".join(dict.fromkeys(map(rule_name, syntax.changes(side))))
    return own or f"no-{next(syntax.changes(die)).atom.name}"


def _rule(kind: str, name: str, subject: str, words: Mapping[str, str]) -> Rule:
    fact, without = say(f"pddl.{kind}.fact", **words), say(f"pddl.{kind}.without", **words)
    return Rule(name, fact, without, subject=str(subject))
