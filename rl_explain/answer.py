"""What `explain` returns. The fields are those of `howcome why --json`.

Every `text` is made last, from the other fields and the world. Answers are stored, so a new field
needs a default.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum

from howcome.rl_explain.model import State
from howcome.rl_explain.phrases import amount, paragraph, say, span
from howcome.rl_explain.transforms.transform import Standing, Transform

_ROUNDING_OF_TERMS = 1e-3


class Verdict(StrEnum):
    AS_EXPECTED = "as_expected"
    EQUALLY_GOOD = "equally_good"
    TOO_CLOSE = "too_close"
    AGENT_SUBOPTIMAL = "agent_suboptimal"
    EXPLAINED = "explained"
    PARTLY_EXPLAINED = "partly_explained"
    UNEXPLAINED = "unexplained"


class Rating(StrEnum):
    """How what was expected compares with what the agent does. The impossible is `WORSE`."""

    BETTER = "better"
    TIE = "tie"
    TOO_CLOSE = "too_close"
    SLIGHTLY_WORSE = "slightly_worse"
    WORSE = "worse"


@dataclass(frozen=True)
class Belief:
    """A transform, described. Those with one `subject` are forms of the same belief.

    `fact` is what is true, and `without` is the belief, as a clause after "if".
    """

    id: str
    kind: str
    text: str
    subject: str
    fact: str
    without: str = ""
    standing: Standing = Standing.RULE

    @classmethod
    def of(cls, transform: Transform) -> "Belief":
        rule = transform.rule
        names = transform.id, transform.kind, transform.text
        return cls(*names, rule.subject, rule.fact, rule.without, transform.standing)


Interval = tuple[float, float]
"""A 95% confidence interval of a mean."""


@dataclass(frozen=True)
class Measurement:
    """One way, over runs in the real environment.

    Attributes:
        return_: The mean undiscounted return; `return` in JSON.
        interval: None if one run is all there is, and chance had a part in it.
        success: The share of runs that ended well; None if nothing says what that means.
        steps: The mean length of an episode.
        terms: The mean return, split by reward term. One that was never paid may be missing.
        timeouts: The share of runs that the time limit cut off.
        failures: The seeds of the first few that did not end well.
        worst: The lowest return, and the seed of its run.
        best: The same for the highest.
        late_failures: The share of runs that the time limit cut off, and that did not end well.
    """

    return_: float
    interval: Interval | None
    success: float | None
    episodes: int
    steps: float = 0.0
    terms: Mapping[str, float] = field(default_factory=dict)
    timeouts: float = 0.0
    failures: tuple[int, ...] = ()
    worst: tuple[float, int] | None = None
    best: tuple[float, int] | None = None
    late_failures: float = 0.0

    @property
    def rest(self) -> float:
        """What the terms leave of the return; 0 if there are none, or if they add up to it."""
        rest = self.return_ - sum(self.terms.values())
        size = sum(map(abs, self.terms.values()))
        return rest if self.terms and abs(rest) > _ROUNDING_OF_TERMS * size else 0.0

    def terms_beside(self, other: "Measurement") -> dict[str, tuple[float, float]]:
        """Give each term that either has, with its amount here and in the other."""
        names = {**self.terms, **other.terms}
        return {name: (self.terms.get(name, 0), other.terms.get(name, 0)) for name in names}

    @property
    def is_certain(self) -> bool:
        """Chance had no part in it, so that one run has told all."""
        return self.episodes == 1 and self.interval is not None

    @property
    def varies(self) -> bool:
        """Whether the runs have returns that really differ."""
        return self.interval is not None and amount(self.interval[0]) != amount(self.interval[1])


@dataclass(frozen=True)
class Measured:
    """The user's own agent goes on where the expectation ends.

    `gain` is the interval of the expected way's return minus the agent's, paired by seed.
    """

    agent: Measurement
    expected: Measurement | None = None
    gain: Interval | None = None

    @property
    def sides(self) -> list[Measurement]:
        return [self.agent, self.expected] if self.expected else [self.agent]

    def rows(self, label: str) -> list[tuple[str, list[str]]]:
        """Tabulate the returns under this label, with their intervals if chance had a part."""
        rows = [(label, [amount(side.return_) for side in self.sides])]
        if any(side.varies for side in self.sides):
            spans = [span(side.interval) if side.interval else "" for side in self.sides]
            rows.append((say("table.interval"), spans))
            rows.append((say("table.runs"), [f"{side.episodes:,}" for side in self.sides]))
        return rows


@dataclass(frozen=True)
class Episode:
    """A run in the real environment, for a world that has no model to replay actions in.

    Attributes:
        ending: The event that ended it, "reach the flag"; None if the time ran out.
        series: Each dimension of the state, at the start and after every step.
        actions: All of them, from the reset with this `seed` on.
        moment: The step, counted from 1, at which the two ways part.
        events: What it achieves on the way, in words that follow "to", with the step.
        forbidden: The first expected step that the action mask does not allow.
    """

    steps: int
    ending: str | None
    series: Mapping[str, tuple[float, ...]]
    seed: int = 0
    actions: tuple[str, ...] = ()
    rewards: tuple[float, ...] = ()
    success: bool | None = None
    moment: int = 1
    events: Mapping[str, int] = field(default_factory=dict)
    forbidden: int | None = None


@dataclass(frozen=True)
class Tuning:
    """The agent was trained on for so many `steps`, in several `runs`.

    It then took the expected action in `turned` of them; and in `controls` of as many runs in the
    unchanged world.
    """

    steps: int
    runs: int
    turned: int
    controls: int

    @property
    def confirms(self) -> bool:
        return self.turned - self.controls == self.runs


@dataclass(frozen=True)
class Moment:
    """A step at which the agent's `action` matters: `plan` instead would cost `loss`."""

    step: int
    action: str
    plan: str
    loss: float
    ending: str = ""
    text: str = ""


