"""Questions on the numbers of an environment: what they are, and what if they were others."""

from collections.abc import Sequence
from dataclasses import replace

from howcome.phrases.english import capitalised
from howcome.rl_explain import InputError
from howcome.rl_explain.phrases import number, paragraph
from howcome.rl_explain.transforms.parameter import Parameters
from howcome.rl_explain.worlds.gym.world import RolloutWorld
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import aside
from howcome.service.skills.why import retuning, run_facts
from howcome.service.skills.why.exchanges import opened
from howcome.service.skills.why.parameters import (
    nearest_parameters,
    parameters_named,
    read_variation,
)
from howcome.service.skills.why.reading.amounts import is_only_an_amount, values_in
from howcome.service.skills.why.reading.english import normalised, stems, unlike
from howcome.service.skills.why.reading.lexicon import SIMILAR
from howcome.service.skills.why.reading.matcher import find, split, without
from howcome.service.skills.why.telling import tell
from howcome.service.skills.why.timeline import actions_named
from howcome.service.skills.why.waiting import about, answer_or_wait, led_by
from howcome.service.state.inquiry import (
    Query,
    Supposition,
    Told,
)

_MOST_BUTTONS = 4


def parameters_of(agent: Agent) -> Parameters:
    with agent.run_world.simulator.lock:
        return Parameters(agent.run_world)


def variation(request: Request, agent: Agent, clause: str) -> tuple[list[str], list[float]]:
    parameters, world = parameters_of(agent), agent.run_world
    called = " ".join([*agent.names, world.agent_noun])
    deeds = map(world.actions.phrase, world.actions.alternatives())
    others = " ".join([*run_facts.observed_names(agent).values(), *deeds])
    with world.simulator.lock:
        return read_variation(parameters, clause, called, request.catalogue.embed, others)


def what_if(request: Request, agent: Agent, clause: str) -> Outcome:
    """Measure the agent with one of its environment's numbers changed, or offer the nearest."""
    world, parameters = agent.run_world, parameters_of(agent)
    names, values = variation(request, agent, clause)
    if not values and _moves_a_threshold(agent, clause):
        told = retuning.other_threshold(request, agent, clause, actions_named(request, agent))
        return tell(request, agent, Message(told or say("cannot_tell")), Told.COMPARISON)
    if not values and (each := _each_change(request, agent, clause)):
        return tell(request, agent, Message(say("one_at_a_time"), each), Told.OFFER)
    if not values:
        return _offer_changes(request, agent, clause, names)
    with world.simulator.lock:
        possible = [f"{value:g}" for value in values if _can_be(world, names[0], value)]
    start = f"vary={names[0]}={','.join(possible)}" if possible else ""
    plain = normalised(f"{parameters.noun(names[0])} were {values[0]:g}")
    person = request.person.with_focus(supposition=Supposition(agent.name, plain, start=start))
    request = replace(request, person=opened(person, agent.name, Told.WHAT_IF, request.text))
    if not possible:
        text = paragraph(told_values(parameters, names), say("what_if_refused"))
        return aside(request, about(agent, text))
    return led_by(about(agent, ""), answer_or_wait(request, Query(agent.name, (), start=start)))


def _each_change(request: Request, agent: Agent, clause: str) -> tuple[Button, ...]:
    """Offer each change of a clause that asks for several."""
    noun, parts = parameters_of(agent).noun, split("separator", clause)
    changes = [variation(request, agent, part) for part in parts] if parts[1:] else []
    beliefs = [
        say("set_to", noun=noun(it[0]), value=values[0]) for it, values in changes if values
    ]
    buttons = tuple(Button(say("button_what_if", belief=it), "what_if") for it in beliefs)
    return buttons if buttons[1:] else ()


def _moves_a_threshold(agent: Agent, clause: str) -> bool:
    """Tell whether a what-if gives the old value of one of the agent's thresholds, and a new."""
    replaced = find("replaced_value", clause)
    old = find("number", replaced.after) if replaced else None
    rules = run_facts.exact_rules(agent) if old else None
    cuts = rules.cuts if rules else ()
    return any(
        old and abs(old.numbers[0] - it.threshold) < 0.1 * (it.high - it.low) for it in cuts
    )


def _without_names(agent: Agent, clause: str) -> str:
    names = stems(" ".join([*agent.names, agent.world.agent_noun]))
    return " ".join(word for word in clause.split() if not stems(word) & names)


def _offer_changes(request: Request, agent: Agent, clause: str, names: list[str]) -> Outcome:
    """Offer the parameters that are nearest to a clause, with its amount if it has one."""
    parameters, embed = parameters_of(agent), request.catalogue.embed
    with agent.run_world.simulator.lock:
        nearest = nearest_parameters(parameters, _without_names(agent, clause), embed)
    beliefs = []
    for name in list(dict.fromkeys([*names, *nearest]))[:_MOST_BUTTONS]:
        noun, values = parameters.noun(name), values_in(clause, parameters.real[name])
        if len(values) == 1 and values[0] != parameters.real[name]:
            beliefs.append(say("set_to", noun=noun, value=values[0]))
        else:
            beliefs += [say(change, noun=noun) for change in ("halved", "doubled")]
    titles = [say("button_what_if", belief=belief) for belief in beliefs[:_MOST_BUTTONS]]
    text = say("what_if_unknown" if titles else "what_if_nothing")
    text = say("what_if_of_what") if names[1:] or is_only_an_amount(clause) else text
    request = replace(request, person=request.person.with_focus(supposition=None))
    buttons = tuple(Button(title, "what_if") for title in titles)
    return tell(request, agent, Message(text, buttons), Told.OFFER)


def _can_be(world: RolloutWorld, parameter: str, value: float) -> bool:
    options = replace(world.options, vary=[f"{parameter}={value:g}"])
    try:
        Parameters(replace(world, options=options)).asked()
    except InputError:
        return False
    return True


def values_named(request: Request, agent: Agent, sentence: str) -> str:
    """Tell the parameters that account for every word of a question."""
    if find("amount", sentence) or find("negation", sentence):
        return ""
    parameters, embed = parameters_of(agent), request.catalogue.embed
    sentence = normalised(request.text)  # A parameter may be called as the agent is.
    names = parameters_named(parameters, sentence)
    own = " ".join([*names, *map(parameters.noun, names), *agent.names])
    left = without(sentence, "supposition", "costs").split()
    is_asked = find("asking_value", sentence) and not unlike(left, own, embed, SIMILAR)
    return told_values(parameters, names) if is_asked else ""


def told_values(parameters: Parameters, names: Sequence[str]) -> str:
    told = (
        say("parameter_is", noun=parameters.noun(name), value=number(parameters.real[name]))
        for name in names
    )
    return " ".join(map(capitalised, told))
