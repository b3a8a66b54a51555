"""Which explanation this person needs, by the partner model, and which question would tell."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from math import prod

from howcome.explainer.partner.model import GROUNDED_ABOVE
from howcome.rl_explain.answer import Belief, Explanation
from howcome.rl_explain.observer.rulebook import Rulebook
from howcome.rl_explain.transforms.transform import Standing

# Levels of understanding of a rule.
ADMITTED_UNKNOWN = 0.05
UNHEARD_OF = 0.5
TOLD = 0.6
KNOWN = 0.9

# How much less likely an explanation is than the one before it in the search's answer, and one
# about the task than one about a rule; and so on for numbers and invented rules.
_NEXT_IN_ORDER = 0.7
_NEXT_STANDING = 0.25

SURE_ENOUGH = 0.7
MAX_QUESTIONS = 3

Levels = Mapping[str, float]


@dataclass(frozen=True)
class Candidate:
    """An explanation with its place in the search's answer, and its chance of being the one."""

    index: int
    explanation: Explanation
    chance: float
    known: bool
    """The person has shown that they know one of its rules."""


def rules_topic(agent: str) -> str:
    """The topic under which the partner model holds the rules of an agent's world."""
    return f"world:{agent}"


def subjects(explanation: Explanation) -> tuple[str, ...]:
    return tuple(dict.fromkeys(belief.subject for belief in explanation.transforms))


def rank(
    explanations: Sequence[Explanation], book: Rulebook, levels: Levels, told: Collection[int]
) -> list[Candidate]:
    """The explanations not yet told, likeliest first. Those about a known rule come last."""
    left = {index: each for index, each in enumerate(explanations) if index not in told}
    weights = {
        index: _NEXT_IN_ORDER**index
        * prod(_prior(book, name) * _odds_missed(levels, name) for name in subjects(each))
        for index, each in left.items()
    }
    total = sum(weights.values())
    candidates = [
        Candidate(index, each, weights[index] / total, _knows_any(levels, subjects(each)))
        for index, each in left.items()
    ]
    return sorted(candidates, key=lambda each: (each.known, -each.chance))


def best_question(
    candidates: Sequence[Candidate], levels: Levels, asked: Collection[str]
) -> Belief | None:
    """The rule that splits the candidates most evenly; None if one stands out already."""
    open_ones = [each for each in candidates if not each.known]
    total = sum(each.chance for each in open_ones)
    if len(asked) >= MAX_QUESTIONS or not open_ones or open_ones[0].chance >= SURE_ENOUGH * total:
        return None
    beliefs = {
        belief.subject: belief
        for each in open_ones
        for belief in each.explanation.transforms
        if belief.subject not in asked and levels.get(belief.subject, 1) > ADMITTED_UNKNOWN
    }

    def imbalance(belief: Belief) -> float:
        with_it = sum(
            each.chance for each in open_ones if belief.subject in subjects(each.explanation)
        )
        return round(abs(with_it / total - 0.5), 6)

    best = min(beliefs.values(), key=imbalance, default=None)
    return best if best and imbalance(best) < 0.5 else None


def _prior(book: Rulebook, subject: str) -> float:
    transform = book.by_subject.get(subject)
    return _NEXT_STANDING ** int(transform.standing if transform else Standing.INVENTED)


def _odds_missed(levels: Levels, subject: str) -> float:
    level = min(max(levels.get(subject, UNHEARD_OF), ADMITTED_UNKNOWN), 1 - ADMITTED_UNKNOWN)
    return (1 - level) / level


def _knows_any(levels: Levels, names: Sequence[str]) -> bool:
    return any(levels.get(name, 0) > GROUNDED_ABOVE for name in names)
