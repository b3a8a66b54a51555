"""Questions about a world that is run, which has episodes and steps, and no places or rules."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from howcome.explainer import Embed
from howcome.rl_explain import InputError
from howcome.rl_explain.observer.expectation import MAX_STEPS
from howcome.rl_explain.observer.parsing import parse_plan
from howcome.rl_explain.transforms.parameter import Parameters
from howcome.rl_explain.worlds.gym.world import RolloutWorld
from howcome.service.catalogue.agents import Agent
from howcome.service.skills.why.reading import moments
from howcome.service.skills.why.reading.english import normalised, stems
from howcome.service.skills.why.reading.syntax import Relation, WhyQuestion, parse
from howcome.service.skills.why.reading.vocabulary import Vocabulary, vocabulary_of
from howcome.service.state.inquiry import Plan

_NUMBER = r"(?<!\S)[-+]?\d*\.?\d+(?!\S)"
_EPISODE = re.compile(
    r"\b(?:(?:in|of|with|for|on) )?(?:the )?(?:episode (?:with )?)?(?:episode|seed) (\d{1,9})\b"
)
_FOR_STEPS = re.compile(r"\bfor (?:the (?:1st|next) )?(\d{1,5}) [a-z]+s\b")
_THROUGHOUT = re.compile(
    r"\b(?:(?:to|until|till) the end|throughout|always|for ?ever|every (?:step|day|time)"
    r"|all (?:the time|the way|along)|the (?:whole|entire) (?:time|way|episode))\b"
)
_UNIT_OF_TIME = re.compile(r"\b(?:on|in|at) (?:day|week|month|hour|period|round|frame) (?=\d)")
_NOTHING = re.compile(r"\b(?:nothing|none|no)\b")
_FACTORS = {"half": 0.5, "halved": 0.5, "double": 2, "doubled": 2, "tripled": 3, "triple": 3}
_LESS = re.compile(r"\b(?:less|lower|smaller|weaker|lighter|shorter|cheaper|slower)\b")
_MORE = re.compile(r"\b(?:more|higher|larger|bigger|stronger|heavier|longer|dearer|faster)\b")


@dataclass(frozen=True)
class Asked:
    """About which episode and step. `plan` is empty if the words name no action."""

    agent: Agent
    step: int
    plan: Plan


def in_episode(agent: Agent, text: str) -> tuple[Agent, str]:
    """The agent in the episode that a text names, and the rest of it, normalised."""
    sentence = normalised(text)
    found = _EPISODE.search(sentence)
    if found is None:
        return agent, sentence
    return agent.started_at(f"seed={int(found[1])}"), " ".join(
        sentence.replace(found[0], "").split()
    )


def read_question(agent: Agent, text: str, embed: Embed, step: int | None = None) -> Asked:
    """`step` is the one that the bot has asked about, if it has."""
    vocabulary = vocabulary_of(agent.run_world, embed)
    agent, sentence = in_episode(agent, text)
    held, is_endless = _FOR_STEPS.search(sentence), bool(_THROUGHOUT.search(sentence))
    sentence = _UNIT_OF_TIME.sub("at step ", _THROUGHOUT.sub("", _FOR_STEPS.sub("", sentence)))
    question = parse(vocabulary.without_names(" ".join(sentence.split()), agent.names))
    if step and question.wanted is None:
        question = replace(question, wanted=question.seen, seen="")
    step = _step(agent, vocabulary, question) or step or 1
    plan, forever = _in_notation(agent.run_world, text)
    if not (plan or forever):
        plan = _actions(agent.run_world, vocabulary, question.wanted or "")
        plan += plan[-1:] * (int(held[1]) - 1 if held else 0)
        forever = plan[-1] if plan and is_endless else None
    left = _longest(agent) - (step - 1) - len(plan)
    return Asked(agent, step, (*plan, *[forever] * left)[:MAX_STEPS] if forever else plan)


def read_variation(parameters: Parameters, text: str) -> str | None:
    """A change as `--vary` takes it; None unless the words tell both parameter and value."""
    sentence = normalised(text)
    said = stems(sentence)
    shared = {
        name: len(said & (own := stems(normalised(f"{parameters.noun(name)} {name}"))))
        - len(own) / 100
        for name in parameters.real
        if not name.startswith("_")
    }
    name = max(shared, key=lambda each: shared[each], default=None)
    if name is None or shared[name] <= 0:
        return None
    values = _values(sentence.partition(" instead of ")[0], parameters.real[name])
    return f"{name}={','.join(f'{each:g}' for each in values)}" if values else None


def _longest(agent: Agent) -> int:
    """How long an episode can last, as far as is known."""
    origin, episode = agent.run_world.origin, agent.tour.agent.episode
    if episode and episode.ending is None:
        return episode.steps
    return (origin and origin.time_limit) or 2 * len(agent.actions)


def _values(sentence: str, real: float) -> Sequence[float]:
    sign = -1 if _LESS.search(sentence) else 1
    if times := re.search(rf"({_NUMBER}) times\b", sentence):
        return [real * float(times[1]) ** sign] if float(times[1]) else []
    if share := re.search(r"(\d+\.?\d*)%", sentence):
        is_change = sign < 0 or _MORE.search(sentence)
        return [real * (1 + sign * float(share[1]) / 100 if is_change else float(share[1]) / 100)]
    if numbers := re.findall(_NUMBER, sentence):
        return [float(each) for each in numbers]
    if factor := next((each for word, each in _FACTORS.items() if word in sentence.split()), None):
        return [real * factor]
    if _NOTHING.search(sentence) or "free" in sentence.split():
        return [0]
    return [real * each**sign for each in (1.25, 2)] if sign < 0 or _MORE.search(sentence) else []


def _step(agent: Agent, vocabulary: Vocabulary, question: WhyQuestion) -> int | None:
    for moment in question.moments:
        later = moment.relation is Relation.AFTER
        if moment.step is not None:
            return moments.steps_at(agent, vocabulary, moment)[0]
        episode, said = agent.tour.agent.episode, stems(moment.words)
        events = episode.events if episode else {}
        event = max(events, key=lambda each: len(said & stems(each)), default="")
        if said & stems(event):
            return events[event] + later
    seen = _actions(agent.run_world, vocabulary, question.seen)
    return next(iter(moments.steps_taking(agent, seen[:1])), None)


def _actions(world: RolloutWorld, vocabulary: Vocabulary, words: str) -> Plan:
    """By their names; or where they have none, by their numbers."""
    if not all(name.lstrip("-").isdigit() for name in world.model.named):
        mentions = vocabulary.actions(words)
        is_clear = all(len(each.names) == 1 for each in mentions)
        return tuple(each.names[0] for each in mentions) if is_clear else ()
    times = re.search(r"(\d{1,4}) times\b", words)
    numbers = re.findall(_NUMBER, words.replace(times[0], "") if times else words)
    written = " ".join(numbers) or ("0" if _NOTHING.search(words) else "")
    for form in (f"({written})", written):
        with suppress(InputError):
            return parse_plan(world, form).actions * (int(times[1]) if times else 1)
    return ()


def _in_notation(world: RolloutWorld, text: str) -> tuple[Plan, str | None]:
    """A plan as `--expect` takes it: "why not idle*60?"."""
    written = re.search(r"\bwhy not (.*\*\d*)", text, re.IGNORECASE)
    with suppress(InputError):
        if written:
            plan = parse_plan(world, written[1])
            return plan.actions, plan.forever
    return (), None
