"""What `explain` returns. The fields are those of `howcome why --json`."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from howcome.rl_explain.phrases import say
from howcome.rl_explain.transforms.transform import Transform


class Verdict(StrEnum):
    AS_EXPECTED = "as_expected"
    EQUALLY_GOOD = "equally_good"
    AGENT_SUBOPTIMAL = "agent_suboptimal"
    EXPLAINED = "explained"
    PARTLY_EXPLAINED = "partly_explained"
    UNEXPLAINED = "unexplained"


@dataclass(frozen=True)
class Belief:
    """A transform, described. Those with one `subject` are forms of the same belief."""

    id: str
    kind: str
    text: str
    subject: str
    fact: str

    @classmethod
    def of(cls, transform: Transform) -> "Belief":
        rule = transform.rule
        return cls(transform.id, transform.kind, transform.text, rule.subject, rule.fact)


@dataclass(frozen=True)
class Explanation:
    """Transforms under which the agent does as expected, and the `actions` it would then take."""

    text: str
    distance: float
    satisfaction: float
    strict_satisfaction: float
    transforms: tuple[Belief, ...]
    actions: tuple[str, ...]


@dataclass(frozen=True)
class Evidence:
    """The chance of ending well within the time limit, and the value split by reward term."""

    success: float
    returns: Mapping[str, float]


@dataclass(frozen=True)
class Behaviour:
    """Actions, and their expected discounted return in the real model; None if impossible.

    `evidence` is left out for a way that can pass through very many states.
    """

    actions: tuple[str, ...]
    value: float | None
    evidence: Evidence | None = None


@dataclass(frozen=True)
class Surprise:
    """A step of the agent's way, counted from 1, that looks odd to someone with this belief."""

    step: int
    text: str
    belief: Belief


@dataclass(frozen=True)
class SearchReport:
    """How the answer was found.

    Attributes:
        unchecked: The transform ids of each candidate whose model was too large.
        trainings: How often a learner was trained. An agent read from a file does not count.
    """

    strategy: str
    nodes: int
    seconds: float
    complete: bool
    unchecked: tuple[tuple[str, ...], ...]
    trainings: int = 0


@dataclass(frozen=True)
class Answer:
    """Explanations come best first; a partial one stands alone.

    With no expectation, `verdict` and `expected` are None, and `question` is a plan to ask about.
    `ruled_out` holds the single changes that were tried and do not explain.
    """

    verdict: Verdict | None
    text: str
    explanations: tuple[Explanation, ...]
    agent: Behaviour
    expected: Behaviour | None
    search: SearchReport
    question: str | None = None
    surprises: tuple[Surprise, ...] = ()
    ruled_out: tuple[Belief, ...] = ()

    def evidence_table(self) -> list[tuple[str, list[str]]]:
        """Rows of a label and a cell for the agent's way, and one for the expected way."""
        sides = [self.agent, self.expected] if self.expected else [self.agent]
        weighed = [side.evidence for side in sides]
        values = [say("impossible_value") if s.value is None else f"{s.value:.4f}" for s in sides]
        rows = [(say("value"), values)]
        for noun in dict.fromkeys(noun for each in weighed if each for noun in each.returns):
            cells = [f"{each.returns.get(noun, 0):.4f}" if each else "" for each in weighed]
            rows.append((say("value_from", noun=noun), cells))
        if any(each and each.success for each in weighed):
            rows.append((say("success"), [f"{e.success:.0%}" if e else "" for e in weighed]))
        return rows
