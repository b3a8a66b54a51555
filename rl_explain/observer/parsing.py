"""Plans, states and partial policies, as people write them."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from math import prod
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from howcome.rl_explain.errors import InputError, unknown
from howcome.rl_explain.model import Model, State
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.expectation import MAX_STEPS, Expectation, PartialPolicy, Plan
from howcome.rl_explain.solver.trajectory import StateAction
from howcome.rl_explain.worlds.gym.actions import Vectors
from howcome.rl_explain.worlds.gym.world import GymWorld

MAX_FILE_BYTES = 1_000_000

_NAME = r"(?:\([^()]*\)|[^\s,()*+]+)"
_STEP = re.compile(rf"(?P<name>{_NAME}(?:\+{_NAME})*)(?P<star>\*(?P<times>[0-9]*)(?![^\s,(]))?")
_SEPARATORS = re.compile(r"[\s,]*")
_NUMBER = re.compile(r"[0-9]{1,18}")
_COMMENT = re.compile(r"\[[^][]*\]|[;#].*")
_ARROW = "->"
_JOINED = re.compile(r"\s*\+\s*")
# How planners print a step: `0.000: (move a b) [1.000]`, `step 0: MOVE A B`, `move a b (1)`.
_AROUND_STEP = re.compile(r"^\s*(step\s*)?[0-9.]+\s*:|\[[^][]*\]\s*$|\([0-9.]+\)\s*$", re.I)
_CALL = re.compile(r"(?<![^\s,])([A-Za-z][\w-]*)\(([^()]*)\)")
_FF_PLAN = re.compile(r"(.*found legal plan as follows)(.*?)(?:plan cost|time spent|\Z)", re.S)

_Json = dict[str, str] | list[str] | list[tuple[str, str]]  # with whole numbers read as text


def parse_plan(world: World, text: str) -> Plan:
    """Actions by name or number: `north*4, pickup`, `right*`, `north+east`, `(move a b)`."""
    if isinstance(world, GymWorld) and isinstance(world.actions, Vectors):
        return Plan(*world.actions.parse(text))
    names = _action_names(world)
    actions: list[str] = []
    forever = None
    longest = max(name.count(" ") for name in names) + 1
    text = "\n".join(map(_without_planners_marks, text.splitlines()))
    at = _skip(text, 0)
    while at < len(text):
        found = _STEP.match(text, at)
        if not found:
            raise InputError(f"Cannot read the plan at character {at + 1}: {text[at:][:20]!r}.")
        if forever:
            raise InputError(f"Nothing can follow {forever}*, which repeats to the end.")
        if _folded(found["name"]) not in names:
            phrases = islice(_further_words(text, found), longest)
            known = [
                phrase for phrase in phrases if _folded(text[at : phrase.end("name")]) in names
            ]
            found = known[-1] if known else found
        name = _action(world, names, text[at : found.end("name")])
        times = found["times"] or "1"
        if not _NUMBER.fullmatch(times) or len(actions) + int(times) > MAX_STEPS:
            raise InputError(f"A plan can have at most {MAX_STEPS:,} steps.")
        if found["star"] == "*":
            forever = name
        else:
            actions += [name] * int(times)
        at = _skip(text, found.end())
    if not actions and not forever:
        raise InputError("The plan is empty. Name at least one action.")
    return Plan(tuple(actions), forever)


def parse_state(world: World, text: str) -> State:
    """`feature=value,...`, with the rest as at the start; or a state's number."""
    model = world.model
    text = text.strip()
    state = _numbered(world, int(text)) if _NUMBER.fullmatch(text) else _described(model, text)
    if world.origin and state not in world.origin.keys:
        raise InputError(f"The environment has no state {text!r}, or sampling never met it.")
    arrival = model.arrival(state)
    if arrival and arrival.ends:
        raise InputError(f"The episode is already over in state {text!r} ({arrival.rule.name}).")
    return state


def write_state(world: World, state: State) -> str:
    """Write a state as `parse_state` reads it, be the world asked about from another or not."""
    features, starts = world.model.features, {world.model.start, world.usual_start or state}
    changed = [f for f in features if any(f.read(state) != f.read(start) for start in starts)]
    return ",".join(f"{feature.name}={feature.read(state)}" for feature in changed or features[:1])


def parse_policy(world: World, pairs: Iterable[tuple[str, str, str]]) -> PartialPolicy:
    """From a state, an action and the place where they were written, for each pair."""
    names = _action_names(world)
    expected: dict[State, str] = {}
    for state, action, place in pairs:
        try:
            name = _action(world, names, action)
            if expected.setdefault(parse_state(world, state), name) != name:
                raise InputError("This state already has another action.")
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
    if not 0 < len(expected) <= MAX_STEPS:
        raise InputError(f"A partial policy needs from 1 to {MAX_STEPS:,} states.")
    return PartialPolicy(tuple(StateAction(*pair) for pair in expected.items()))


