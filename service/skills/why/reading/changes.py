"""From "what if ...?" to a changed world: another start, another number, or a rule lifted."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from howcome.explainer import Embed
from howcome.rl_explain import InputError, Transform, World, configure_world
from howcome.rl_explain.model import Feature, Reward, Rule, State
from howcome.rl_explain.observer import routes
from howcome.rl_explain.observer.counterfactual import started_in, transformed
from howcome.rl_explain.observer.parsing import write_state
from howcome.rl_explain.transforms import chance, reward
from howcome.rl_explain.transforms.horizon import Discount, TimeLimit
from howcome.service.catalogue.agents import Agent
from howcome.service.phrases import say
from howcome.service.skills.why.reading.english import LIGHT_VERBS, normalised, stem, stems
from howcome.service.skills.why.reading.lexicon import Lexicon
from howcome.service.skills.why.reading.rules import rule_lifted
from howcome.service.skills.why.reading.syntax import cell_in, with_cells
from howcome.service.skills.why.reading.vocabulary import vocabulary_of

OPTIONS = 4
MAX_STEPS = 1000
SIMILAR = 0.45
AHEAD = 0.06

_OPENING = re.compile(r"^.*?\b(?:if|suppose|supposing|imagine|assume|say)\b(?: that)? ?")
_NUMBER = re.compile(r"(?<!\S)([+-]?\d*\.?\d+)(%| percent)?(?!\S)")
_STARTS = re.compile(r"\b(?:start\w*|beg[aiu]n\w*|spawn\w*|set (?:out|off))\b")
_COSTS = re.compile(r"\b(?:cost\w*|penalt\w*|lost|loses?|fined?|free)\b")
_PAYS = re.compile(r"\b(?:pa(?:id|ys?)|worth|reward\w*|bonus|earn\w*|gave|gives?)\b")
_NOTHING = re.compile(r"\b(?:free|nothing|no (?:cost|penalty|reward|bonus)|not (?:cost|pay))\b")
_TIME = re.compile(r"\b(\d+) (?:steps|moves|turns)\b|\btime limit\b\D*(\d+)")
_FULL = re.compile(r"\b(?:full|maximum)\b")
_EMPTY = re.compile(r"\b(?:empty|(?:had|has|with) no|without any)\b")


@dataclass(frozen=True)
class Change:
    """`belief` is a clause after "if". With no `transforms`, only the start has changed."""

    world: World
    belief: str
    transforms: tuple[Transform, ...] = ()

    @property
    def is_start(self) -> bool:
        return not self.transforms


def read_change(agent: Agent, text: str, embed: Embed) -> Change | list[str]:
    """The change; or else, as beliefs, the nearest that can be made."""
    vocabulary = vocabulary_of(agent.world, embed)
    clause = with_cells(_OPENING.sub("", normalised(text)))
    beliefs = {normalised(each.rule.without): each for each in agent.rulebook.transforms}
    if clause in beliefs:
        return _lift(agent, beliefs[clause], clause)
    bare = vocabulary.without_names(clause, [])
    with suppress(InputError):
        if change := _other_number(agent.world, bare, embed) or _other_start(agent, bare, embed):
            return change
    meant, nearest = rule_lifted(agent.rulebook.transforms, clause, embed)
    if meant and not cell_in(clause):
        return _lift(agent, meant, clause)
    return [transform.rule.without for transform in nearest[:OPTIONS]]


def _other_number(world: World, clause: str, embed: Embed) -> Change | None:
    stated = _NUMBER.findall(clause)
    value = float(stated[0][0]) / (100 if stated[0][1] else 1) if stated else None
    if value is not None and re.search(r"\b(?:discount\w*|gamma)\b", clause):
        rule = Rule(f"{value:g}", without=say("other_discount", value=value), subject="discount")
        return _under(world, Discount(rule, value))
    if (_COSTS.search(clause) or _PAYS.search(clause)) and (stated or _NOTHING.search(clause)):
        if term := _reward_term(world, clause, embed):
            amount = -abs(value or 0) if _COSTS.search(clause) else value or 0
            return _under(world, reward.repriced(term, amount))
    elif timed := _TIME.search(clause):
        limit = int(timed[1] or timed[2])
        return _under(world, TimeLimit.of(world.model, limit)) if 0 < limit <= MAX_STEPS else None
    elif value is not None and (stated[0][1] or 0 < value < 1):
        risks = chance.events(world.model)
        words = {event: [f"{event} {rule.subject}"] for event, rule in risks.items()}
        if len(named := _named(words, clause, embed)) == 1:
            return _under(world, chance.Chance.of(risks[named[0]], value))
    return None


def _reward_term(world: World, clause: str, embed: Embed) -> Reward | None:
    """The one that shares most words with the clause, or else is plainly the nearest to it."""
    terms = {term.name: term for term in world.model.rewards()}
    said = stems(_PAYS.sub("", _COSTS.sub("", clause)))
    said |= {"step"} if said & set(map(stem, LIGHT_VERBS & {"move", "turn"})) else set()
    names = [f"{term.name} {term.noun}" for term in terms.values()]
    shared = [len(said & stems(name)) / len(said | stems(name)) for name in names if said]
    if not shared:
        return None
    scores = np.array(shared) if any(shared) else embed(names) @ embed([" ".join(said)])[0]
    best, *others = np.sort(scores)[::-1]
    is_clear = best > max(others, default=0) + AHEAD and (any(shared) or best >= SIMILAR)
    return list(terms.values())[int(scores.argmax())] if is_clear else None


def _other_start(agent: Agent, clause: str, embed: Embed) -> Change | None:
    world = agent.world
    state, told = world.model.start, []
    if cell := cell_in(clause):
        moves_itself = _STARTS.search(clause) or re.match(r"(?:it )?(?:were|was|stood)\b", clause)
        if not moves_itself or (moved := routes.state_at(world, cell)) is None:
            return None
        state, told = moved, [say("other_place", place=world.locate(moved))]
    for feature, code in _stated_values(world, clause, embed):
        state = (*state[: feature.index], code, *state[feature.index + 1 :])
        told.append(say("other_start", feature=feature.name, value=feature.values[code]))
    if not told and (starts := _STARTS.search(clause)):
        return _start_at_landmark(agent, clause[starts.end() :], embed)
    if not told:
        return None
    return Change(configure_world(world, state=write_state(world, state)), " and ".join(told))


def _start_at_landmark(agent: Agent, place: str, embed: Embed) -> Change | None:
    world, vocabulary = agent.world, vocabulary_of(agent.world, embed)
    cells, mentions = vocabulary.cells(place, world.model.start), vocabulary.actions(place)
    state: State | None = None
    if len(cells) == 1:
        state = routes.state_at(world, min(cells))
    elif len(mentions) == 1 and len(mentions[0].names) == 1 and not world.place:
        state = routes.state_after(world, mentions[0].names[0])
    if state is None:
        return None
    phrase = world.model.named[mentions[0].names[0]].phrase if not cells else ""
    where = world.locate(state) or phrase.partition(" to ")[2]
    belief = say("other_place", place=where) if where else say("other_past", action=phrase)
    return Change(started_in(world, state), belief)


def _stated_values(world: World, clause: str, embed: Embed) -> Iterator[tuple[Feature, int]]:
    """ "It had 20 fuel", "the passenger were at G", "the tank were full"."""
    words = clause.split()
    for feature in world.model.features:
        values = [normalised(str(each)) for each in feature.values]
        is_quantity = all(_NUMBER.fullmatch(each) for each in values)
        is_named = f" {normalised(feature.name)} " in f" {clause} "
        fact = feature.rule.fact if feature.rule and is_quantity else ""
        nouns = stems(re.sub(r"\b(?:full|empty)\b", "", clause)) - set(map(stem, LIGHT_VERBS))
        if not (is_named or (nouns and nouns <= stems(fact))):
            continue
        if stated := [values.index(word) for word in words if word in values]:
            yield feature, stated[-1]
        elif is_quantity and (_FULL.search(clause) or _EMPTY.search(clause)):
            yield feature, len(values) - 1 if _FULL.search(clause) else 0


def _lift(agent: Agent, transform: Transform, clause: str) -> Change:
    """With no thorns at all, there is nothing to pay for them either."""
    subject, change = transform.rule.subject, _under(agent.world, transform)
    terms = [term for term in agent.world.model.rewards() if term.name == subject and term.amount]
    if not (terms and stems(subject) <= stems(clause) and transform.kind == "likely_outcome"):
        return change
    free = reward.repriced(terms[0], 0)
    belief = say("none_of", things=subject)
    return Change(transformed(change.world, free), belief, (transform, free))


def _under(world: World, transform: Transform) -> Change:
    return Change(transformed(world, transform), transform.rule.without, (transform,))


def _named(words: dict[str, list[str]], clause: str, embed: Embed) -> Sequence[str]:
    """What the clause names of these; with one to choose from, also by a word such as "risk"."""
    mentions = Lexicon(words, embed).mentions(clause)
    is_general = re.search(r"\b(?:risk|chance|probability|odds)\b", clause)
    return mentions[0].names if mentions else list(words) if is_general else []
