"""A question that the rules cannot place, as a language model reads it and the world allows."""

from dataclasses import replace

from howcome.service.catalogue.agents import Agent
from howcome.service.catalogue.catalogue import Catalogue
from howcome.service.skills.why.reading.grounding import ground
from howcome.service.skills.why.reading.results import Unclear, Understood
from howcome.service.state.inquiry import Detail, PartialQuery


def read_with_model(
    catalogue: Catalogue, agent: Agent, partial: PartialQuery
) -> Understood | Unclear:
    """The model only names actions and a step, as the person would when asked back."""
    model, embed = catalogue.model, catalogue.embed
    grounded = ground(agent, partial, embed)
    is_asked_back = partial.missing not in (None, Detail.AGENT)
    if model is None or is_asked_back or not isinstance(grounded, Unclear):
        return grounded
    agent = agent.started_at(grounded.start)
    actions = {name: action.phrase for name, action in agent.world.model.named.items()}
    if not (read := model.why_reader.read(partial.text, actions, agent.actions)):
        return grounded
    step = grounded.steps[0] if grounded.detail is Detail.EXPECTATION else read.step
    is_in_run = 1 <= step <= len(agent.actions) and step in (grounded.steps or [step])
    own = agent.actions[step - 1 : step - 1 + len(read.expected)]
    if not is_in_run or tuple(read.expected) == own:
        return grounded
    completed = replace(partial, step=step, expected=tuple(read.expected), start=grounded.start)
    again = ground(agent, completed, embed)
    return again if isinstance(again, Understood) else grounded
