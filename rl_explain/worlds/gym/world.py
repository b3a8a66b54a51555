"""A world that comes with its environment, and one that is nothing but that environment."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
from gymnasium import spaces

from howcome.rl_explain import global_generators
from howcome.rl_explain.errors import InputError, unknown
from howcome.rl_explain.model import Model, State
from howcome.rl_explain.model.world import World
from howcome.rl_explain.worlds.gym.actions import Actions
from howcome.rl_explain.worlds.gym.description import Description
from howcome.rl_explain.worlds.gym.minigrid import is_minigrid
from howcome.rl_explain.worlds.gym.monitored import Start
from howcome.rl_explain.worlds.gym.reward_terms import Term, find_terms, paths_seen
from howcome.rl_explain.worlds.gym.simulator import Simulator
from howcome.rl_explain.worlds.gym.table import as_key
from howcome.rl_explain.worlds.gym.twins import Twins

MAX_EPISODES = 1_000_000
_SEEDS_TRIED = 5_000
_MOST_SERIES = 8
_MOST_TIME = 4  # times the limit, which a transform may raise
_ENDLESS, _ENDLESS_TABLE = 10_000, 1_000


@dataclass(frozen=True)
class RunOptions:
    """Which runs a question is about. The fields are flags of `howcome why`.

    Attributes:
        seed: Picks the episode.
        at: The step of it, counted from 1, at which the expectation begins.
        episodes: How many runs to average; by default as many as it takes to decide.
        vary: More parameters to change, each as `NAME` or `NAME=LOW:HIGH`.
        reward_terms: More keys of `info` that are parts of the reward.
        success: The key of `info` that is true when an episode has ended well.
        discount: The agent's own, if the user has stated it.
    """

    seed: int = 0
    at: int = 1
    episodes: int | None = None
    vary: Sequence[str] = ()
    reward_terms: Sequence[str] = ()
    success: str | None = None
    discount: float | None = None

    def __post_init__(self) -> None:
        if self.seed < 0:
            raise InputError(f"The seed of an episode cannot be negative, as {self.seed} is.")
        if self.at < 1:
            raise InputError(f"Steps are counted from 1, so there is no step {self.at}.")
        if self.episodes is not None and not 1 <= self.episodes <= MAX_EPISODES:
            raise InputError(
                f"The episodes must be from 1 to {MAX_EPISODES:,}, not {self.episodes}."
            )


@dataclass(frozen=True, eq=False, kw_only=True)
class GymWorld(World):
    """A model that was recovered from an environment, which can still be run.

    Attributes:
        moved: It is asked about from a state that the user chose.
    """

    simulator: Simulator
    described: Description
    actions: Actions
    options: RunOptions = field(default_factory=RunOptions)
    moved: bool = False

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        probe = self.simulator.probe
        return find_terms(probe.infos, probe.rewards, self.options.reward_terms)

    @cached_property
    def weighed_keys(self) -> frozenset[tuple[str, ...]]:
        """The numbers in `info` of which it is settled whether they are among the `terms`."""
        return paths_seen(self.simulator.probe.infos) | {term.path for term in self.terms}

    @cached_property
    def states(self) -> Mapping[Hashable, State]:
        """The model's state for each innermost observation."""
        return {key: state for state, key in self.origin.keys.items()} if self.origin else {}

    @cached_property
    def has_goal(self) -> bool:
        outcomes = (outcome for action in self.model.actions for outcome in action.all_outcomes())
        endings = [
            *(arrival.rule for arrival in self.model.arrivals),
            *(outcome.ends for outcome in outcomes),
        ]
        return any(rule and rule.event and not rule.without for rule in endings)

    @property
    def is_sampled(self) -> bool:
        """Whether its model was learnt from samples."""
        return bool(self.origin and self.origin.samples)

    @property
    def has_unmodelled_parts(self) -> bool:
        """Its description admits that the model leaves something out."""
        base = self.simulator.env.unwrapped
        return any(getattr(base, name, None) for name in self.described.unmodelled)

    def seeded_start(self) -> State:
        """Find the state in which its episode begins, if the model has it."""
        with self.simulator.lock, global_generators.kept(), self.simulator.lent() as env:
            env.reset(seed=self.options.seed)
            return self.states.get(as_key(env.inner), self.model.start)

    def discounted(self, discount: float) -> Self:
        return replace(self, model=replace(self.model, discount=discount))

    def ongoing_states(self) -> list[State]:
        arrivals = ((state, self.model.arrival(state)) for state in self.states.values())
        return [state for state, arrival in arrivals if not (arrival and arrival.ends)]

    def as_run(self, *, same_start: bool = False) -> "RolloutWorld":
        """The same environment, to be answered from runs alone.

        Its episode is the one that `options.seed` picks, or one from the model's own start.
        """
        parts = {field.name: getattr(self, field.name) for field in fields(self)}
        bare = Model((), self.model.actions, (), discount=self.model.discount)
        parts.update(model=bare, place=(), picture=None)
        world = RolloutWorld(**parts, table=self)
        if self.origin and (same_start or self.moved):
            return world.from_key(self.origin.keys[self.model.start])
        return world


