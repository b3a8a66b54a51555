"""Bayesian knowledge tracing, with the person's traits unknown.

Three traits are inferred on a grid: how much the person knew before, how readily a telling lands,
and how often they say "got it" while lost. Each fact has a probability in each cell of the grid.
So a failed check also lowers the facts that were only claimed, and right answers raise those that
are yet to be told.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from howcome.explainer.partner.evidence import Evidence, Kind, Trace

Cells: TypeAlias = NDArray[np.float64]

# Each trait's values, with their weights in a newcomer.
_PRIOR_KNOWLEDGE = {0.02: 0.42, 0.12: 0.4, 0.55: 0.15, 0.85: 0.03}
_APTITUDE = {0.3: 0.04, 0.5: 0.14, 0.7: 0.23, 1.0: 0.27, 1.5: 0.17, 2.3: 0.11, 4.0: 0.04}
_FALSE_YES = {0.08: 0.15, 0.2: 0.58, 0.5: 0.07, 0.8: 0.13, 0.99: 0.07}

SLIP = 0.08  # a wrong answer from someone who knows
FALSE_ALARM = 0.05  # "lost me" while following, against the same while lost
OVERCLAIM = 0.35  # "I know this" about what is not known, against a false "got it"
MAX_CLAIMS = 2  # that one "I know this" counts as, however many facts it is about
EVADES_ANYWAY = 0.1

# A trace is cut to the shorter length. That bounds a turn's work, and lets the traits change.
MAX_EVIDENCE, KEPT_EVIDENCE = 300, 200

_TRAITS = (_PRIOR_KNOWLEDGE, _APTITUDE, _FALSE_YES)
_knew, _aptitude, _false_yes = (axis.ravel() for axis in np.meshgrid(*map(list, _TRAITS)))
_weights = np.prod(np.meshgrid(*(list(trait.values()) for trait in _TRAITS)), axis=0).ravel()
# Whoever says yes to everything is taken for a slower learner, until answers show otherwise.
_weights *= (_aptitude * (1 + 2 * _knew)) ** -_false_yes
_weights /= _weights.sum()
# Expertise is the share of newcomers who would miss more after one telling.
_missed = (1 - _knew) * 0.5**_aptitude
_expertise = (1 + np.sign(_missed - _missed[:, np.newaxis]) @ _weights) / 2
_reliability = 1 - _false_yes


class Tracer:
    """The posterior after a trace, to which more evidence can be added."""

    def __init__(self, trace: Trace) -> None:
        self._start = trace
        self._posterior = _prior(trace.expertise, trace.reliability)
        self._known: dict[str, Cells] = {}
        self._evidence: list[Evidence] = []
        for evidence in trace.evidence:
            self.add(evidence)

    def __contains__(self, fact: str) -> bool:
        return fact in self._known

    @property
    def expertise(self) -> float:
        return float(self._posterior @ _expertise)

    @property
    def reliability(self) -> float:
        return float(self._posterior @ _reliability)

    @property
    def reliability_variance(self) -> float:
        return float(self._posterior @ _reliability**2) - self.reliability**2

    @property
    def prior_knowledge(self) -> float:
        """The probability of a fact on which there is no evidence."""
        return float(self._posterior @ _knew)

    @property
    def aptitude(self) -> float:
        return float(np.exp(self._posterior @ np.log(_aptitude)))

    def probabilities(self) -> Mapping[str, float]:
        if not self._known:
            return {}
        means = np.array(list(self._known.values())) @ self._posterior
        return dict(zip(self._known, means.tolist(), strict=True))

    def add(self, evidence: Evidence) -> None:
        self._evidence.append(evidence)
        kind, facts, value = evidence
        match kind:
            case Kind.TOLD:
                for fact in facts:
                    missed = (1 - self._known.get(fact, _knew)) * (1 - value) ** _aptitude
                    self._known[fact] = 1 - missed
            case Kind.FOLLOWED:
                speaks_up = value * _reliability
                self._observe(facts, 1 - FALSE_ALARM * speaks_up, 1 - speaks_up)
            case Kind.LOST:
                self._observe(facts, (1 - value * (1 - FALSE_ALARM)) * _reliability, _reliability)
            case Kind.DOUBTED:
                self._observe(facts, 1 - value, 1)
            case Kind.RIGHT:
                self._observe(facts, 1 - SLIP * (1 - value), value)
            case Kind.WRONG:
                self._observe(facts, SLIP, 1)
            case Kind.KNOWN:
                credible = 1 - OVERCLAIM * _false_yes
                claims = min(len(facts), MAX_CLAIMS)
                self._weigh((_knew + (1 - _knew) * (1 - credible)) ** claims)
                for fact in facts:
                    self._known[fact] = np.maximum(self._known.get(fact, _knew), credible)
            case Kind.EVADED:
                self._weigh(EVADES_ANYWAY + (1 - EVADES_ANYWAY) * _false_yes)
            case Kind.ESTIMATED:
                self._known.update(dict.fromkeys(facts, np.full_like(_knew, value)))
            case Kind.FORGOTTEN:
                for fact in facts:
                    self._known.pop(fact, None)

    def without_wrong_answers(self, fact: str) -> "Tracer":
        """The posterior as if the latest question on a fact had not been failed."""
        evidence = list(self._evidence)
        wrong = [at for at, piece in enumerate(evidence) if piece[:2] == (Kind.WRONG, (fact,))]
        kept = tuple(piece for at, piece in enumerate(evidence) if at not in wrong[-1:])
        return Tracer(Trace(self._start.expertise, self._start.reliability, kept))

    def shortened(self) -> "Tracer":
        """Past the limit, the oldest evidence gives way to what it has shown."""
        if len(self._evidence) <= MAX_EVIDENCE:
            return self
        old, recent = self._evidence[:-KEPT_EVIDENCE], self._evidence[-KEPT_EVIDENCE:]
        before = Tracer(Trace(self._start.expertise, self._start.reliability, tuple(old)))
        named = {fact for evidence in recent for fact in evidence.facts}
        estimates = (
            Evidence(Kind.ESTIMATED, (fact,), round(probability, 4))
            for fact, probability in before.probabilities().items()
            if fact in named
        )
        traits = round(before.expertise, 2), round(before.reliability, 2)
        return Tracer(Trace(*traits, (*estimates, *recent)))

    def trace(self) -> Trace | None:
        start, evidence = self._start, tuple(self._evidence)
        return Trace(start.expertise, start.reliability, evidence) if evidence else None

    def _observe(self, facts: Sequence[str], if_all: Cells | float, if_not: Cells | float) -> None:
        """A signal with these likelihoods, if all the facts are known and if not."""
        known = [self._known.get(fact, _knew) for fact in facts]
        all_known = known[0] if len(known) == 1 else np.prod(known, axis=0)
        excess = (if_all - if_not) * all_known
        likelihood = if_not + excess
        for fact, probability in zip(facts, known, strict=True):
            self._known[fact] = (if_not * probability + excess) / likelihood
        self._weigh(likelihood)

    def _weigh(self, likelihood: Cells) -> None:
        weights = self._posterior * likelihood
        self._posterior = weights / weights.sum()


@lru_cache(maxsize=1024)
def _prior(expertise: float, reliability: float) -> Cells:
    """The newcomer's weights, tilted no more than it takes to have these two means."""
    weights: Cells = _weights
    for trait, mean in ((_expertise, expertise), (_reliability, reliability)):
        # Nobody is held to be so extreme that evidence could not tell otherwise.
        tilted = weights * np.exp(np.outer(np.linspace(-12, 12, 241), trait))
        tilted /= tilted.sum(axis=1, keepdims=True)
        weights = tilted[np.abs(tilted @ trait - np.clip(mean, 0.2, 0.85)).argmin()]
    return weights