@dataclass(frozen=True)
class Variation:
    """How the agent as it is fares under a change.

    `gain` is the 95% interval of the change in return, on the seeds of the unchanged world.
    `rating` goes by that change, and asks for more evidence the more values were tried.
    `switch` is a setting that was changed too, since the parameter has no effect without it.
    """

    belief: Belief
    measurement: Measurement
    gain: Interval | None
    rating: Rating
    text: str = ""
    switch: str = ""


@dataclass(frozen=True)
class Explanation:
    """Transforms under which the agent does as expected, and the `actions` it would then take.

    `missed` holds the expected steps, counted from 1, that it would still not agree with.
    In a world that is run, both ways were `measured` under the transforms, and `tuning` tells
    whether the agent learns to take the expected one there.
    """

    text: str
    distance: float
    satisfaction: float
    strict_satisfaction: float
    transforms: tuple[Belief, ...]
    actions: tuple[str, ...]
    missed: tuple[int, ...] = ()
    episode: Episode | None = None
    measured: Measured | None = None
    tuning: Tuning | None = None

    def continuing(self, plan: Sequence[str]) -> tuple[str, ...]:
        """A plan as someone who misses these rules would go on with it.

        Only a missed rule can trip up the rest of the way; a wrong number cannot.
        """
        misses_a_rule = any(belief.standing < Standing.NUMBER for belief in self.transforms)
        goes_on = misses_a_rule and not self.missed and self.actions[: len(plan)] == tuple(plan)
        return self.actions if goes_on else tuple(plan)


@dataclass(frozen=True)
class Evidence:
    """The chance of ending well within the time limit, and the value split by reward term."""

    success: float
    returns: Mapping[str, float]


@dataclass(frozen=True)
class PlanExtent:
    """A plan of `written` actions, and then one `forever`, of which `reached` steps come up."""

    written: int
    forever: str | None
    reached: int


@dataclass(frozen=True)
class Behaviour:
    """Actions, and their expected discounted return in the real model; None if impossible.

    `evidence` is left out if they can pass through very many states. `plan` is given if they
    were expected as a plan, and not as an action for each of some states. `then` is the best play
    after such a plan, which its value takes in; empty if that never ends.
    """

    actions: tuple[str, ...]
    value: float | None
    evidence: Evidence | None = None
    plan: PlanExtent | None = None
    episode: Episode | None = None
    then: tuple[str, ...] = ()


