"""Work for another process that is no learner's training: episodes, and fine-tuning."""

import pickle
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

import cloudpickle

from howcome.rl_explain.budget import Budget

Context = TypeVar("Context")
Result = TypeVar("Result")


class Shared(Generic[Context]):
    """What many tasks need. It is packed once, and a worker unpacks it once."""

    def __init__(self, value: Context) -> None:
        self.value = value

    @cached_property
    def packed(self) -> bytes:
        return bytes(cloudpickle.dumps(self.value))

    def copy(self) -> Context | None:
        """As a worker would get it; None if it cannot be sent."""
        try:
            return pickle.loads(self.packed)  # type: ignore[no-any-return]
        except Exception:  # It holds a lock, a socket or the like.
            return None


@dataclass(frozen=True, eq=False)
class Task(Generic[Result]):
    """A call of `function(shared, argument, budget)`."""

    function: Callable[[Any, Any, Budget], Result]
    shared: Shared[Any]
    argument: object

    def do(self, budget: Budget) -> Result:
        return self.function(self.shared.value, self.argument, budget)

    def packed(self, seconds: float) -> bytes:
        call = cloudpickle.dumps((self.function, self.argument))
        return pickle.dumps((sys.path, self.shared.packed, call, seconds))


def do_packed(task: bytes, budget: Budget) -> bytes:
    """The user's modules are looked for in the folders where the asking process has them."""
    folders, shared, call, seconds = pickle.loads(task)
    sys.path += [each for each in folders if each not in sys.path]
    function, argument = pickle.loads(call)
    context = _unpacked(shared)
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)  # The other cores have workers of their own.
    return bytes(cloudpickle.dumps(function(context, argument, budget.within(seconds))))


@lru_cache(maxsize=2)
def _unpacked(shared: bytes) -> object:
    return pickle.loads(shared)
