"""Plain questions about an agent and its world: a number, how it fares, its worst episode."""

from collections.abc import Callable
from functools import partial

from howcome.phrases.english import capitalised
from howcome.rl_explain.answer import Measurement
from howcome.rl_explain.budget import Budget, StoppedError
from howcome.rl_explain.phrases import amount, number, paragraph, span
from howcome.rl_explain.rollouts.baseline import random_runs
from howcome.rl_explain.rollouts.wording import overall
from howcome.rl_explain.transforms.parameter import Parameters
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import interrupt
from howcome.service.skills.why.answers import open_question
from howcome.service.skills.why.parameters import parameters_named
from howcome.service.skills.why.reading.english import normalised, stems, unlike
from howcome.service.skills.why.reading.lexicon import SIMILAR, Lexicon
from howcome.service.skills.why.reading.matcher import find, rewritten, without
from howcome.service.skills.why.reading.vocabulary import vocabulary_of
from howcome.service.skills.why.waiting import about

RANDOM_SECONDS = 10
NEAR_SENTENCE = 0.5

Fact = Callable[[], Message]
"""Worked out only once it is to be told."""


def fact_asked_for(request: Request, agent: Agent) -> Fact | None:
    """Find the fact that a question names."""
    sentence = _without_names(request, agent)
    if find("if", sentence) or find("episode", sentence):
        return None
    if find("discount", sentence) and not find("amount", sentence):
        return partial(_discount, agent)
    if find("meaning", sentence) and (find("number", sentence) or find("figure", sentence)):
        return lambda: Message(say("figures_of_runs" if agent.is_run else "figures_of_model"))
    if find("why", sentence):
        return None
    if _asks_for_its_aim(agent, sentence):
        return partial(_aim, agent)
    if find("random", sentence) and find("comparing", sentence):
        return partial(_against_random, agent)
    if agent.is_run and find("a_run", sentence):
        for end in ("worst", "best"):
            if find(end, sentence) and not without(sentence, end, "a_run", "performance", "frame"):
                return partial(_episode, agent, end)
    if find("duration", sentence) and not without(sentence, "duration", "a_run", "frame"):
        return lambda: Message(say("run_lasts", steps=len(agent.actions)))
    if values := _values(request, agent, sentence) or _start_value(agent, sentence):
        return partial(Message, values)
    return partial(_fares, agent) if is_about_faring(request, agent) else None


def is_about_faring(request: Request, agent: Agent) -> bool:
    """Tell whether a text speaks only of how episodes go, perhaps in its world's own words."""
    sentence = _without_names(request, agent)
    described = agent.run_world.described if agent.is_run else None
    endings = f"{described.goal} {described.failure}" if described else say("usual_goal")
    rest = stems(without(sentence, "episode", "performance", "frame", "relation"))
    is_of_faring = find("performance", sentence.replace("an episode", "")) or rest
    return bool(is_of_faring and find("the_agent", sentence)) and rest <= stems(endings)


def nearest_sentence(request: Request, agent: Agent) -> Fact | None:
    """Find the sentence of the world's description that has a question's words and meaning."""
    embed, said = request.catalogue.embed, normalised(request.text)
    asked = stems(without(said, "supposition"))
    sentences = [f"{each.rstrip('.')}." for each in agent.world.description.split(". ")]
    chances = [each for each in sentences if "%" in each and asked and asked <= stems(each)]
    if len(chances) == 1 and find("asking_chance", said):
        return partial(Message, say("from_description", sentence=chances[0]))
    sharing = [each for each in sentences if asked and 2 * len(asked & stems(each)) >= len(asked)]
    if not sharing:
        return None
    likeness = embed(sharing) @ embed([request.text])[0]
    text = say("from_description", sentence=sharing[int(likeness.argmax())])
    return partial(Message, text) if likeness.max() >= NEAR_SENTENCE else None


def tell(request: Request, agent: Agent, fact: Fact | None) -> Outcome:
    """Tell a fact, or that there is none. A question of the bot's that is open stays open."""
    told = fact() if fact else Message(say("cannot_tell"))
    buttons = told.buttons or (Button(say("button_show", agent=agent.title), "show"),)
    message = Message(about(agent, told.text), buttons)
    if question := open_question(request):
        return Outcome(request.person, (Message(message.text), question))
    return interrupt(request, message)


def _without_names(request: Request, agent: Agent) -> str:
    world = agent.run_world if agent.is_run else agent.world
    vocabulary = vocabulary_of(world, request.catalogue.embed)
    return vocabulary.without_names(normalised(request.text), agent.names)


