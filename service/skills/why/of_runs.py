"""The conversation about a world that is run: its episodes and "what if?"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gymnasium.spaces import Discrete

from howcome.phrases.english import capitalised, listed, some_of
from howcome.rl_explain import Answer
from howcome.rl_explain.actors.pretrained.agent import is_rule
from howcome.rl_explain.answer import Measurement
from howcome.rl_explain.observer.parsing import parse_plan
from howcome.rl_explain.phrases import amount, number, paragraph, paragraphs
from howcome.rl_explain.rollouts import input_wording, wording
from howcome.rl_explain.rollouts.wording import overall
from howcome.rl_explain.transforms.parameter import Parameters
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Image, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import interrupt
from howcome.service.skills.why import baselines, retuning, run_answers, run_changes, run_facts
from howcome.service.skills.why.conversation import Conversation, Entry, Fact, Figure
from howcome.service.skills.why.exchanges import last_told, opened
from howcome.service.skills.why.parameters import (
    parameters_named,
)
from howcome.service.skills.why.reading import episodes
from howcome.service.skills.why.reading.english import normalised, unlike
from howcome.service.skills.why.reading.episodes import in_episode
from howcome.service.skills.why.reading.matcher import find, without
from howcome.service.skills.why.reading.results import Unclear, Understood
from howcome.service.skills.why.reading.subjects import Terms
from howcome.service.skills.why.reading.vocabulary import RELATED
from howcome.service.skills.why.rule_lessons import with_agent
from howcome.service.skills.why.telling import tell
from howcome.service.skills.why.waiting import about
from howcome.service.state.inquiry import (
    Inquiry,
    PartialQuery,
    Plan,
    Query,
    Told,
    Viewpoint,
)


class RunsConversation(Conversation):
    has_rules = False
    has_episodes = True
    figures = "figures_of_runs"
    sure_of_answer = "sure_by_runs"
    sure_of_what_if = "sure_of_what_if_by_runs"
    sure_of_facts = "sure_of_runs"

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
        return run_answers.tell_runs(request, inquiry, answer)

    def what_if(self, request: Request, clause: str, *, is_bare: bool) -> Outcome:
        return run_changes.what_if(request, self.agent, clause)

    def allows(self, request: Request, clause: str) -> bool:
        return bool(run_changes.variation(request, self.agent, clause)[1])

    def supposed_outcome(self, request: Request) -> Fact | None:
        last = request.person.focus.supposition
        query = Query(self.agent.name, (), start=last.start if last else "")
        answer = request.searches.stored(request.catalogue.agents[query.agent_key], query)
        if not (answer and answer.variations):
            return None
        return lambda: Message(run_facts.supposed_outcome(answer))

    def terms(self) -> Terms:
        world, parameters = self.agent.run_world, run_changes.parameters_of(self.agent)
        with world.simulator.lock:
            nouns = [parameters.noun(name).removeprefix("the ") for name in parameters.found()]
        return Terms(
            action=tuple(map(world.actions.phrase, world.actions.alternatives())),
            feature=tuple(run_facts.observed_names(self.agent).values()),
            parameter=tuple(nouns),
            reward=tuple(term.name for term in world.terms),
            goal=tuple(filter(None, [self.goal()])),
            failure=tuple(filter(None, world.described.failure.split(" or "))),
        )

    def value_named(self, request: Request, sentence: str) -> str:
        return run_changes.values_named(request, self.agent, sentence)

    def at_step(self, step: int) -> str:
        return run_facts.at_step(self.agent, step)

    def route(self) -> str:
        return run_facts.route(self.agent)

    def usage(self, names: Sequence[str]) -> str:
        return run_facts.usage(self.agent, names)

    def extremes(self, request: Request, viewed: Agent, sentence: str) -> str:
        names, said = run_facts.observed_names(self.agent), without(sentence, "frame").split()
        embed = request.catalogue.embed
        named = [key for key, name in names.items() if unlike(said, name, embed, RELATED) != said]
        return run_facts.extremes(viewed, named or list(names), run_facts.habits_of(self.agent))

    def extreme_episode(self, request: Request, *, is_best: bool) -> Outcome:
        return _extreme_episode(request, self.agent, is_best=is_best)

    def policy(self) -> str:
        return run_facts.policy(self.agent)

    def advice(self) -> str:
        return retuning.advice(self.agent) if is_rule(self.agent.actor) else ""

    def threshold(self, request: Request, sentence: str, actions: tuple[str, ...]) -> str:
        return retuning.other_threshold(request, self.agent, sentence, actions)

    def tipping_point(self, request: Request) -> Outcome:
        last, clause = request.person.focus.supposition, normalised(request.text)
        if last and last.agent == self.agent.name and not self.allows(request, clause):
            clause = without(last.clause, "amount")
        if self.allows(request, clause):
            return run_changes.what_if(request, self.agent, clause)
        return tell(request, self.agent, Message(self.policy()))

    def inputs(self) -> Message:
        tour, series = self.agent.tour, run_facts.observed_names(self.agent).values()
        seen = say("observes", names=listed(series)) if series else ""
        if not tour.inputs:
            return Message(paragraph(seen, say("inputs_unknown")))
        ranking = paragraph(seen, input_wording.reliance(tour.inputs), *tour.caveats.left_out)
        rules = self.policy() if run_facts.exact_rules(self.agent) else ""
        return Message(paragraphs(ranking, rules or input_wording.rules(tour.tree)))

    def rewards(self, request: Request) -> str:
        parameters = run_changes.parameters_of(self.agent)
        with self.agent.run_world.simulator.lock:
            nouns = {name: normalised(parameters.noun(name)) for name in parameters.found()}
        priced = [it for it, noun in nouns.items() if find("costs", noun) or find("pays", noun)]
        return paragraph(
            run_changes.told_values(parameters, priced), run_facts.rewards(self.agent)
        )

    def parameters(self, request: Request, sentence: str) -> str:
        parameters = run_changes.parameters_of(self.agent)
        with self.agent.run_world.simulator.lock:
            found = parameters.found()
        if named := parameters_named(parameters, normalised(request.text)):
            return run_changes.told_values(parameters, named)
        return (
            paragraph(say("parameters_are"), run_changes.told_values(parameters, found))
            if found
            else ""
        )

    def in_short(self, answer: Answer) -> str:
        return run_facts.in_short(self.agent, answer)

    def figures_in(self, answer: Answer) -> Iterator[Figure]:
        return run_facts.figures(self.agent, answer)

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
        faults = [say("has_a_fault")] if agent.tour.diagnoses else []
        text = paragraph(*overall(agent.run_world, measured), *faults) or agent.tour.text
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
        parameters = run_changes.parameters_of(self.agent)
        with self.agent.run_world.simulator.lock:
            values = run_changes.told_values(parameters, parameters.found())
        description = self.agent.world.description
        return Message(paragraph(description, self.actions().text, values, say("rules_are_code")))

    def against_random(self) -> Message:
        return baselines.against_random(self.agent, _measured(self.agent))

    def always(self, actions: tuple[str, ...]) -> Message:
        if len(actions) != 1:
            return self.against_random()
        return baselines.always(self.agent, _measured(self.agent), actions[0])


def _show(request: Request, agent: Agent) -> Outcome:
    """Tell how an agent fares, and offer a question on each notable moment of an episode."""
    is_of_one = find("episode", normalised(request.text))
    agent = in_episode(agent, request.text, request.person.focus.viewpoint_on(agent.name).start)
    tour, world = agent.tour, agent.run_world
    # The figures of an episode's own overview are averages over the seeds from there upwards.
    told = wording.tour(world, replace(tour, measured=None)) if is_of_one else tour.text
    lead = about(agent, "").strip() if is_of_one and last_told(request) else world.description
    text = paragraphs(paragraph(lead, told), *(it.text for it in tour.moments))
    buttons = [
        _why_not(agent, moment.step, wording.way(world, parse_plan(world, moment.plan).actions))
        for moment in tour.moments
    ]
    failures = _failures(tour.measured.agent) if tour.measured else ()
    others = [seed for seed in failures if seed != world.options.seed][:1]
    buttons += (Button(say("button_episode", agent=agent.title, seed=e), "show") for e in others)
    viewpoint = Viewpoint(agent.name, agent.start)
    person = with_agent(request.person, agent.name).with_focus(inquiry=None, viewpoint=viewpoint)
    person = opened(person, agent.name, Told.OVERVIEW)
    message = Message(text.strip(), tuple(buttons), request.pictures.of_runs(agent, tour))
    return interrupt(replace(request, person=person), message)


def _failures(measured: Measurement) -> tuple[int, ...]:
    """Where nothing says what success is, the worst episode stands in."""
    if measured.success is None and measured.worst:
        return (measured.worst[1],)
    return measured.failures


def _why_not(agent: Agent, step: int, way: str) -> Button:
    phrase = "of_episode" if agent.start else "at_step"
    where = say(phrase, step=step, seed=agent.run_world.options.seed)
    return Button(capitalised(say("button_why_not_at", where=where, way=way)), "why")


def _measured(agent: Agent) -> Measurement | None:
    return agent.tour.measured.agent if agent.tour.measured else None


def _extreme_episode(request: Request, agent: Agent, *, is_best: bool) -> Outcome:
    """Name the best or the worst episode, tell how it ends, and put it in focus."""
    measured = _measured(agent)
    if not (measured and measured.worst and measured.best):
        return tell(request, agent, Message(say("cannot_tell")))
    (value, seed), end = (measured.best, "best") if is_best else (measured.worst, "worst")
    phrase = "episodes_alike" if measured.worst[0] == measured.best[0] else f"{end}_episode"
    viewed = agent.started_at(f"seed={seed}")
    text = say(phrase, runs=measured.episodes, seed=seed, value=amount(value))
    image = request.pictures.of_runs(viewed, viewed.tour)
    message = Message(
        paragraph(text, run_facts.route(viewed)), (_episode_button(agent, seed),), image
    )
    person = request.person.with_focus(viewpoint=Viewpoint(agent.name, viewed.start))
    return tell(replace(request, person=person), agent, message)


def _episode_button(agent: Agent, seed: int) -> Button:
    return Button(say("button_episode", agent=agent.title, seed=seed), "show")
