"""The conversation about a world that is run: its episodes and "what if?"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from gymnasium.spaces import Discrete

from howcome.phrases.english import capitalised, some_of
from howcome.rl_explain import Answer, InputError, Verdict
from howcome.rl_explain.answer import Measurement
from howcome.rl_explain.budget import Budget, StoppedError
from howcome.rl_explain.observer.parsing import parse_plan
from howcome.rl_explain.phrases import amount, number, paragraph, span
from howcome.rl_explain.rollouts import wording
from howcome.rl_explain.rollouts.baseline import random_runs
from howcome.rl_explain.rollouts.wording import agreement, overall
from howcome.rl_explain.transforms.parameter import Parameters
from howcome.rl_explain.worlds.gym.world import RolloutWorld
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Image, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import aside, interrupt
from howcome.service.skills.why.answers import (
    follow_up,
)
from howcome.service.skills.why.conversation import Conversation, Entry, Fact
from howcome.service.skills.why.parameters import parameters_named, read_variation
from howcome.service.skills.why.reading import episodes
from howcome.service.skills.why.reading.english import normalised, unlike
from howcome.service.skills.why.reading.episodes import in_episode
from howcome.service.skills.why.reading.lexicon import SIMILAR
from howcome.service.skills.why.reading.matcher import find, without
from howcome.service.skills.why.reading.results import Unclear, Understood
from howcome.service.skills.why.rule_lessons import with_agent
from howcome.service.skills.why.waiting import about, answer_or_wait, led_by
from howcome.service.state.inquiry import (
    Inquiry,
    PartialQuery,
    Plan,
    Query,
    Supposition,
    Viewpoint,
)

RANDOM_SECONDS = 10
_MOST_BUTTONS = 4


class RunsConversation(Conversation):
    has_rules = False
    has_episodes = True
    figures = "figures_of_runs"
    sure_of_answer = "sure_by_runs"
    sure_of_what_if = "sure_of_what_if_by_runs"

    def about(self, text: str) -> str:
        agent = self.agent
        if not agent.start:
            return super().about(text)
        return say(
            "about_episode", agent=agent.title, seed=agent.run_world.options.seed, text=text
        )

    def in_words(self, plan: Plan) -> str:
        return wording.way(self.agent.run_world, plan)

    def notable_steps(self) -> Sequence[int]:
        agent = self.agent
        return sorted({1, *(moment.step for moment in agent.tour.moments), len(agent.actions)})

    def picture(self, request: Request) -> Image:
        return request.pictures.of_runs(self.agent, self.agent.tour)

    def show(self, request: Request) -> Outcome:
        return _show(request, self.agent)

    def read(self, request: Request, partial: PartialQuery) -> Understood | Unclear:
        return episodes.read_question(self.agent, partial, request.catalogue.embed)

    def conclude(self, request: Request, inquiry: Inquiry, answer: Answer) -> Outcome:
        return _tell_runs(request, inquiry, answer)

    def what_if(self, request: Request, clause: str, *, is_bare: bool) -> Outcome:
        return _what_if(request, self.agent, clause)

    def fact(self, request: Request, sentence: str) -> Fact | None:
        for end in ("worst", "best") if find("a_run", sentence) else ():
            if find(end, sentence) and not without(sentence, end, "a_run", "performance", "frame"):
                return partial(_episode, self.agent, end)
        told = _parameters(request, self.agent, sentence)
        return partial(Message, told) if told else None

    def entries(self) -> Iterator[Entry]:
        world, measured = self.agent.run_world, _measured(self.agent)
        if measured and (text := paragraph(*overall(world, measured))):
            failures = filter(None, world.described.failure.split(" or "))
            risks = (say("asks_risk", event=event) for event in failures)
            yield Entry(text, (*say("asks_success").splitlines(), *risks))
        with world.simulator.lock:
            parameters = Parameters(world)
        for name in parameters.found():
            value = number(parameters.real[name])
            yield Entry(capitalised(say("parameter_is", noun=parameters.noun(name), value=value)))

    def goal(self) -> str:
        described = self.agent.run_world.described
        return described.goal if described.has_goal else ""

    def endings(self) -> str:
        described = self.agent.run_world.described
        return f"{described.goal} {described.failure}"

    def discount(self) -> Message:
        stated = self.agent.run_world.options.discount
        return Message(say("discount_is", value=stated) if stated else say("no_discount"))

    def fares(self) -> Message:
        agent, measured = self.agent, _measured(self.agent)
        if measured is None:
            return Message(agent.tour.text)
        faults = (diagnosis.text for diagnosis in agent.tour.diagnoses)
        text = paragraph(*faults, *overall(agent.run_world, measured)) or agent.tour.text
        return Message(text, tuple(_episode_button(agent, seed) for seed in measured.failures[:2]))

    def length(self) -> Message:
        measured = _measured(self.agent)
        if measured is None:
            return Message(say("run_lasts", steps=len(self.agent.actions)))
        return Message(say("episodes_last", steps=round(measured.steps)))

    def optimality(self) -> Message:
        fares = self.fares()
        return replace(fares, text=f"{say('optimum_unknown')} {fares.text}")

    def actions(self) -> Message:
        world = self.agent.run_world
        if not isinstance(space := world.simulator.env.action_space, Discrete):
            return Message(say("action_space_is", space=space))
        phrases = [world.actions.phrase(name) for name in world.actions.alternatives()]
        return Message(say("actions_are", actions=some_of(phrases)))

    def rules(self) -> Message:
        return Message(paragraph(self.agent.world.description, say("no_rules")))

    def against_random(self) -> Message:
        return _against_random(self.agent)


def _show(request: Request, agent: Agent) -> Outcome:
    """Tell how an agent fares, and offer a question on each notable moment of an episode."""
    agent = in_episode(agent, request.text, request.person.focus.viewpoint_on(agent.name).start)
    tour, world = agent.tour, agent.run_world
    text = "\n\n".join(
        [f"{world.description} {tour.text}", *(moment.text for moment in tour.moments)]
    )
    buttons = [
        _why_not(agent, moment.step, wording.way(world, parse_plan(world, moment.plan).actions))
        for moment in tour.moments
    ]
    failures = _failures(tour.measured.agent) if tour.measured else ()
    others = [seed for seed in failures if seed != world.options.seed][:1]
    buttons += (Button(say("button_episode", agent=agent.title, seed=e), "show") for e in others)
    viewpoint = Viewpoint(agent.name, agent.start)
    person = with_agent(request.person, agent.name).with_focus(inquiry=None, viewpoint=viewpoint)
    message = Message(text.strip(), tuple(buttons), request.pictures.of_runs(agent, tour))
    return interrupt(replace(request, person=person), message)


def _failures(measured: Measurement) -> tuple[int, ...]:
    """Where nothing says what success is, the worst episode stands in."""
    if measured.success is None and measured.worst:
        return (measured.worst[1],)
    return measured.failures


def _what_if(request: Request, agent: Agent, clause: str) -> Outcome:
    """Measure the agent with one of its environment's numbers changed, or offer the nearest."""
    world = agent.run_world
    with world.simulator.lock:
        parameters = Parameters(world)
        called = " ".join([*agent.names, world.agent_noun])
        names, values = read_variation(parameters, clause, called, request.catalogue.embed)
        possible = [f"{value:g}" for value in values if _can_be(world, names[0], value)]
        if values and not possible:
            return aside(request, about(agent, say("what_if_refused")))
        nearest = [(change, name) for name in names for change in ("halved", "doubled")]
        nearest += [("halved", other) for other in parameters.found() if other not in names]
    if values:
        person = request.person.with_focus(supposition=Supposition(agent.name, clause))
        query = Query(agent.name, (), start=f"vary={names[0]}={','.join(possible)}")
        return led_by(about(agent, ""), answer_or_wait(replace(request, person=person), query))
    beliefs = [say(change, noun=parameters.noun(name)) for change, name in nearest[:_MOST_BUTTONS]]
    buttons = tuple(Button(say("button_what_if", belief=belief), "what_if") for belief in beliefs)
    text = say("what_if_unknown" if buttons else "what_if_nothing")
    text = say("what_if_of_what") if names[1:] else text
    return interrupt(request, Message(about(agent, text), buttons))