@dataclass(frozen=True)
class FirstDifference:
    """The first expected step, counted from 1, that the agent does not take. Ties come last.

    Attributes:
        action: The one that was expected.
        instead: The agent's trajectory from there.
        agent_value: What the agent itself gets: from this step on, or in a world that is run,
            over the whole episode.
        expected_value: What the expected action is worth, in a model with the best play after it;
            None if it is impossible.
        best_value: In a model, the same for the agent's action.
        state: The codes of the model's features there.
        hazard: The bad event that the last step of `instead` most likely meets, if any.
        hopeless: The expected action is worth no more than a dead end.
        tie_step: An earlier step at which the agent has gone another way, as good as yours.
    """

    step: int
    action: str
    instead: tuple[str, ...]
    rating: Rating
    agent_value: float
    expected_value: float | None
    state: State = ()
    hazard: str = ""
    hopeless: bool = False
    best_value: float | None = None
    tie_step: int | None = None


@dataclass(frozen=True)
class Surprise:
    """The agent's `action` at a step, counted from 1, where a belief makes another `tempting`."""

    step: int
    text: str
    belief: Belief
    state: State = ()
    action: str = ""
    tempting: str = ""


@dataclass(frozen=True)
class Coverage:
    """The samples behind a learnt model: in all, and for each step that the answer speaks of."""

    total: int
    least: int
    median: float
    untried: int


class Basis(StrEnum):
    """What the two ways of an answer from runs are averaged over.

    The last two allow no verdict: the one is no average, and the other favours your way only
    because of an end that the agent cannot see coming.
    """

    SAME_MOMENT = "same_moment"
    LIKE_MOMENTS = "like_moments"
    ONE_EPISODE = "one_episode"
    NEAR_THE_END = "near_the_end"


@dataclass(frozen=True)
class Caveats:
    """What limits an answer.

    Attributes:
        half_trained: The agent's own training was cut short.
        stand_in: In changed worlds a solver stood in for an agent that cannot be retrained.
        quorum: How many runs of a retrained agent had to agree, and of how many.
        grid_points: The size of the grid on which the agent's policy was approximated.
        solver: In a world that is run, the agent is a solver, which solved each changed one too.
        unrepeatable: The environment does not repeat an episode under its seed.
        seeded: It repeats only because the generators that `reset` leaves alone were seeded too.
        hidden: Its attributes that hold a part of the future, which the agent cannot see.
        is_rule: The agent is a function or a solver, which nobody can train.
        outside: The agent's actions or its observations, if they leave their declared space.
        left_out: A sentence for each check of the agent that was cut short.
    """

    half_trained: bool = False
    stand_in: bool = False
    quorum: tuple[int, int] | None = None
    coverage: Coverage | None = None
    grid_points: int | None = None
    solver: bool = False
    unrepeatable: bool = False
    seeded: bool = False
    basis: Basis = Basis.SAME_MOMENT
    hidden: tuple[str, ...] = ()
    outside: tuple[str, ...] = ()
    is_rule: bool = False
    left_out: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tie:
    """The agent rates `count` actions alike, and takes `action` because it comes first."""

    count: int
    action: str


@dataclass(frozen=True)
class Loss:
    """The agent gets less than the `best` value, most of all in `states`. It may never finish.

    `choices` are its own action in the first of those states, and the best one.
    """

    best: float
    states: tuple[State, ...]
    loops: bool
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sampling:
    """Its value if it samples its actions, and its chance of the one at the first difference."""

    value: float
    chance: float | None


@dataclass(frozen=True)
class Faults:
    """What a solved model shows of the agent's own policy.

    Attributes:
        blank: It rates all actions alike everywhere.
        is_best: It is the user's own, and gets about as much as the best policy does.
        seed_alone: With other seeds, it learns to do as expected.
    """

    blank: bool = False
    seed_alone: bool = False
    tie: Tie | None = None
    loss: Loss | None = None
    sampling: Sampling | None = None
    is_best: bool = False


class DiagnosisKind(StrEnum):
    HIDDEN_STATE = "hidden_state"
    REWARD_LOOP = "reward_loop"
    EARLY_EXIT = "early_exit"
    UNTRAINED = "untrained"
    OTHER_DISCOUNT = "other_discount"
    EXPLORATION = "exploration"
    MISSING_NORMALIZATION = "missing_normalization"
    TIME_LIMIT = "time_limit"
    LOOP = "loop"
    STATE_LEAK = "state_leak"
    ACTION_SCALE = "action_scale"
    BELOW_RANDOM = "below_random"
    OBSERVATION_MISMATCH = "observation_mismatch"
    NEEDS_SAMPLING = "needs_sampling"
    CONSTANT_ACTION = "constant_action"
    REWARD_SIGN = "reward_sign"
    FUTURE_LEAK = "future_leak"
    RANDOM_CHOICES = "random_choices"
    SHARED_OBSERVATION = "shared_observation"
    COSTS_AS_SCORES = "costs_as_scores"
    ACTION_MASK = "action_mask"
    LAG = "lag"
    BROKEN_INPUT = "broken_input"
    SPARSE_REWARD = "sparse_reward"
    OTHER_REWARD = "other_reward"
    OTHER_WORLD = "other_world"
    TERMINAL_VALUE = "terminal_value"


