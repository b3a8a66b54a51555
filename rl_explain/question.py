"""What `explain` was asked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from howcome.rl_explain.actors.actor import Actor
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.expectation import Expectation
from howcome.rl_explain.observer.parsing import parse_plan, parse_policy
from howcome.rl_explain.transforms.transform import Transform

Candidate = tuple[Transform, ...]

Distance = Callable[[Candidate], float]
"""How far a set of transforms takes a model. Adding a transform must never lower it."""


@dataclass(frozen=True, eq=False)
class Rival:
    """Another agent in the same world, or the same one in a world with another `setting`."""

    world: World
    actor: Actor
    setting: str = ""


@dataclass(frozen=True, eq=False)
class Question:
    """The fields are arguments of `explain`. `transforms` are the caller's own."""

    world: World
    actor: Actor
    expect: str | Mapping[str, str] | Expectation | None = None
    unaware_of: Sequence[str] = ()
    transforms: Sequence[Transform] = ()
    search: str = "auto"
    depth: int = 3
    distance: Distance = len
    rival: Rival | None = None

    def __post_init__(self) -> None:
        if self.expect is not None and self.unaware_of:
            raise InputError("Give either an expectation or what the observer is unaware of.")
        if self.rival and (self.expect is not None or self.unaware_of):
            raise InputError("Give either an expectation or something to compare the agent with.")

    @property
    def asked(self) -> bool:
        """False if it only asks what the agent does."""
        return self.expect is not None or bool(self.unaware_of or self.rival)

    @property
    def needs_a_model(self) -> bool:
        """Whether it has an option that only a solved model can honour."""
        is_plain = self.search == "auto" and self.distance is len
        return bool(self.transforms or self.unaware_of) or not is_plain

    @cached_property
    def expectation(self) -> Expectation | None:
        if isinstance(self.expect, str):
            return parse_plan(self.world, self.expect)
        if isinstance(self.expect, Mapping):
            rows = ((state, action, state) for state, action in self.expect.items())
            return parse_policy(self.world, rows)
        return self.expect