def _can_be(world: RolloutWorld, parameter: str, value: float) -> bool:
    options = replace(world.options, vary=[f"{parameter}={value:g}"])
    try:
        Parameters(replace(world, options=options)).asked()
    except InputError:
        return False
    return True


def _why_not(agent: Agent, step: int, way: str) -> Button:
    phrase = "of_episode" if agent.start else "at_step"
    where = say(phrase, step=step, seed=agent.run_world.options.seed)
    return Button(capitalised(say("button_why_not_at", where=where, way=way)), "why")


def _tell_runs(request: Request, inquiry: Inquiry, answer: Answer) -> Outcome:
    """A number of an environment is no rule to teach, so the explanations come in their order."""
    told, agent = len(inquiry.told), request.catalogue.agents[inquiry.query.agent_key]
    if not answer.verdict:
        return interrupt(request, Message(answer.text))
    if told and told >= len(answer.explanations):
        return follow_up(request, inquiry, say("no_other_explanation"))
    inquiry = replace(inquiry, told=tuple(range(min(told + 1, len(answer.explanations)))))
    if told:
        return follow_up(request, inquiry, f"{say('or_this')} {answer.explanations[told].text}")
    step = inquiry.query.step
    is_as_expected = answer.verdict is Verdict.AS_EXPECTED and step > 1
    text = agreement(agent.run_world, answer, step) if is_as_expected else answer.text
    return follow_up(request, inquiry, text, request.pictures.of_runs(agent, answer))


def _parameters(request: Request, agent: Agent, sentence: str) -> str:
    """Tell the parameters that account for every word of a question."""
    embed = request.catalogue.embed
    if find("amount", sentence) or find("negation", sentence):
        return ""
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


def _measured(agent: Agent) -> Measurement | None:
    return agent.tour.measured.agent if agent.tour.measured else None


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
