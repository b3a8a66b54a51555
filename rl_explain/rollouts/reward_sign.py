"""A cost that the reward adds where it should subtract it."""

import re
from collections.abc import Iterator

from howcome.rl_explain.answer import Diagnosis, DiagnosisKind, Evident
from howcome.rl_explain.rollouts.evaluator import RolloutEvaluator

_COST = re.compile(r"(?<![a-z])(costs?|penalty|penalties|fees?|fines?|expenses?)(?![a-z])")
_NO_COST = re.compile(r"sav|avoid|refund|reduc|rebate|earn|income|revenue|collect|receiv|recover")


def reward_sign(evaluator: RolloutEvaluator) -> Iterator[Diagnosis]:
    """Name each term that is called a cost and never lowers the reward, but does raise it."""
    world, measured = evaluator.world, evaluator.overall.measurement()
    # Unless the terms add up to the return, their signs are a guess.
    if measured.rest:
        return
    for term in world.terms:
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", term.name).lower()
        amounts = [term.amount(info) for info in world.simulator.probe.infos]
        paid = measured.terms[term.name]
        if _COST.search(words) and not _NO_COST.search(words) and min(amounts) >= 0 and paid > 0:
            evidence: dict[str, Evident] = {
                "term": term.name,
                "paid": paid,
                "own": measured.return_,
                "mended": measured.return_ - 2 * paid,
            }
            yield Diagnosis(DiagnosisKind.REWARD_SIGN, "run", evidence)