def read_expectation(world: World, path: Path) -> Expectation:
    """A plan, or lines of `STATE -> ACTION`; in a `.json` file, a list or an object of those."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise InputError(f"The file is over the limit of {MAX_FILE_BYTES:,} bytes.")
        read = _from_json if path.suffix.lower() == ".json" else _from_lines
        return read(world, content.decode("utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    except (InputError, UnicodeDecodeError, json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from None


def _from_lines(world: World, text: str) -> Expectation:
    if log := _FF_PLAN.match(text):
        text = "\n" * log[1].count("\n") + log[2]
    stripped = (_COMMENT.sub("", line) for line in text.splitlines())
    lines = {f"line {n}": line for n, line in enumerate(stripped, 1) if line.strip()}
    if any(_ARROW in line for line in lines.values()):
        parts = ((line.partition(_ARROW), place) for place, line in lines.items())
        return parse_policy(world, ((state, action, at) for (state, _, action), at in parts))
    try:
        return parse_plan(world, "\n".join(lines.values()))
    except InputError:
        for place, line in lines.items():
            try:
                parse_plan(world, line)
            except InputError as error:
                raise InputError(f"{place}: {error}") from None
        raise


def _from_json(world: World, text: str) -> Expectation:
    try:
        content: _Json = TypeAdapter(_Json).validate_python(json.loads(text, parse_int=str))
    except ValidationError:
        raise InputError(
            "Expected a list of actions, a list of [state, action] pairs, "
            "or an object with an action for each state."
        ) from None
    entries = list(content.items() if isinstance(content, dict) else content)
    pairs = [entry for entry in entries if isinstance(entry, tuple)]
    if not pairs:
        return parse_plan(world, " ".join(map(str, entries)))
    return parse_policy(world, ((s, a, f"entry {n}") for n, (s, a) in enumerate(pairs, 1)))


def _without_planners_marks(line: str) -> str:
    line = _AROUND_STEP.sub("", " ".join(line.split()))
    line = _CALL.sub(lambda call: f"({call[1]} {call[2].replace(',', ' ')})", line)
    return _JOINED.sub("+", line)


def _further_words(text: str, found: re.Match[str]) -> Iterator[re.Match[str]]:
    """The words that may belong to the name of one action: `pick up`, `move a b`."""
    while not found["star"] and (further := _STEP.match(text, found.end() + 1)):
        found = further
        yield found


def _skip(text: str, at: int) -> int:
    separators = _SEPARATORS.match(text, at)
    return separators.end() if separators else at


def _folded(name: str) -> str:
    return " ".join(name.lower().split()).replace("( ", "(").replace(" )", ")")


def _action_names(world: World) -> dict[str, str]:
    """Every way to write an action. Its own name wins over a number, and that over a synonym."""
    names = {_folded(word): name for name, words in world.action_words.items() for word in words}
    names |= {_folded(name.strip("()")): name for name in world.model.named}
    first = int(getattr(world.origin and world.origin.action_space, "start", 0))
    names |= {str(number): name for number, name in enumerate(world.model.named, first)}
    return names | {_folded(name): name for name in world.model.named}


def _action(world: World, names: dict[str, str], written: str) -> str:
    if _folded(written) not in names:
        raise unknown("action", written.strip(), world.model.named)
    return names[_folded(written)]


def _numbered(world: World, number: int) -> State:
    """By the environment's own number; or else the last feature counts fastest."""
    model, keys = world.model, world.origin.keys if world.origin else {}
    if own := [state for state, key in keys.items() if key == number]:
        return own[0]
    count = prod(len(feature.values) for feature in model.features)
    if number >= count:
        raise InputError(f"There is no state {number}: they run from 0 to {count - 1}.")
    codes = []
    for feature in reversed(model.features):
        number, code = divmod(number, len(feature.values))
        codes.append(code)
    return tuple(reversed(codes))


def _described(model: Model, text: str) -> State:
    features = {_folded(feature.name): feature for feature in model.features}
    codes = list(model.start)
    parts = text.split(",")
    if len(parts) == len(features) and "=" not in text and "(" not in text:  # one value for each
        parts = [f"{name}={value}" for name, value in zip(features, parts, strict=True)]
    for part in parts:
        name, equals, value = (side.strip() for side in part.partition("="))
        if name.startswith("(") and not equals:
            value = "true"
        elif not equals:
            raise InputError(f"Cannot read the state at {name[:20]!r}: write feature=value,...")
        if _folded(name) not in features:
            raise unknown("feature", name, (feature.name for feature in model.features))
        feature = features[_folded(name)]
        values = [_folded(str(value)) for value in feature.values]
        if _folded(value) not in values:
            raise unknown(f"value of {feature.name}", value, map(str, feature.values))
        codes[feature.index] = values.index(_folded(value))
    return tuple(codes)
