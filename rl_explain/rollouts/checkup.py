"""Whether the user's own agent is fine, and the clues if it is not and no fault was proven."""

from collections.abc import Iterator, Sequence
from itertools import islice

from howcome.rl_explain.actors.pretrained.agent import PretrainedActor
from howcome.rl_explain.answer import Answer, Checkup, Diagnosis
from howcome.rl_explain.phrases import amount, paragraph, say
from howcome.rl_explain.render.diagnoses import filled
from howcome.rl_explain.rollouts.clues import telling_clues, weak_clues
from howcome.rl_explain.rollouts.experiments import Experiments, mean_return
from howcome.rl_explain.rollouts.standing import CONFIRMING_SEEDS, does_poorly

_MOST_CLUES = 3


def check_up(experiments: Experiments, diagnoses: Sequence[Diagnosis]) -> Checkup | None:
    """Compare the agent with blind ones. There is no checkup unless all the checks were run."""
    is_own = isinstance(experiments.evaluator.question.actor, PretrainedActor)
    if not is_own or experiments.is_brief or experiments.runner.stopped:
        return None
    is_poor = does_poorly(experiments)
    clues = tuple(islice(_clues(experiments, diagnoses, is_poor=is_poor), _MOST_CLUES))
    best = experiments.best_constant
    constant = experiments.constant(best, experiments.seeds(CONFIRMING_SEEDS)) if best else []
    return Checkup(
        is_poor,
        experiments.random.returns.mean,
        mean_return(constant) if constant else None,
        clues,
    )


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
    )
    if checkup.clues:
        return paragraph(*checkup.clues, say("checkup.clues"), figures)
    if not checkup.is_poor:
        return paragraph(say("checkup.sound"), figures)
    if own.success is None:
        return paragraph(say("checkup.unknown"), figures)
    return paragraph(say("checkup.fails", share=f"{1 - own.success:.0%}"), figures)
