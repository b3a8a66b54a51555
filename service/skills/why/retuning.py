""" "What if my threshold were 80?": the rules that an agent follows, with one number moved."""

from contextlib import suppress

from howcome.rl_explain import InputError
from howcome.rl_explain.budget import Budget, StoppedError
from howcome.rl_explain.phrases import amount, number, paragraph, span
from howcome.rl_explain.rollouts.contrast import EPISODES
from howcome.rl_explain.rollouts.decision_tree import Cut, RuleSet
from howcome.rl_explain.rollouts.thresholds import Retuned, better_threshold, with_threshold
from howcome.service.catalogue.agents import Agent
from howcome.service.phrases import say
from howcome.service.skills.skill import Request
from howcome.service.skills.why.exchanges import last_exchange
from howcome.service.skills.why.reading.english import normalised, stems
from howcome.service.skills.why.reading.matcher import find, split, take
from howcome.service.skills.why.run_facts import exact_rules, policy

SECONDS = 10


def other_threshold(
    request: Request, agent: Agent, sentence: str, actions: tuple[str, ...]
) -> str:
    """Measure the threshold that a normalised sentence gives. With none, look for a better one.

    `actions` are those that the sentence names, which may tell one threshold from the others.
    If it names none, the threshold stays the one that the last reply has moved.
    """
    exchange = last_exchange(request)
    reply = exchange.reply if exchange else ""
    rules, world = exact_rules(agent), agent.run_world
    if rules is None or not rules.cuts:
        return paragraph(say("no_threshold"), policy(agent))
    new, *old = split("replaced_value", sentence)
    values = [found.numbers[0] for found in take("number", new)[0]]
    if not values:
        return advice(agent) or paragraph(say("no_better_threshold"), policy(agent))
    olds = [found.numbers[0] for found in take("number", " ".join(old))[0]] + values[:-1]
    moved = (
        find("replaced_value", normalised(reply)) if say("copy_of_its_rules") in reply else None
    )
    if moved and not (olds or actions):
        olds = [found.numbers[0] for found in take("number", moved.after)[0]]
    cut = _meant(rules, sentence, actions, [*olds, values[-1]][0], is_old=bool(olds))
    seeds = range(world.options.seed, world.options.seed + (world.options.episodes or EPISODES))
    with world.simulator.lock, suppress(StoppedError, InputError):
        return _told(with_threshold(world, rules, cut, values[-1], seeds, Budget(SECONDS)), rules)
    return ""


def advice(agent: Agent) -> str:
    """Name a threshold of the agent's rules that would clearly earn more, if one is found."""
    rules, world = exact_rules(agent), agent.run_world
    with world.simulator.lock, suppress(InputError):
        if rules and (better := better_threshold(world, rules, Budget(SECONDS))):
            return paragraph(say("better_threshold"), _told(better, rules))
    return ""


def _meant(
    rules: RuleSet, sentence: str, actions: tuple[str, ...], value: float, *, is_old: bool
) -> Cut:
    """Pick the threshold by the input or the action that is named, and then by its size."""
    of_actions = " ".join(rule for action in actions for rule in rules.in_words(action)).split()
    written = {word.strip(",") for word in of_actions}

    def distance(cut: Cut) -> tuple[bool, bool, float]:
        is_named = stems(cut.name) & stems(sentence)
        is_of_the_action = is_old or number(cut.threshold) in written
        return (
            not is_of_the_action,
            not is_named,
            abs(cut.threshold - value) / (cut.high - cut.low),
        )

    return min(rules.cuts, key=distance)


def _told(retuned: Retuned, rules: RuleSet) -> str:
    cut, usual, changed = retuned.cut, retuned.usual, retuned.changed
    text = say(
        "other_threshold",
        name=cut.name,
        new=number(retuned.value),
        old=number(cut.threshold),
        runs=changed.episodes,
        changed=amount(changed.return_),
        span=span(changed.interval or (changed.return_, changed.return_)),
        usual=amount(usual.return_),
    )
    if usual.success is not None and usual.success != changed.success:
        text += f" {say('success_changes', changed=changed.success, usual=usual.success)}"
    moved = rules.moved(cut, retuned.value).in_words()
    return "\n".join([f"{text} {say('copy_of_its_rules')}", *(f"- {rule}" for rule in moved)])
