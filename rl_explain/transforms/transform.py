"""What a transform is."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar
from weakref import WeakKeyDictionary

from howcome.rl_explain.model import Action, Model, Rule, State
from howcome.rl_explain.model.bytecode import once
from howcome.rl_explain.phrases import say


class Standing(IntEnum):
    """What a transform doubts, from the likeliest misunderstanding to the least."""

    RULE = 1
    TASK = 2
    NUMBER = 3
    INVENTED = 4


@dataclass(frozen=True, eq=False)
class Transform(ABC):
    """One belief of an observer. `rule.fact` is what is true, and `rule.without` the belief."""

    kind: ClassVar[str] = "custom"
    enables: ClassVar[bool] = True
    """False if a plan that cannot be carried out never can after this transform either."""
    local: ClassVar[bool] = False
    """True if it keeps the features and changes a few states, so that most values stay."""

    rule: Rule

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.rule.name}"

    @property
    def text(self) -> str:
        return say("transform", belief=self.rule.without)

    @property
    def standing(self) -> Standing:
        return Standing.RULE

    @property
    def target(self) -> str:
        """Transforms with the same target contradict each other, and are never combined."""
        return self.id

    @abstractmethod
    def apply(self, model: Model) -> Model: ...

    def _with_actions(self, model: Model, change: Callable[[Action], Action]) -> Model:
        """An action is changed once, so the many sets with this transform share its encoding."""
        changed = _changed_by(self)
        for action in model.actions:
            if action not in changed:
                changed[action] = change(action)
        return model.with_actions(changed.__getitem__)

    def map_state(self, state: State) -> State:
        """The state mapping function, phi in the paper."""
        return state

    def map_action(self, name: str) -> str:
        """The action mapping function, psi in the paper."""
        return name


@once
def _changed_by(transform: Transform) -> WeakKeyDictionary[Action, Action]:
    return WeakKeyDictionary()
