"""Many episodes in step, so that a network chooses for all of them in one forward pass."""

import zlib
from collections import deque
from collections.abc import Generator, Hashable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from numbers import Real
from typing import Any

import numpy as np

from howcome.rl_explain import global_generators
from howcome.rl_explain.actors.controller import Controller, Situation
from howcome.rl_explain.budget import Budget, StoppedError
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.rollouts.branch import Branch, Rollout, Track
from howcome.rl_explain.rollouts.success import ended_well
from howcome.rl_explain.watchdog import Hang, failure, watchdog
from howcome.rl_explain.worlds.gym import minigrid
from howcome.rl_explain.worlds.gym.actions import Choices
from howcome.rl_explain.worlds.gym.attributes import arrays_in, numbers_in
from howcome.rl_explain.worlds.gym.monitored import Monitored
from howcome.rl_explain.worlds.gym.probing import as_bytes
from howcome.rl_explain.worlds.gym.reward_terms import rare_terms
from howcome.rl_explain.worlds.gym.table import Entry, as_key
from howcome.rl_explain.worlds.gym.world import RolloutWorld, numbers_of

WIDTH = 48
"""The most episodes that are under way at a time."""
_MOST_OBSERVED = 64


def play(
    world: RolloutWorld, controller: Controller, branches: Iterable[Branch], budget: Budget
) -> Generator[Rollout, None, None]:
    """A rollout for each branch, in their order. Raises StoppedError when the time is up."""
    width = WIDTH if controller.batched and world.simulator.can_interleave else 1
    waiting = iter(branches)
    begun: deque[_Episode] = deque()
    running: list[_Episode] = []
    try:
        with watchdog():
            while True:
                while len(running) < width and (branch := next(waiting, None)):
                    begun.append(episode := _Episode(world, branch))
                    running.append(episode)
                    episode.reset()
                if not running:
                    return
                if budget.spent:
                    raise StoppedError
                asked = [
                    episode
                    for episode in running
                    if controller.remembers or episode.is_agents_turn
                ]
                for episode, action in zip(asked, _choices(controller, asked), strict=True):
                    episode.choice = action
                for episode in running:
                    episode.step()
                running = [episode for episode in running if episode.result is None]
                while begun and (result := begun[0].result):
                    begun.popleft()
                    yield result
    finally:
        for episode in running:
            episode.release()


def _choices(controller: Controller, episodes: Sequence["_Episode"]) -> Sequence[Any]:
    try:
        return controller.act([episode.now for episode in episodes]) if episodes else ()
    except StoppedError:
        raise
    except (Exception, Hang) as error:
        first = episodes[0]
        where = f"At step {first.env.steps + 1} of the episode with seed {first.branch.seed}"
        if any(np.isnan(part).any() for part in arrays_in(first.now.observation)):
            where += ", where the environment gave an observation with NaN in it"
        if isinstance(error, InputError):
            raise InputError(f"{where}: {error}") from error
        raise InputError(f"{where}, the agent {failure(error)}.") from error


def _plain_values(info: Mapping[str, Any]) -> Iterator[tuple[str, bool | float | str]]:
    for key, value in info.items():
        if isinstance(value, bool | np.bool_):
            yield str(key), bool(value)
        elif isinstance(value, Enum):
            yield str(key), value.name
        elif isinstance(value, str):
            yield str(key), str(value)
        elif isinstance(value, Real):
            yield str(key), float(value)


