"""From "what if ...?" to a changed world: another start, another number, or a rule lifted."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce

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
    if both := _both(agent, clause, embed):
        return both
    clause = vocabulary_of(agent.world, embed).without_names(clause, agent.names[:2])
    change = None
    with suppress(InputError):
        change = _other_number(agent, clause, embed) or _other_start(agent, clause, embed)
    if change and _says_no_more(agent, clause, change, embed):
        return change
    meant, nearest = rule_lifted(transforms, of_it(agent, supposed(text)), embed)
    is_on_a_price = find("costs", clause) and (find("more", clause) or find("less", clause))
    if meant and not (change or cell_in(clause) or is_on_a_price):
        return _lift(agent, meant, clause)
    offered = [transform.rule.without for transform in nearest]
    return [change.belief, *offered][:OPTIONS] if change else offered[:OPTIONS]


def of_it(agent: Agent, clause: str) -> str:
    """Put "it" for the agent's noun where a clause begins with that."""
    noun = f"{normalised(agent.world.agent_noun)} "
    return f"it {clause.removeprefix(noun)}" if clause.startswith(noun) else clause


def _both(agent: Agent, clause: str, embed: Embed) -> Change | None:
    """Make two changes that are joined by "and". At most one of them may be of the start."""
    first, joint, second = clause.partition(" and ")
    parts = [read_change(agent, f"if {it}", embed) for it in (first, second)] if joint else []
    changes = [part for part in parts if isinstance(part, Change)]
    transforms = tuple(transform for change in changes for transform in change.transforms)
    if len(changes) < 2 or not transforms or changes[0].belief == changes[1].belief:
        return None
    world = next((change.world for change in changes if not change.transforms), agent.world)
    belief = " and ".join(change.belief for change in changes)
    return Change(reduce(transformed, transforms, world), belief, transforms)


def _says_no_more(agent: Agent, clause: str, change: Change, embed: Embed) -> bool:
    """Whether the change accounts for every amount of the clause, and every word of the world."""
    model, words = agent.world.model, " ".join(beside_the_amount(clause))
    rules, own = [transform.rule for transform in change.transforms], change.belief
    if not rules:  # Another start may be told by a feature, a landmark or the way there.
        amounts = {found.text for found in take("amount", clause)[0]}
        if find("relative", clause) or amounts - set(normalised(own).split()):
            return False
        words = " ".join(vocabulary_of(agent.world, embed).unknown(words))
        rules = [feature.rule for feature in model.features if feature.rule]
    rules += [it.rule for it in agent.rulebook.by_subject.values() if it.rule.subject in own]
    own += "".join(f" {rule.subject} {rule.fact} {rule.event}" for rule in rules)
    left = without(words, "costs", "pays", "starts", "discount", "steps", "cell", "full", "empty")
    if any(isinstance(transform, chance.Chance) for transform in change.transforms):
        own += f" {say('of_odds')}"
    unread = unlike(left.split(), " ".join([own, *agent.names]), embed, SIMILAR_WORD)
    amount = find("amount", clause)
    is_narrowed = amount and {*unread} & {*amount.after.partition(",")[0].split()}  # "on Sundays"
    if is_narrowed or not change.transforms or find("adding", clause) or find("negation", clause):
        return not unread
    return not vocabulary_of(agent.world, embed).related(unread)


def _other_number(agent: Agent, clause: str, embed: Embed) -> Change | None:
    world, transforms = agent.world, agent.rulebook.by_subject.values()
    stated = take("amount", split("replaced_value", clause)[0])[0]
    is_cost, is_free = find("costs", clause), "free" in clause  # Free fuel lifts a rule.
    if (is_cost or find("pays", clause)) and not find("discount", clause):
        terms = {term.name: term for term in world.model.rewards()}
        nouns = {name: [name] if is_free else [name, term.noun] for name, term in terms.items()}
        for rule in (it.rule for it in transforms if it.rule.subject in nouns and it.rule.event):
            nouns[rule.subject].append(rule.event.partition(" ")[0])  # to "crash" is to collide
        name = _one_named(nouns, without(rewritten(clause, "rewards"), "costs", "pays"), embed)
        if not name or len(values := values_in(clause, abs(terms[name].amount))) != 1:
            return None
        amount = -abs(values[0]) if is_cost else values[0]
        return _under(world, reward.repriced(terms[name], amount))
    if len(stated) != 1 or not stated[0].numbers or find("relative", clause):
        return _other_odds(world, clause, embed)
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


def _other_odds(world: World, clause: str, embed: Embed) -> Change | None:
    """Scale a world's only chance, for "it were less slippery" or "twice as likely"."""
    risks = chance.events(world.model)
    if len(risks) != 1 or find("discount", clause):
        return None
    ((event, rule),) = risks.items()
    of_odds = f"{say('of_odds')} {'' if ' ' in event else event}"  # as "slip" is, alone
    if unlike(clause.split(), of_odds, embed, SIMILAR_WORD) == clause.split():
        return None
    real = chance.usual(world.model, event)
    values = [value for value in values_in(clause, real) if 0 < value <= 1]
    return _under(world, chance.Chance.of(rule, values[-1])) if values else None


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
    nouns = stems(without(clause, "full", "empty", "supposition"))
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
