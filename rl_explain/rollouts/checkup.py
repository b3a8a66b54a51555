"""Whether the user's own agent is fine, and the clues if it is not and no fault was proven."""

from collections.abc import Iterator, Sequence
from itertools import islice

from howcome.rl_explain.actors.pretrained.agent import PretrainedActor
from howcome.rl_explain.answer import Answer, Checkup, Diagnosis
from howcome.rl_explain.phrases import amount, listed, paragraph, say
from howcome.rl_explain.render.diagnoses import filled
from howcome.rl_explain.rollouts.branch import Rollout
from howcome.rl_explain.rollouts.clues import telling_clues, weak_clues
from howcome.rl_explain.rollouts.experiments import Experiments, gain, mean_return
from howcome.rl_explain.rollouts.outliers import outliers
from howcome.rl_explain.rollouts.standing import LEVEL, does_poorly, returns_of
from howcome.rl_explain.worlds.gym.actions import Choices

_MOST_CLUES = 3
_FEW_ACTIONS = 5


def check_up(experiments: Experiments, diagnoses: Sequence[Diagnosis]) -> Checkup | None:
    """Compare the agent with blind ones. There is no checkup unless all the checks were run."""
    is_own = isinstance(experiments.evaluator.question.actor, PretrainedActor)
    if not is_own or experiments.is_brief or experiments.runner.stopped:
        return None
    is_poor = does_poorly(experiments)
    clues = tuple(islice(_clues(experiments, diagnoses, is_poor=is_poor), _MOST_CLUES))
    best = experiments.best_constant
    constant = _constant_runs(experiments)
    return Checkup(
        is_poor,
        experiments.random.returns.mean,
        mean_return(constant) if constant else None,
        clues,
        constant_action=experiments.world.actions.phrase(best) if best and constant else None,
        unused_actions=_unused_actions(experiments),
    )


def _unused_actions(experiments: Experiments) -> tuple[str, ...]:
    """Word the actions that the agent never takes. Among many, that is no news."""
    actions = experiments.world.actions
    if not isinstance(actions, Choices) or len(actions.phrases) > _FEW_ACTIONS:
        return ()
    taken = {name for run in experiments.recorded for name in run.track.actions}
    return tuple(actions.phrase(name) for name in actions.phrases if taken and name not in taken)


def _constant_runs(experiments: Experiments) -> list[Rollout]:
    """Run the constant action on the seeds of the agent's own figure."""
    best, count = experiments.best_constant, len(experiments.evaluator.episodes)
    return experiments.constant(best, experiments.seeds(count)) if best else []


def _behind_a_constant(experiments: Experiments) -> Iterator[str]:
    best, runs = experiments.best_constant, _constant_runs(experiments)
    if best and runs and gain(experiments.own([run.seed for run in runs]), runs, LEVEL)[0] > 0:
        action = experiments.world.actions.phrase(best)
        yield filled("clue.constant", returns_of(experiments, runs) | {"action": action})


def _clues(
    experiments: Experiments, diagnoses: Sequence[Diagnosis], *, is_poor: bool
) -> Iterator[str]:
    """List the clues, the most telling first. None are sought where the cause is known."""
    yield from experiments.clues
    is_open = (
        all(found.is_symptom for found in diagnoses) and not experiments.world.simulator.leaks
    )
    if is_open and (is_poor or experiments.improvement):
        yield from (filled(f"clue.{name}", facts) for name, facts in telling_clues(experiments))
    yield from filter(None, [experiments.improvement])
    if is_open and not diagnoses:
        yield from _behind_a_constant(experiments) if is_poor else outliers(experiments)
    if is_open and is_poor and not any(found.is_an_amount for found in diagnoses):
        yield from (filled(f"clue.{name}", facts) for name, facts in weak_clues(experiments))


def checkup_text(answer: Answer) -> str:
    """Say how the agent stands, unless a diagnosis has said so, and then give the clues."""
    checkup = answer.checkup
    if checkup is None or answer.measured is None:
        return ""
    if answer.diagnoses:
        return paragraph(*checkup.clues)
    own = answer.measured.agent
    figures = say(
        "checkup.figures" if checkup.constant is None else "checkup.figures_constant",
        own=amount(own.return_),
        random=amount(checkup.random),
        constant=amount(checkup.constant or 0),
        action=checkup.constant_action,
    )
    if checkup.unused_actions:
        unused = say("checkup.unused", actions=listed(checkup.unused_actions, "or"))
        figures = paragraph(figures, unused)
    if checkup.clues:
        return paragraph(*checkup.clues, say("checkup.clues"), figures)
    if not checkup.is_poor:
        return paragraph(say("checkup.sound", episodes=f"{own.episodes:,}"), figures)
    if own.success is None:
        return paragraph(say("checkup.unknown"), figures)
    return paragraph(say("checkup.fails", share=f"{1 - own.success:.0%}"), figures)
