"""Another action against the agent's, as far as values tell without a search."""

import math
import shlex

from howcome.rl_explain.model.dynamics import step
from howcome.rl_explain.observer import paths
from howcome.rl_explain.observer.parsing import write_state
from howcome.rl_explain.observer.survey import Decision, Survey
from howcome.rl_explain.phrases import apart, paragraph, say


def contrast(survey: Survey, decision: Decision, number: int | None, name: str) -> str:
    """At the agent's step of this number, or else in a state off its way."""
    world, model = survey.world, survey.world.model
    tried = step(model, decision.state, model.named[name])
    words = {"action": tried.action.phrase, "agent": world.agent_noun}
    if name in decision.options:
        value, own = apart(decision.options[name], decision.value)
        is_tie = math.isclose(decision.options[name], decision.value, rel_tol=1e-8)
        worth = say("player.as_good" if is_tie else "player.worth", value=value, own=own, **words)
    else:
        worth = say("player.impossible", **words)
    if number is None:
        flags = ["--state", write_state(world, decision.state), "--expect", name]
    else:
        before = (step.action for step in survey.steps[: number - 1])
        moved = ["--state", write_state(world, model.start)] if world.usual_start else []
        flags = [*moved, "--expect", " ".join([*before, name])]
    is_certain = len(tried.transitions) == 1
    mishap = paths.failure(tried) if is_certain else paths.risk(tried)
    trouble = f"{mishap}." if mishap else paths.obstacle([tried])
    return paragraph(worth, trouble, say("player.more", flags=shlex.join(flags)))