_SYMPTOMS = DiagnosisKind.BELOW_RANDOM, DiagnosisKind.CONSTANT_ACTION, DiagnosisKind.LOOP

Evident = int | float | str | list[int]
"""A value among the evidence of a diagnosis. A list holds the indices of inputs."""


@dataclass(frozen=True)
class Diagnosis:
    """A named fault of the agent or its environment.

    Its `text` is the sentence `diagnosis.KIND.SIGN`, filled in with `evidence`.

    Attributes:
        sign: How the fault showed itself, since one kind can do so in several ways.
    """

    kind: DiagnosisKind
    sign: str
    evidence: Mapping[str, Evident] = field(default_factory=dict)
    text: str = ""

    @property
    def is_symptom(self) -> bool:
        """Whether it says how the agent fails, and leaves open why."""
        if self.kind is DiagnosisKind.UNTRAINED:
            return self.sign in ("run", "chance")
        return self.kind in _SYMPTOMS or self.is_an_amount

    @property
    def is_an_amount(self) -> bool:
        """Whether it rests on a factor or on units, which may only make up for another fault."""
        return self.sign in ("scale", "units")


@dataclass(frozen=True)
class Checkup:
    """How the user's own agent stands, apart from any diagnosis.

    Attributes:
        is_poor: It often fails, or is not clearly ahead of actions that ignore the observation.
        random: The return of random actions.
        constant: That of `constant_action`, taken at every step.
        clues: A sentence for each thing that was seen, and that is not proven to be a fault.
        constant_action: In words, the one that earned most of the constant actions tried.
        unused_actions: In words, those of its few actions that it was never seen to take.
    """

    is_poor: bool
    random: float
    constant: float | None = None
    clues: tuple[str, ...] = ()
    text: str = ""
    constant_action: str | None = None
    unused_actions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Importance:
    """The return that is lost when an input is given its values from other moments."""

    index: int
    name: str
    loss: float
    interval: Interval


@dataclass(frozen=True)
class Threshold:
    """What sets some cases apart: a number is on one `side` of a `value`.

    Attributes:
        side: "above", "below", or "beyond" for above in absolute value.
        share: The share of those cases for which that holds.
        others: The share of all other cases for which it holds.
    """

    name: str
    side: str
    value: float
    share: float
    others: float


@dataclass(frozen=True)
class Ending:
    """Episodes that end alike, with their mean return and length and the first few seeds.

    Attributes:
        ending: "terminated" or "truncated".
        info: The flags and labels of their last `info`.
        sign: What in their last step sets them apart from the other episodes.
    """

    ending: str
    episodes: int
    info: Mapping[str, bool | float | str]
    success: bool | None = None
    return_: float = 0.0
    steps: float = 0.0
    seeds: tuple[int, ...] = ()
    sign: Threshold | None = None


@dataclass(frozen=True)
class InputChange:
    """One input is moved from its `value` `to` another, by so many standard `deviations`."""

    index: int
    name: str
    value: float
    to: float
    deviations: float


@dataclass(frozen=True)
class Observed:
    """What the agent saw at a step, by the names of its inputs.

    Attributes:
        changes: Those under which it chooses as expected, the smallest first.
        searched: Such changes were looked for in every input.
    """

    step: int
    values: Mapping[str, float]
    changes: tuple[InputChange, ...] = ()
    searched: bool = False


@dataclass(frozen=True)
class Tree:
    """A decision tree that mimics the agent, with the return of each on the same episodes."""

    rules: tuple[str, ...]
    return_: float
    agent_return: float
    episodes: int


