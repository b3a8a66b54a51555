"""Whether the user's own agent is fine, and the clues if it is not and no fault was proven."""

from collections.abc import Sequence
from itertools import islice

from howcome.rl_explain.actors.pretrained.agent import PretrainedActor
from howcome.rl_explain.answer import Answer, Checkup, Diagnosis
from howcome.rl_explain.phrases import amount, paragraph, say
from howcome.rl_explain.rollouts.clues import find_clues
from howcome.rl_explain.rollouts.experiments import Experiments, mean_return
from howcome.rl_explain.rollouts.standing import CONFIRMING_SEEDS, does_poorly

_MOST_CLUES = 3


def check_up(experiments: Experiments, diagnoses: Sequence[Diagnosis]) -> Checkup | None:
    """Compare the agent with blind ones. There is no checkup unless all the checks were run."""
    is_own = isinstance(experiments.evaluator.question.actor, PretrainedActor)
    if not is_own or experiments.is_brief or experiments.runner.stopped:
        return None
    is_poor = does_poorly(experiments)
    if is_poor and all(found.is_symptom for found in diagnoses):
        is_mended = any(found.is_an_amount for found in diagnoses)
        for clue in islice(find_clues(experiments, weak_too=not is_mended), _MOST_CLUES):
            experiments.note(*clue)
    best = experiments.best_constant
    constant = experiments.constant(best, experiments.seeds(CONFIRMING_SEEDS)) if best else []
    return Checkup(
        is_poor,
        experiments.random.returns.mean,
        mean_return(constant) if constant else None,
        tuple(experiments.clues),
    )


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
