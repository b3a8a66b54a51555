"""A user's environment as a source of copies."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gymnasium import Env
from gymnasium.utils import EzPickle

from howcome.rl_explain import global_generators
from howcome.rl_explain.worlds.gym.hidden import Hidden, find_hidden
from howcome.rl_explain.worlds.gym.monitored import Monitored
from howcome.rl_explain.worlds.gym.probing import Probe, probe
from howcome.rl_explain.worlds.gym.wrappers import env_name

Factory = Callable[[], Env[Any, Any]]


@dataclass(frozen=True)
class _Trial:
    """What probing several times has shown. See the properties of `Simulator`."""

    probe: Probe
    can_copy: bool
    repeats: bool
    leaks: bool = False
    needs_seeding: bool = False


class Simulator:
    """Lends copies of an environment, made by its factory or else by `deepcopy`.

    Where neither gives one that behaves the same, or without `copies`, it lends the original.

    Attributes:
        arguments: Those that its constructor was given, as far as they are known.
        lock: To be held while it is used, where threads share it and its agent.
    """

    def __init__(
        self,
        env: Env[Any, Any],
        factory: Factory | None = None,
        arguments: Mapping[str, object] | None = None,
        *,
        copies: bool = True,
    ) -> None:
        self.env, self.name = env, env_name(env)
        self.arguments = dict(arguments or {})
        self._factory, self._copies = factory, copies
        self.lock = threading.RLock()
        self._idle: list[Monitored] = []

    def __getstate__(self) -> dict[str, object]:
        _ = self.repeats  # A worker need not find out again.
        return {**vars(self), "_idle": [], "lock": None}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, lock=threading.RLock())

    @property
    def can_copy(self) -> bool:
        return self._trial.can_copy

    @property
    def repeats(self) -> bool:
        """Whether one seed and the same actions give the same episode in any copy that is lent."""
        return self._trial.repeats

    @property
    def leaks(self) -> bool:
        """Whether an episode depends on those before it. Each copy is then lent only once."""
        return self._trial.leaks

    @property
    def needs_seeding(self) -> bool:
        """Whether it draws from generators that its `reset` does not seed."""
        return self._trial.needs_seeding

    @property
    def can_interleave(self) -> bool:
        """Whether several copies can be stepped in turn without disturbing one another."""
        is_sharing = self.needs_seeding or self.probe.draws_globally or not self.repeats
        return self.can_copy and not (self.leaks or is_sharing)

    @property
    def probe(self) -> Probe:
        return self._trial.probe

    @cached_property
    def hidden(self) -> Hidden:
        """What decides the rest of an episode, and is not in the observation."""
        return find_hidden(self.lent, self.probe.pace)

    def behaves_like(self, other: "Simulator") -> bool:
        with self.lent() as env:
            return not other.repeats or other.probe.is_repeated_by(env)

    @contextmanager
    def lent(self) -> Iterator[Monitored]:
        """Borrow a copy, and give it back afterwards."""
        env = self.borrow()
        try:
            yield env
        finally:
            self.give_back(env)

    def borrow(self) -> Monitored:
        """Unless it `can_copy`, only one may be out at a time."""
        with suppress(IndexError):
            return self._idle.pop()
        env = self._copy() if self.can_copy else self.env
        return Monitored(env, self.name, needs_seeding=self.needs_seeding)

    def give_back(self, env: Monitored) -> None:
        env.restore()
        env.start = None
        if self.leaks:
            env.close()
        else:
            self._idle.append(env)

    @cached_property
    def _trial(self) -> _Trial:
        """Seed more generators than `reset` does only if episodes do not repeat without."""
        with global_generators.kept():
            plain = self._try(needs_seeding=False)
            if plain.repeats and not plain.leaks:
                return plain
            seeded = self._try(needs_seeding=True)
        is_better = (seeded.repeats, not seeded.leaks) > (plain.repeats, not plain.leaks)
        return seeded if is_better else plain

    def _try(self, *, needs_seeding: bool) -> _Trial:
        def monitored(env: Env[Any, Any]) -> Monitored:
            return Monitored(env, self.name, needs_seeding=needs_seeding)

        first = None
        if pair := list(map(monitored, self._two_copies())):
            first = probe(pair[0])
            is_reusable, repeats = first.is_repeated_by(pair[0]), first.is_repeated_by(pair[1])
            if self._factory and is_reusable and not repeats:  # It draws another map each time.
                self._factory = None
                return self._try(needs_seeding=needs_seeding)
            # Running the original would change what it carries from one episode to the next.
            if self._factory or not is_reusable:
                return _Trial(first, True, repeats, repeats and not is_reusable, needs_seeding)
        original = monitored(self.env)
        if first and first.is_repeated_by(original):
            return _Trial(first, True, True, needs_seeding=needs_seeding)
        own = probe(original)
        return _Trial(own, False, own.is_repeated_by(original), needs_seeding=needs_seeding)

    def _two_copies(self) -> list[Env[Any, Any]]:
        with suppress(Exception):  # It holds a socket, a lock, or an object of a C library.
            pair = [self._copy() for _ in range(2 * self._copies)]
            if pair and pair[0].unwrapped is not pair[1].unwrapped:
                return pair
        return []

    def _copy(self) -> Env[Any, Any]:
        env = self._factory() if self._factory else deepcopy(self.env)
        base = env.unwrapped
        if not self._factory and isinstance(base, EzPickle):
            # Such a copy is built anew, and so lacks what was set after the constructor.
            for name, value in vars(self.env.unwrapped).items():
                if isinstance(value, float | int) and type(vars(base).get(name)) is type(value):
                    setattr(base, name, value)
        if getattr(base, "render_mode", None):
            with suppress(AttributeError):
                base.render_mode = None
        return env
