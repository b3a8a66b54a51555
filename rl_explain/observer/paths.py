"""Trajectories in words, and what goes wrong along them."""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import reduce
from itertools import groupby, islice

from howcome.rl_explain.model import Rule, State
from howcome.rl_explain.model.dynamics import Step, Transition
from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import count, listed, percent, say

_OPENING_RUNS = 4
_OPENING_WORDS = 18
_MOST_RUNS = 12
_MOST_WORDS = 64
_STEM_WORDS = 2


def whole(world: World, actions: Sequence[str]) -> str:
    """A trajectory in words, cut off if it is very long."""
    runs = _runs(actions)
    kept = _within(world, runs[:_MOST_RUNS], _MOST_WORDS)
    told = _tell(world, kept)
    return told if kept == runs else say("and_so_on", way=told)


def opening(world: World, actions: Sequence[str]) -> tuple[str, int]:
    """The start of a trajectory, up to its first action besides moving; and its length."""
    runs = _runs(actions)[:_OPENING_RUNS]
    deeds = [n for n, (name, _) in enumerate(runs, 1) if world.place and not world.is_move(name)]
    runs = _within(world, runs[: min(deeds, default=_OPENING_RUNS)], _OPENING_WORDS)
    return _tell(world, runs), sum(times for _, times in runs)


def changed_parts(action: str, other: str) -> int:
    """How many agents act differently in two joint actions."""
    pairs = zip(action.split("+"), other.split("+"), strict=True)
    return sum(one != two for one, two in pairs)


def at_step(world: World, position: int, state: State) -> str:
    """Word a step of a trajectory, with its place if the world has places."""
    number = world.steps_before + position + 1
    if world.place:
        return say("at_step_and_place", number=number, place=world.locate(state))
    return say("at_step", number=number)


def in_state(world: World, state: State) -> str:
    """A state by its place, and whatever else differs from the start."""
    model = world.model
    values = [
        feature.clauses[state[feature.index]]
        if feature.clauses
        else say("has_value", feature=feature.name.replace("-", " "), value=feature.read(state))
        for feature in model.features
        if feature not in world.place and feature.read(state) != feature.read(model.start)
    ]
    parts = [say("at_place", place=world.locate(state))] if world.place else []
    parts += [say("in_state", values=listed(values))] if values else []
    return ", ".join(parts)


def hazard(transition: Transition) -> Rule | None:
    """The rule by which a transition goes badly: one that could be wished away."""
    on_arrival = transition.arrival.rule if transition.arrival else None
    rule = transition.ends or transition.outcome.harm or on_arrival
    return rule if rule and rule.without and rule.event else None


def mishap(world: World, path: Iterable[Step], template: str) -> str:
    """The first thing to go wrong for certain on a path; or else the first risk, or nothing."""
    first_risk = ""
    for position, step in enumerate(path):
        where = at_step(world, position, step.state)
        if failed := failure(step):
            return say(template, mishap=failed, where=where)
        if not first_risk and (risked := risk(step)):
            first_risk = say(template, mishap=risked, where=where)
    return first_risk


def is_mishap(step: Step) -> bool:
    """Whether a step is impossible, breaks a rule that can be missed, or ends badly."""
    if not step.transitions or (step.unmet and step.unmet.rule.without):
        return True
    return bool(step.likeliest.ends and hazard(step.likeliest))


def until_mishap(path: Iterable[Step]) -> Iterator[Step]:
    """Cut a trajectory off after its first mishap."""
    for step in path:
        yield step
        if is_mishap(step):
            return


def obstacle(path: Iterable[Step]) -> str:
    """The requirement that a path first fails, where what happens then does not show it."""
    for step in path:
        if step.unmet:
            rule = step.unmet.instance(step.state) if step.unmet.instance else step.unmet.rule
            return (
                say("obstacle", fact=rule.fact) if rule.fact and not step.unmet.rule.event else ""
            )
    return ""


def setback(
    world: World, path: Iterable[Step], subjects: Set[str] | None = None, since: int = 1
) -> str:
    """The first risk on a path from chance, or from these sources of it. It need not be fatal."""
    for position, step in islice(enumerate(path), since - 1, None):
        events = (
            rule.event
            for transition in step.transitions
            if transition.state != step.likeliest.state
            for rule in transition.outcome.rules
            if rule.event and (subjects is None or rule.subject in subjects)
        )
        if event := next(events, ""):
            chance = sum(
                transition.probability
                for transition in step.transitions
                if any(rule.event == event for rule in transition.outcome.rules)
            )
            risked = say("risk", chance=percent(chance), event=event)
            return say("as_things_are", mishap=risked, where=at_step(world, position, step.state))
    return ""


def failure(step: Step) -> str:
    """Word what goes wrong in a step."""
    if step.unmet and step.unmet.rule.event:
        return say("mishap", event=step.unmet.rule.event)
    if step.unmet or not step.transitions:
        return say("impossible", action=step.action.phrase)
    rule = hazard(step.likeliest)
    if rule and any(hazard(outcome) != rule for outcome in step.transitions):
        return risk(step)  # The likeliest outcome is not the only one.
    return say("mishap", event=rule.event) if rule else ""


def risk(step: Step) -> str:
    """Word the hazard that a step may meet, with its chance. Empty if there is none."""
    rule = next(filter(None, map(hazard, step.transitions)), None)
    if rule is None:
        return ""
    chance = sum(
        transition.probability for transition in step.transitions if hazard(transition) == rule
    )
    return say("risk", chance=percent(chance), event=rule.event)


def _runs(actions: Sequence[str]) -> list[tuple[str, int]]:
    return [(name, len(list(run))) for name, run in groupby(actions)]


def _within(world: World, runs: list[tuple[str, int]], words: int) -> list[tuple[str, int]]:
    """As many of the first runs as can be told in so many words, and at least one."""
    while len(runs) > 1 and len(_tell(world, runs).split()) > words:
        runs = runs[:-1]
    return runs


def _tell(world: World, runs: Sequence[tuple[str, int]]) -> str:
    """Phrases in a row share their opening: "go down, right and down, then pick an apple"."""
    phrases = [(_phrase(world, name), times) for name, times in runs]
    parts = []
    for _, group in groupby(phrases, key=lambda run: _stem(run[0]) or run):
        (first, times), *rest = group
        ends = [_repeated(phrase.removeprefix(_stem(first)), n) for phrase, n in rest]
        parts.append(listed([_repeated(first, times), *ends]))
    if not parts:
        return say("stay_stuck")
    if any(say("and", most="", last="") in part for part in parts):
        return reduce(lambda most, last: say("then", most=most, last=last), parts)
    return listed(parts)


def _phrase(world: World, name: str) -> str:
    return world.model.named[name].phrase if name in world.model.named else name


def _stem(phrase: str) -> str:
    """All but the last word, if that is short enough to be kept in mind."""
    *most, _ = phrase.split(" ")
    return "".join(f"{word} " for word in most) if len(most) <= _STEM_WORDS else ""


def _repeated(phrase: str, times: int) -> str:
    if times == 1:
        return phrase
    return say("twice" if times == 2 else "times", action=phrase, count=count(times))
