"""The conversation about a world that is run: its episodes, "why not?" and "what if?"."""

from dataclasses import replace

from howcome.phrases.english import capitalised
from howcome.rl_explain import InputError
from howcome.rl_explain.answer import Measurement
from howcome.rl_explain.observer.parsing import parse_plan
from howcome.rl_explain.render import episodes
from howcome.rl_explain.transforms.parameter import Parameters
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import aside, interrupt
from howcome.service.skills.why.reading.episodes import in_episode, read_question, read_variation
from howcome.service.skills.why.waiting import answer_or_wait, inquire
from howcome.service.state.inquiry import Detail, PartialQuery, Query

_MOST_BUTTONS = 4


def show(request: Request, agent: Agent) -> Outcome:
    agent, _ = in_episode(agent, request.text)
    tour, world = agent.tour, agent.run_world
    text = "\n\n".join([f"{world.description} {tour.text}", *(each.text for each in tour.moments)])
    buttons = [
        _why_not(agent, each.step, episodes.way(world, parse_plan(world, each.plan).actions))
        for each in tour.moments
    ]
    failures = _failures(tour.measured.agent) if tour.measured else ()
    others = [seed for seed in failures if seed != world.options.seed][:1]
    buttons += (Button(say("button_episode", agent=agent.title, seed=e), "show") for e in others)
    person = request.person.with_focus(agent=agent.name, inquiry=None)
    message = Message(text.strip(), tuple(buttons), request.pictures.of_runs(world, tour))
    return interrupt(replace(request, person=person), message)


def _failures(measured: Measurement) -> tuple[int, ...]:
    """Where nothing says what success is, the worst episode stands in."""
    if measured.success is None and measured.worst:
        return (measured.worst[1],)
    return measured.failures


def pursue(request: Request, agent: Agent, partial: PartialQuery) -> Outcome:
    """With a `step`, the text is the answer to the bot's question about it."""
    agent = agent.started_at(partial.start)
    asked = read_question(agent, partial.text, request.catalogue.embed, partial.step)
    agent, step, world = asked.agent, asked.step, asked.agent.run_world
    if not 1 <= step <= len(agent.actions):
        return aside(
            request, say("no_such_step", agent=world.agent_noun, steps=len(agent.actions))
        )
    if asked.plan:
        query = Query(agent.name, agent.actions[: step - 1] + asked.plan, step, agent.start)
        gloss = say(
            "read_as", way=episodes.way(world, asked.plan), where=say("at_step", step=step)
        )
        return inquire(request, query, gloss)
    taken = agent.actions[step - 1]
    others = [e for e in world.actions.alternatives() if not world.actions.are_alike(e, taken)]
    text = say(
        "which_action", step=step, agent=world.agent_noun, action=world.actions.phrase(taken)
    )
    question = Message(text, tuple(_why_not(agent, step, world.actions.phrase(e)) for e in others))
    draft = PartialQuery(
        "", agent.name, step, missing=Detail.EXPECTATION, question=question, start=agent.start
    )
    return Outcome(request.person.with_focus(draft=draft, agent=agent.name), (question,))


def with_detail(request: Request, agent: Agent, partial: PartialQuery) -> PartialQuery | None:
    """None if the message names no action."""
    agent, embed = agent.started_at(partial.start), request.catalogue.embed
    names_one = read_question(agent, request.text, embed, partial.step).plan
    return replace(partial, text=request.text) if names_one else None


def what_if(request: Request, agent: Agent) -> Outcome:
    world = agent.run_world
    with world.simulator.lock:
        parameters = Parameters(world)
        variation, names = read_variation(parameters, request.text), parameters.found()
        try:
            if variation:
                Parameters(
                    replace(world, options=replace(world.options, vary=[variation]))
                ).asked()
        except InputError:
            return aside(request, say("what_if_refused"))
    if variation:
        return answer_or_wait(request, Query(agent.name, (), start=f"vary={variation}"))
    nouns = [parameters.noun(name) for name in names[:_MOST_BUTTONS]]
    titles = (say("button_what_if", belief=say("halved", noun=noun)) for noun in nouns)
    buttons = tuple(Button(title, "what_if") for title in titles)
    person = request.person.with_focus(agent=agent.name)
    message = Message(say("what_if_unknown" if buttons else "what_if_nothing"), buttons)
    return interrupt(replace(request, person=person), message)


def _why_not(agent: Agent, step: int, way: str) -> Button:
    where = say("at_step", step=step)
    if agent.start:
        where = say("of_episode", where=where, seed=agent.run_world.options.seed)
    return Button(capitalised(say("button_why_not_at", where=where, way=way)), "why")