@dataclass(frozen=True, eq=False, kw_only=True)
class RolloutWorld(GymWorld):
    """A world that is run, not solved. Its `model` holds only the actions that have names.

    Attributes:
        table: The solvable world that it was made from, if it was.
    """

    start: Start | None = None
    table: GymWorld | None = None

    def draw(self, state: State | None = None) -> str:
        """The numbers that its episode starts with."""
        with self.simulator.lock:
            env = self.simulator.borrow()
            env.start = self.start
            env.reset(seed=self.options.seed)
            values = zip(self.series, numbers_of(env.inner), strict=False)
            self.simulator.give_back(env)
        return ", ".join(f"{name} {value:.4g}" for name, value in values) or self.title

    def further_words(self) -> list[str]:
        """Its actions may be mere numbers, so give one of them, and its class's summary."""
        summary = (self.simulator.env.unwrapped.__doc__ or "").strip().partition("\n")[0]
        return [self.actions.phrase(self.actions.alternatives()[0]), summary]

    def as_run(self, *, same_start: bool = False) -> "RolloutWorld":
        return self

    @cached_property
    def longest_episode(self) -> int:
        """Where an episode is cut off that nothing else ends."""
        limit = self.origin and self.origin.time_limit
        return max(_MOST_TIME * (limit or 0), _ENDLESS_TABLE if self.table else _ENDLESS)

    @cached_property
    def twins(self) -> Twins:
        # In MiniGrid, another grid can look the same from the start, and a plan is for this one.
        patience = (
            _SEEDS_TRIED if self.table else 0 if is_minigrid(self.simulator.env.unwrapped) else 1
        )
        return Twins(self.simulator, self.options.seed, self.start, patience)

    @cached_property
    def series(self) -> tuple[str, ...]:
        """Names for the first numbers of the innermost observation; none for an image."""
        if self.table or is_minigrid(self.simulator.env.unwrapped):
            return ()
        space = self.simulator.env.unwrapped.observation_space
        names = list(self.described.features) or _series(space, "")
        return tuple(names[:_MOST_SERIES])

    @cached_property
    def can_be_placed(self) -> bool:
        """Whether it keeps what it observes in an attribute `state`, which can then be set."""
        env = self.simulator.borrow()
        env.reset(seed=0)
        state, seen = getattr(env.unwrapped, "state", ()), env.inner
        self.simulator.give_back(env)
        if not (isinstance(seen, np.ndarray) and seen.ndim == 1 and np.shape(state) == seen.shape):
            return False
        return bool(np.allclose(np.asarray(state), seen, atol=1e-5))

    def started_at(self, text: str) -> "RolloutWorld":
        """From `feature=value,...`, with the rest as the seed has it."""
        space = self.simulator.env.unwrapped.observation_space
        if not (isinstance(space, spaces.Box) and self.can_be_placed):
            raise InputError(
                f"{self.name} cannot be put into a given state: that needs an attribute `state` "
                "which holds what it observes. Pick the moment with --seed and --at."
            )
        names, values = list(self.described.features) or _series(space, ""), {}
        for part in text.split(","):
            name, _, written = (side.strip() for side in part.lower().partition("="))
            if name not in names[: len(space.low)]:
                raise unknown("feature", name, names)
            index = names.index(name)
            low, high = space.low[index], space.high[index]
            values[index] = _number(written)
            if not low - 1e-6 <= values[index] <= high + 1e-6:
                bounds = f"from {low:.4g} to {high:.4g}"
                raise InputError(f"The {name} must be a number {bounds}, not {written!r}.")
        return replace(self, start=partial(_set_state, values), moved=True)

    def from_key(self, key: Hashable) -> "RolloutWorld":
        """From the state with this innermost observation: by a seed, or as toy-text allows."""
        env = self.simulator.borrow()
        try:
            for seed in range(self.options.seed, self.options.seed + _SEEDS_TRIED):
                env.reset(seed=seed)
                if as_key(env.inner) == key:
                    return replace(self, options=replace(self.options, seed=seed))
                if getattr(env.unwrapped, "s", None) == as_key(env.inner):
                    return replace(self, start=partial(_set_number, key))
        finally:
            self.simulator.give_back(env)
        raise InputError(f"No episode of {self.name} starts in that state, and it cannot be set.")


def numbers_of(observation: Any) -> list[float]:
    """Its numbers in the order of `series`, without images and texts."""
    if isinstance(observation, Mapping):
        observation = tuple(observation[name] for name in sorted(observation))
    if isinstance(observation, tuple):
        return [number for part in observation for number in numbers_of(part)]
    array = np.asarray(observation)
    is_plain = array.ndim < 2 and array.dtype.kind in "biuf"
    return array.ravel()[:_MOST_SERIES].astype(float).tolist() if is_plain else []


def _series(space: Any, name: str) -> list[str]:
    if isinstance(space, spaces.Dict):
        return [series for key in sorted(space.spaces) for series in _series(space[key], key)]
    if isinstance(space, spaces.Tuple):
        count = sum(len(_series(part, "")) for part in space.spaces)
    else:
        count = (
            int(np.prod(space.shape)) if space.shape is not None and len(space.shape) < 2 else 0
        )
    return [name] if name and count == 1 else [f"{name or 'feature'}{n + 1}" for n in range(count)]


def _set_state(values: Mapping[int, float], base: Any) -> Any:
    base.state = np.array([values.get(n, value) for n, value in enumerate(base.state)], np.float64)
    return base.state.astype(base.observation_space.dtype)


def _set_number(key: Hashable, base: Any) -> Hashable:
    base.s = key
    return key


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return float("nan")
