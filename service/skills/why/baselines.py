"""How an agent compares with those that look at nothing: random actions, or always the same."""

from howcome.rl_explain import InputError
from howcome.rl_explain.answer import Measurement
from howcome.rl_explain.budget import Budget, StoppedError
from howcome.rl_explain.phrases import amount, paragraph, span
from howcome.rl_explain.rollouts.baseline import constant_runs, random_runs
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Message
from howcome.service.phrases import say

SECONDS = 10


def against_random(agent: Agent, own: Measurement | None) -> Message:
    """Set what the agent earns beside what random actions do."""
    if own is None or own.interval is None:
        return Message(say("random_not_run"))
    world = agent.run_world
    try:
        with world.simulator.lock:
            returns = random_runs(world, world.options.seed, Budget(SECONDS)).returns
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
    checkup = agent.tour.checkup
    constant = (
        say("best_constant", action=checkup.constant_action, value=amount(checkup.constant))
        if checkup and checkup.constant is not None
        else ""
    )
    return Message(paragraph(say(f"random_{side}"), figures, constant))


def always(agent: Agent, own: Measurement | None, action: str) -> Message:
    """Take one action at every step, in as many episodes as the agent's own figure rests on."""
    world = agent.run_world
    if own is None:
        return Message(say("cannot_tell"))
    seeds = range(world.options.seed, world.options.seed + own.episodes)
    try:
        with world.simulator.lock:
            measured = constant_runs(world, action, seeds, Budget(SECONDS)).measurement()
    except (StoppedError, InputError):
        return Message(say("cannot_tell"))
    text = say(
        "always",
        action=world.actions.phrase(action),
        value=amount(measured.return_),
        runs=measured.episodes,
        span=span(measured.interval or (measured.return_, measured.return_)),
        own=amount(own.return_),
    )
    return Message(text)