class _Episode:
    """One that is under way, in a copy of the environment that it has borrowed."""

    def __init__(self, world: RolloutWorld, branch: Branch) -> None:
        self.branch, self._world = branch, world
        self.env: Monitored = branch.env or world.simulator.borrow()
        self.now = Situation(None, self.env)
        self.choice: Any = None
        self.result: Rollout | None = None
        self._moment, self._discount = len(branch.prefix), world.model.discount
        self._return = self._value = 0.0
        self._terms = [0.0] * len(world.terms)
        self._rare_terms: dict[str, float] = {}
        self._forbidden: int | None = None
        self._given: Any = None  # the next action, unless the agent chooses it
        self._track = Track()
        self._key: Hashable = None
        self._off_path = False
        self._luck = 0
        self._released = False
        self._adapter_memory: list[Any] = []

    @property
    def is_agents_turn(self) -> bool:
        return self._given is None or self.branch.asks_throughout

    def reset(self) -> None:
        env, changes = self.env, self.branch.changes
        env.start = self._world.start
        for change in changes:
            if change.before_reset and not self._moment:
                change.alter(env)
        self.now.observation = env.reset(seed=self.branch.seed)[0]
        self._key = as_key(env.inner) if self._world.table else None
        self._before_step()

    def step(self) -> None:
        env, world = self.env, self._world
        action = self.choice if self._given is None else self._given
        if self.branch.adapter and self._given is None:
            action = self.branch.adapter.action(action)
        self.now.overruled = self._given is not None
        weight = self._discount**env.steps
        if self.branch.recorded:
            self._track.actions.append(world.actions.name(action))
            self._track.own.append(
                None if self.choice is None else world.actions.name(self.choice)
            )
        if self.branch.layout and self._given is None:
            self._track.disallowed += self._is_masked(action)
        self.now.observation, reward, terminated, truncated, info = env.step(action)
        self._return += reward
        self._value += weight * reward
        if world.terms:
            self._count_terms(reward, info)
        track, before = self._track, self._key
        if world.table:
            self._key = as_key(env.inner)
            track.transitions.append((before, action, Entry(1, self._key, reward, terminated)))
        if self.branch.recorded:
            track.rewards.append(reward)
            track.infos = [*track.infos[-1:], dict(info)]
        if terminated or truncated or env.steps >= (self.branch.until or world.longest_episode):
            success = ended_well(world, info, reward, terminated, (before, action))
            self._finish(terminated, success)
        else:
            self._before_step()

    def release(self) -> None:
        if self.branch.env:
            self.env.restore()
        elif not self._released:
            self._released = True
            self._world.simulator.give_back(self.env)

    def _count_terms(self, reward: float, info: Mapping[str, Any]) -> None:
        world, explained = self._world, 0.0
        for position, term in enumerate(world.terms):
            amount = self.env.weights.get(term, 1) * term.amount(info)
            self._terms[position] += amount
            explained += amount
        for name, amount in rare_terms(info, reward, explained, world.weighed_keys).items():
            self._rare_terms[name] = self._rare_terms.get(name, 0) + amount

    def _before_step(self) -> None:
        env, branch, step = self.env, self.branch, self.env.steps
        if step == self._moment:
            if branch.luck:
                env.reseed(branch.luck, branch.seed)
            for change in branch.changes:
                if step or not change.before_reset:
                    change.alter(env)
            self._luck = self._fingerprint() if branch.recorded else 0
        if branch.recorded:
            self._record()
        if branch.layout:
            self._track.rows.append(branch.layout.row(self.now.observation))
        if branch.adapter:
            self.now.observation = branch.adapter.observation(
                self.now.observation, self._adapter_memory, branch.seed
            )
        self.choice = self._given = None
        if step < self._moment:
            # Where a replay would not reach the same moment, the agent makes its own way there.
            if self._world.simulator.repeats:
                self._given = self._world.actions.action(branch.prefix[step])
        elif not self._off_path and (name := branch.planned(step, self._key)):
            if branch.path[step : step + 1] not in ((), (self._key,)):
                self._off_path = True
            elif self._is_allowed(name):
                self._given = self._world.actions.action(name)
            elif self._forbidden is None and step - self._moment < len(branch.plan or ()):
                self._forbidden = step + 1

    def _fingerprint(self) -> int:
        if self.branch.until:  # Only its observations are wanted.
            return 0
        return hash((self.env.luck(), global_generators.fingerprint()))

    def _is_allowed(self, name: str) -> bool:
        is_enforced = self.env.has_mask_method and self.env.obeys_mask
        return not (is_enforced and self._is_masked(self._world.actions.action(name)))

    def _is_masked(self, action: Any) -> bool:
        actions = self._world.actions
        if not isinstance(actions, Choices) or (mask := self.env.mask()) is None:
            return False
        position = int(action) - int(actions.space.start)
        return 0 <= position < len(mask) and not mask[position]

    def _record(self) -> None:
        env, track = self.env, self._track
        track.numbers.append(numbers_of(env.inner)[: len(self._world.series)])
        track.observed.append(numbers_in(self.now.observation, _MOST_OBSERVED))
        track.sights.append(zlib.crc32(as_bytes(env.inner)))
        if minigrid.is_minigrid(env.unwrapped):
            for event in sorted(minigrid.achieved(env.unwrapped)):
                track.events.setdefault(event, env.steps)

    def _finish(self, terminated: bool, success: bool | None) -> None:
        env = self.env
        if self.branch.recorded:
            self._record()
            self._track.drew = env.steps > self._moment and self._fingerprint() != self._luck
        self.result = Rollout(
            seed=self.branch.seed,
            return_=self._return,
            value=self._value,
            steps=env.steps,
            terminated=terminated,
            success=success,
            terms=tuple(self._terms),
            rare_terms=self._rare_terms,
            info_keys=tuple(map(str, env.info)),
            info=dict(_plain_values(env.info)),
            last=numbers_in(self.now.observation, _MOST_OBSERVED),
            forbidden=self._forbidden,
            track=self._track,
        )
        self.release()
