"""The conversation about a world that is run: its episodes and "what if?"."""

from dataclasses import replace

from howcome.phrases.english import capitalised
from howcome.rl_explain import InputError
from howcome.rl_explain.answer import Measurement
from howcome.rl_explain.observer.parsing import parse_plan
from howcome.rl_explain.rollouts import wording
from howcome.rl_explain.transforms.parameter import Parameters
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import aside, interrupt
from howcome.service.skills.why.parameters import read_variation
from howcome.service.skills.why.reading.episodes import in_episode
from howcome.service.skills.why.rule_lessons import with_agent
from howcome.service.skills.why.waiting import about, answer_or_wait, led_by
from howcome.service.state.inquiry import Query, Supposition, Viewpoint

_MOST_BUTTONS = 4


def show(request: Request, agent: Agent) -> Outcome:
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
    message = Message(text.strip(), tuple(buttons), request.pictures.of_runs(world, tour))
    return interrupt(replace(request, person=person), message)


def _failures(measured: Measurement) -> tuple[int, ...]:
    """Where nothing says what success is, the worst episode stands in."""
    if measured.success is None and measured.worst:
        return (measured.worst[1],)
    return measured.failures


def what_if(request: Request, agent: Agent, clause: str) -> Outcome:
    """Measure the agent with one of its environment's numbers changed, or offer the nearest."""
    world = agent.run_world
    with world.simulator.lock:
        parameters = Parameters(world)
        called = " ".join([*agent.names, world.agent_noun])
        names, values = read_variation(parameters, clause, called, request.catalogue.embed)
        variation = f"{''.join(names)}={','.join(f'{value:g}' for value in values)}"
        try:
            if values:
                options = replace(world.options, vary=[variation])
                Parameters(replace(world, options=options)).asked()
        except InputError:
            return aside(request, about(agent, say("what_if_refused")))
        nearest = [(change, name) for name in names for change in ("halved", "doubled")]
        nearest += [("halved", other) for other in parameters.found() if other not in names]
    if values:
        person = request.person.with_focus(supposition=Supposition(agent.name, clause))
        query = Query(agent.name, (), start=f"vary={variation}")
        return led_by(about(agent, ""), answer_or_wait(replace(request, person=person), query))
    beliefs = [say(change, noun=parameters.noun(name)) for change, name in nearest[:_MOST_BUTTONS]]
    buttons = tuple(Button(say("button_what_if", belief=belief), "what_if") for belief in beliefs)
    text = say("what_if_unknown" if buttons else "what_if_nothing")
    text = say("what_if_of_what") if names[1:] else text
    return interrupt(request, Message(about(agent, text), buttons))


def _why_not(agent: Agent, step: int, way: str) -> Button:
    phrase = "of_episode" if agent.start else "at_step"
    where = say(phrase, step=step, seed=agent.run_world.options.seed)
    return Button(capitalised(say("button_why_not_at", where=where, way=way)), "why")