def _values(request: Request, agent: Agent, sentence: str) -> str:
    """The parameters or the rewards that account for every word of a question."""
    embed = request.catalogue.embed
    if find("amount", sentence) or find("negation", sentence):
        return ""
    if agent.is_run:
        with agent.run_world.simulator.lock:
            parameters = Parameters(agent.run_world)
        sentence = normalised(request.text)  # A parameter may be called as the agent is.
        is_for_all = find("all_parameters", sentence)
        names = parameters.found() if is_for_all else parameters_named(parameters, sentence)
        own = " ".join([*names, *map(parameters.noun, names), *agent.names])
        left = without(sentence, "supposition", "costs", "all_parameters", "usually").split()
        told = [
            say("parameter_is", noun=parameters.noun(name), value=number(parameters.real[name]))
            for name in names
        ]
        is_asked = find("asking_value", sentence) and not unlike(left, own, embed, SIMILAR)
        return " ".join(map(capitalised, told)) if is_asked else ""
    if not (find("costs", sentence) or find("pays", sentence)):
        return ""
    terms = list(agent.world.model.rewards())
    lexicon = Lexicon({term.name: [term.name, term.noun] for term in terms}, embed)
    said = without(rewritten(sentence, "rewards"), "costs", "pays")
    if without(" ".join(lexicon.unknown(said)), "supposition"):
        return ""
    named = {name for mention in lexicon.mentions(said) for name in mention.names}
    amounts = {(term.noun, term.amount) for term in terms if term.name in named}
    told = [
        say("reward_pays" if paid > 0 else "reward_costs", noun=noun, value=number(abs(paid)))
        for noun, paid in sorted(amounts)
    ]
    return " ".join(map(capitalised, told)) if len(told) == len(named) else ""


def _start_value(agent: Agent, sentence: str) -> str:
    """For "how much fuel does it have?"."""
    asked = stems(without(sentence, "supposition"))
    if agent.is_run or not (asked and sentence.startswith(("how much", "how many"))):
        return ""
    model = agent.world.model
    named = (feature for feature in model.features if stems(feature.name) == asked)
    return " ".join(say("start_is", feature=it.name, value=it.read(model.start)) for it in named)


def _asks_for_its_aim(agent: Agent, sentence: str) -> bool:
    rest = stems(without(sentence, "aim", "frame"))
    is_asked = sentence.startswith("what") and find("aim", sentence)
    return bool(is_asked) and rest <= stems(agent.world.agent_noun)


def _aim(agent: Agent) -> Message:
    if agent.is_run and agent.run_world.described.has_goal:
        return Message(say("aim_is", goal=agent.run_world.described.goal))
    description = agent.world.description
    return Message(
        say("from_description", sentence=description) if description else say("cannot_tell")
    )


def _discount(agent: Agent) -> Message:
    if not agent.is_run:
        return Message(say("discount_is", value=agent.world.model.discount))
    stated = agent.run_world.options.discount
    return Message(say("discount_is", value=stated) if stated else say("no_discount"))


def _measured(agent: Agent) -> Measurement | None:
    return agent.tour.measured.agent if agent.is_run and agent.tour.measured else None


def _fares(agent: Agent) -> Message:
    if measured := _measured(agent):
        text = paragraph(*overall(agent.run_world, measured)) or agent.tour.text
        return Message(text, tuple(_episode_button(agent, seed) for seed in measured.failures[:2]))
    evidence = agent.tour.agent.evidence
    is_known = evidence and evidence.success
    return Message(
        say("success", chance=evidence.success) if evidence and is_known else agent.tour.text
    )


def _episode(agent: Agent, end: str) -> Message:
    measured = _measured(agent)
    if not (measured and measured.worst and measured.best):
        return Message(say("cannot_tell"))
    value, seed = measured.worst if end == "worst" else measured.best
    phrase = "episodes_alike" if measured.worst[0] == measured.best[0] else f"{end}_episode"
    text = say(phrase, runs=measured.episodes, seed=seed, value=amount(value))
    return Message(text, (_episode_button(agent, seed),))


def _against_random(agent: Agent) -> Message:
    own = _measured(agent)
    if own is None or own.interval is None:
        return Message(say("random_not_run"))
    world = agent.run_world
    try:
        with world.simulator.lock:
            returns = random_runs(world, world.options.seed, Budget(RANDOM_SECONDS)).returns
    except StoppedError:
        return Message(say("random_not_run"))
    low, high = returns.interval()
    side = "better" if own.interval[0] > high else "worse" if own.interval[1] < low else "unclear"
    figures = say(
        "against_random",
        own=amount(own.return_),
        own_span=span(own.interval),
        random=amount(returns.mean),
        span=span((low, high)),
    )
    return Message(f"{say(f'random_{side}')} {figures}")


def _episode_button(agent: Agent, seed: int) -> Button:
    return Button(say("button_episode", agent=agent.title, seed=seed), "show")