@dataclass(frozen=True)
class Versus:
    """How the agent differs from the other one that it was compared with.

    Attributes:
        setting: If the other is the same agent, what was changed in its environment.
        step: The first, counted from 1, at which their actions differ in the seed's episode.
        disagreement: The share of the agent's own steps at which the other would choose otherwise.
        sign: What sets those steps apart.
    """

    setting: str = ""
    step: int | None = None
    disagreement: float | None = None
    sign: Threshold | None = None


@dataclass(frozen=True)
class SearchReport:
    """How the answer was found.

    Attributes:
        unchecked: The transform ids of each candidate whose model was too large.
        trainings: How often an agent was trained. One read from a file does not count.
        stopped: The time ran out, or the search was interrupted.
        parameters: The environment's parameters that it could change, as nouns; none if
            there was nothing to search for.
    """

    strategy: str
    nodes: int
    seconds: float
    complete: bool
    unchecked: tuple[tuple[str, ...], ...]
    trainings: int = 0
    stopped: bool = False
    parameters: tuple[str, ...] = ()


@dataclass(frozen=True)
class Answer:
    """Explanations come best first; a partial one stands alone.

    With no expectation, `verdict` and `expected` are None, and `question` is a plan to ask about.
    `difference` is where the agent departs from the expectation, or else from the question.
    `ruled_out` holds the single changes that were tried and do not explain. `continued` is the
    expected plan as it would go on under the first explanation, if that makes it longer.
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
    difference: FirstDifference | None = None
    caveats: Caveats = field(default_factory=Caveats)
    faults: Faults = field(default_factory=Faults)
    measured: Measured | None = None
    diagnoses: tuple[Diagnosis, ...] = ()
    continued: Behaviour | None = None
    moments: tuple[Moment, ...] = ()
    variations: tuple[Variation, ...] = ()
    inputs: tuple[Importance, ...] = ()
    endings: tuple[Ending, ...] = ()
    tree: Tree | None = None
    observed: Observed | None = None
    versus: Versus | None = None
    checkup: Checkup | None = None

    @property
    def your_way(self) -> Behaviour | None:
        """The one that text, table and picture set against the agent's."""
        return self.continued or self.expected

    @property
    def findings(self) -> str:
        """Say what is wrong with the agent, or that nothing was found. Causes come first."""
        causes = [found.text for found in self.diagnoses if not found.is_symptom]
        symptoms = [found.text for found in self.diagnoses if found.is_symptom]
        return paragraph(*causes, self.checkup.text if self.checkup else "", *symptoms)

    def to_dict(self) -> dict[str, object]:
        """What `howcome why --json` prints."""
        return asdict(self, dict_factory=lambda pairs: {k.rstrip("_"): v for k, v in pairs})

    def evidence_table(self) -> list[tuple[str, list[str]]]:
        """Rows of a label and a cell for the agent, and one for what was expected."""
        sides = [self.agent, self.your_way] if self.your_way else [self.agent]
        weighed = [side.evidence for side in sides]
        values = [say("impossible_value") if s.value is None else f"{s.value:.4f}" for s in sides]
        rows = [(say("value"), values)]
        for noun in dict.fromkeys(
            noun for behaviour in weighed if behaviour for noun in behaviour.returns
        ):
            cells = [
                f"{behaviour.returns.get(noun, 0):.4f}" if behaviour else ""
                for behaviour in weighed
            ]
            rows.append((say("value_from", noun=noun), cells))
        if any(behaviour and behaviour.success for behaviour in weighed):
            rows.append((say("success"), [f"{e.success:.0%}" if e else "" for e in weighed]))
        rows += self._at_the_difference()
        measured = None if self.continued else self.measured  # The runs were of the plan alone.
        real = measured.rows(say("table.real")) if measured else []
        return rows + [(label, [*cells, ""][: len(sides)]) for label, cells in real]

    def _at_the_difference(self) -> list[tuple[str, list[str]]]:
        """Tabulate the two choices where the ways part, unless the first row has their values."""
        at, yours = self.difference, self.your_way
        if not (at and yours) or at.best_value is None or at.expected_value is None:
            return []
        best, own, expected = (
            f"{v:.4f}" for v in (at.best_value, at.agent_value, at.expected_value)
        )
        whole = [f"{side.value or 0:.4f}" for side in (self.agent, yours)]
        rows = [] if [best, expected] == whole else [(say("table.choice"), [best, expected])]
        return rows + ([] if own in (best, whole[0]) else [(say("table.own_play"), [own, ""])])
