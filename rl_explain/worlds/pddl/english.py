"""Plain words for the atoms and actions of a domain that brings none.

Names are read for what their form shows, such as a preposition. Any other name is quoted.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from string import digits

from plado import pddl

from howcome.rl_explain.phrases import listed, say
from howcome.rl_explain.worlds.pddl import syntax

_MANY = 3


def words_of(name: str) -> list[str]:
    return re.findall(r"[^-_?]+", name) or [name]


def spaced(name: str) -> str:
    return " ".join(words_of(name))


def clause(
    predicate: str, objects: Sequence[str], positive: bool, *, general: bool = False
) -> str:
    """An atom or its negation: "a is on b", "it is not holding a".

    With `general`, the objects stand for any, and are left out where they add nothing.
    """
    words = words_of(predicate)
    if words[0] == "not" and len(words) > 1:
        words, positive = words[1:], not positive
    if words[0] == "is" and len(words) > 1:
        words = words[1:]
    form = _form(words, len(objects))
    return say(
        f"pddl.atom.{'holds' if general and form == 'holds_for' else form}",
        name=" ".join(words),
        first=words[0],
        rest=" ".join(words[1:]),
        most=" ".join(words[:-1]),
        last=words[-1],
        objects=objects,
        all=listed(objects) if objects else "",
        **{verb: say(f"pddl.{verb}.{positive}") for verb in ("be", "have", "hold")},
    )


def _form(words: Sequence[str], arity: int) -> str:
    leads, ends = words[0] in _list("prepositions"), words[-1] in _list("prepositions")
    owns = words[0] in ("has", "have")
    if arity == 0:
        is_state = len(words) > 1 and _is_state(words[-1]) and not owns
        return "thing_is" if is_state else "it_has" if owns and words[1:] else "holds"
    if arity == 1:
        if len(words) == 1 and (leads or words[0].endswith("ing")):
            return "it_is"
        if owns:
            return "has" if words[1:] else "it_has_object"
        if ends:
            return "thing_is_at"
        return "is" if not leads or words[-1] in _list("surfaces") else "is_placed"
    if arity == 2 and (leads or ends or words[-1].endswith("ing")):
        return "is_at"
    if arity == 2 and len(words) == 1 and words[0] in _list("relations"):
        return "is_to"
    return "holds_for"


def _is_state(word: str) -> bool:
    return word.endswith("ed") or word in _list("states")


def phrase(schema: pddl.Action, objects: Sequence[str], agent: str | None) -> str:
    """What follows "to": "stack a on b". The object that is the agent goes without saying."""
    joints = _prepositions(schema)
    roles = dict(zip((each.name for each in schema.parameters), objects, strict=True))
    ways = {role: way for role, name in roles.items() if (way := _direction(name))}
    plain = [role for role in roles if role not in joints | ways and roles[role] != agent]
    placed = [f"{joints[role]} {roles[role]}" for role in roles if role in joints]
    placed.sort(key=lambda words: not words.startswith(say("pddl.from")))
    # Among many objects, none stands out as the one that is acted on.
    direct = [roles[plain.pop(0)]] if plain and (placed or len(plain) < _MANY) else []
    others = [_in_role(role, roles[role]) for role in plain]
    rest = [say("pddl.with", objects=listed(others))] if others else []
    # In `load-truck ?p ?t - truck`, the truck's own name says enough.
    verb, *more = _verb_phrase(schema.name)
    types = {each.type_name for each in schema.parameters}
    more = [word for word in more if word not in types]
    if more and more[-1] in joints.values():  # `go-to ?to`
        more.pop()
    elif more[1:] and more[0] in joints.values() and more[-1].endswith("ing"):
        more.pop(0)  # `move-to-holding ?to`
    direct += [way for role, way in ways.items() if role not in joints]
    is_late = more[1:] and more[0] in _list("prepositions")  # `push-to-goal ?stone`
    core = [*direct, *more] if is_late else [*more, *direct]
    return " ".join([verb, *core, *placed, *rest])


def _verb_phrase(name: str) -> list[str]:
    """Words that were run together are parted after a common verb: `pickup`, `changetire`."""
    first, *rest = words_of(name)
    verbs, particles = ("|".join(_list(each)) for each in ("verbs", "particles"))
    parts = re.fullmatch(rf"({verbs})(?!ment$)({particles})?(not)?(.{{4,}})?", first)
    return [*filter(None, parts.groups()), *rest] if parts else [first, *rest]


def _direction(name: str) -> str | None:
    """The word for an object such as `up` or `dir-up`."""
    *kind, last = words_of(name)
    return last if last in _list("directions") and kind in ([], ["dir"], ["direction"]) else None


def _in_role(parameter: str, name: str) -> str:
    """A parameter's name says what its object is for, unless it is a mere letter or two."""
    role = spaced(parameter).rstrip(digits)
    return f"{role} {name}" if len(role) > 3 and not name.startswith(role) else name


def agent_among(objects: Iterable[str]) -> str | None:
    """The one object with a name such as `robot` or `player-1`, if there is just one."""
    names = [each for each in objects if words_of(each)[0].rstrip(digits) in _list("agents")]
    return names[0] if len(names) == 1 else None


@lru_cache(maxsize=256)
def _prepositions(schema: pddl.Action) -> dict[str, str]:
    """For the parameters that say where something goes, comes from or is. None is used twice."""
    source, target, at = say("pddl.from"), say("pddl.to"), say("pddl.at")
    changes = list(syntax.changes(schema.effect))
    added = {atom.name for atom, positive in changes if positive}
    joints: dict[str, str] = {}
    exchanged = added & {atom.name for atom, positive in changes if not positive}
    for atom, positive in changes:
        word = _preposition(atom)
        # `(inside ?box)` and `(on ?lamp)` say how a thing is, and not where the agent is.
        is_state = len(atom.arguments) == 1 and atom.name == word != at
        if word and (atom.name in exchanged or not is_state):
            leaves = source if atom.name in added or len(atom.arguments) > 1 else at
            joints.setdefault(atom.arguments[-1].name, word if positive else leaves)
    for each in schema.parameters:
        if (first := words_of(each.name)[0]) in (source, target):
            joints[each.name] = first
    if source in joints.values():
        joints = {name: target if word == at else word for name, word in joints.items()}
    for part in syntax.conjuncts(schema.precondition):
        if isinstance(part, pddl.Atom) and _preposition(part) == at:
            joints.setdefault(part.arguments[-1].name, at)
    return {name: word for word, name in {word: name for name, word in joints.items()}.items()}


def _preposition(atom: pddl.Atom | pddl.AtomEffect) -> str | None:
    """The word that goes before the atom's last argument: `on`, `vehicle-at`, `at-robby`."""
    first, last = words_of(atom.name)[0], words_of(atom.name)[-1]
    if atom.arguments and last in _list("prepositions"):
        return last
    if atom.arguments and first == say("pddl.at") and last not in _list("surfaces"):
        return first
    return None


def _list(name: str) -> list[str]:
    return say(f"pddl.{name}").split()
