"""From "what if ...?" to a changed world: another start, another number, or a rule lifted."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from howcome.explainer import Embed
from howcome.rl_explain import InputError, Transform, World, configure_world
from howcome.rl_explain.model import Feature, Rule
from howcome.rl_explain.observer import routes
from howcome.rl_explain.observer.counterfactual import started_in, transformed
from howcome.rl_explain.observer.parsing import write_state
from howcome.rl_explain.transforms import chance, reward
from howcome.rl_explain.transforms.horizon import Discount, TimeLimit
from howcome.service.catalogue.agents import Agent
from howcome.service.phrases import say
from howcome.service.skills.why.reading.amounts import (
    beside_the_amount,
    is_only_an_amount,
    supposed,
    values_in,
)
from howcome.service.skills.why.reading.english import normalised, stems, unlike
from howcome.service.skills.why.reading.lexicon import Lexicon
from howcome.service.skills.why.reading.matcher import find, is_a, rewritten, split, take, without
from howcome.service.skills.why.reading.rules import SIMILAR_WORD, rule_lifted
from howcome.service.skills.why.reading.syntax import cell_in
from howcome.service.skills.why.reading.vocabulary import vocabulary_of

OPTIONS = 4
MAX_STEPS = 1000


@dataclass(frozen=True)
class Change:
    """`belief` is a clause after "if". With no `transforms`, only the start has changed."""

    world: World
    belief: str
    transforms: tuple[Transform, ...] = ()


def read_change(agent: Agent, text: str, embed: Embed) -> Change | list[str]:
    """Read the change that a what-if asks for; or else list, as beliefs, the nearest ones."""
    clause, transforms = supposed(text), agent.rulebook.transforms
    beliefs = {supposed(f"if {transform.rule.without}"): transform for transform in transforms}
    if clause in beliefs:
        return _lift(agent, beliefs[clause], clause)
    clause = vocabulary_of(agent.world, embed).without_names(clause, agent.names[:2])
    change = None
    with suppress(InputError):
        change = _other_number(agent.world, clause, embed) or _other_start(agent, clause, embed)
    if change and _says_no_more(agent, clause, change, embed):
        return change
    meant, nearest = rule_lifted(transforms, of_it(agent, supposed(text)), embed)
    if meant and not change and not cell_in(clause):
        return _lift(agent, meant, clause)
    offered = [transform.rule.without for transform in nearest]
    return [change.belief, *offered][:OPTIONS] if change else offered[:OPTIONS]


def of_it(agent: Agent, clause: str) -> str:
    """Put "it" for the agent's noun where a clause begins with that."""
    noun = f"{normalised(agent.world.agent_noun)} "
    return f"it {clause.removeprefix(noun)}" if clause.startswith(noun) else clause


def _says_no_more(agent: Agent, clause: str, change: Change, embed: Embed) -> bool:
    """Whether the change accounts for every word and amount of the clause."""
    model, words = agent.world.model, " ".join(beside_the_amount(clause))
    rules, own = [transform.rule for transform in change.transforms], change.belief
    if not rules:  # Another start may be told by a feature, a landmark or the way there.
        amounts = {found.text for found in take("amount", clause)[0]}
        if find("relative", clause) or amounts - set(normalised(own).split()):
            return False
        words = " ".join(vocabulary_of(agent.world, embed).unknown(words))
        rules = [feature.rule for feature in model.features if feature.rule]
    own += "".join(f" {rule.subject} {rule.fact} {rule.event}" for rule in rules)
    left = without(words, "costs", "pays", "starts", "discount", "steps", "cell", "full", "empty")
    return not unlike(left.split(), " ".join([own, *agent.names]), embed, SIMILAR_WORD)


def _other_number(world: World, clause: str, embed: Embed) -> Change | None:
    stated = take("amount", split("replaced_value", clause)[0])[0]
    is_cost, is_free = find("costs", clause), "free" in clause  # Free fuel lifts a rule.
    if (is_cost or find("pays", clause)) and not find("discount", clause):
        terms = {term.name: term for term in world.model.rewards()}
        nouns = {name: [name] if is_free else [name, term.noun] for name, term in terms.items()}
        name = _one_named(nouns, without(rewritten(clause, "rewards"), "costs", "pays"), embed)
        if not name or len(values := values_in(clause, abs(terms[name].amount))) != 1:
            return None
        amount = -abs(values[0]) if is_cost else values[0]
        return _under(world, reward.repriced(terms[name], amount))
    if len(stated) != 1 or not stated[0].numbers or find("relative", clause):
        return None
    is_share = stated[0].text.endswith("%")
    value = stated[0].numbers[0] / (100 if is_share else 1)
    if find("discount", clause):
        rule = Rule(f"{value:g}", without=say("other_discount", value=value), subject="discount")
        return _under(world, Discount(rule, value))
    if find("time_limit", clause):
        is_in_range = 1 <= value <= MAX_STEPS
        return _under(world, TimeLimit.of(world.model, int(value))) if is_in_range else None
    risks = chance.events(world.model) if is_share or 0 < value < 1 else {}
    nouns = {event: [f"{event} {rule.subject}"] for event, rule in risks.items()}
    is_the_only = len(risks) == 1 and (find("risk", clause) or is_only_an_amount(clause))
    name = min(risks) if is_the_only else _one_named(nouns, clause, embed)
    return _under(world, chance.Chance.of(risks[name], value)) if name else None


def _one_named(nouns: dict[str, list[str]], clause: str, embed: Embed) -> str | None:
    named = {mention.names for mention in Lexicon(nouns, embed).mentions(clause)}
    return min(named)[0] if len(named) == 1 and len(min(named)) == 1 else None


def _other_start(agent: Agent, clause: str, embed: Embed) -> Change | None:
    world = agent.world
    state, told = world.model.start, []
    if cell := cell_in(clause):
        if not find("stands", clause) or (moved := routes.state_at(world, cell)) is None:
            return None
        state, told = moved, [say("other_place", place=world.locate(moved))]
    for feature, code in _stated_values(world, clause):
        state = (*state[: feature.index], code, *state[feature.index + 1 :])
        told.append(say("other_start", feature=feature.name, value=feature.values[code]))
    if not told:
        starts = find("starts", clause)
        return _start_at_landmark(agent, starts.after, embed) if starts else None
    return Change(configure_world(world, state=write_state(world, state)), " and ".join(told))


def _start_at_landmark(agent: Agent, place: str, embed: Embed) -> Change | None:
    world, vocabulary = agent.world, vocabulary_of(agent.world, embed)
    cells, mentions = vocabulary.cells(place, world.model.start), vocabulary.actions(place)
    state = None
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


def _stated_values(world: World, clause: str) -> Iterator[tuple[Feature, int]]:
    """ "It had 20 fuel", "the passenger were at G", "the tank were full"."""
    nouns = stems(without(clause, "full", "empty", "light_verb"))
    for feature in world.model.features:
        values = [str(value).casefold() for value in feature.values]
        is_quantity = all(is_a("number", value) for value in values)
        is_named = f" {normalised(feature.name)} " in f" {clause} "
        fact = feature.rule.fact if feature.rule and is_quantity else ""
        if not (is_named or (nouns and nouns <= stems(fact))):
            continue
        if stated := [values.index(word) for word in clause.split() if word in values]:
            yield feature, stated[-1]
        elif is_quantity and (find("full", clause) or find("empty", clause)):
            yield feature, len(values) - 1 if find("full", clause) else 0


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
