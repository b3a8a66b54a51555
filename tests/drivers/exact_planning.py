"""The block MDP in plain Python, solved by dynamic programming: the oracle for the search."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from howcome.explainer.planning.block_mdp import FINAL_REWARD, BlockMDP, Settled

State: TypeAlias = tuple[int, ...]
Action: TypeAlias = tuple[int, int]  # fact, move


class Outcome(NamedTuple):
    chance: float
    reward: float
    state: State


class ExactSolution:
    """Its time grows exponentially with the facts of the block; four to six are within reach."""

    def __init__(self, mdp: BlockMDP) -> None:
        self.start: State = tuple(mdp.start.tolist())
        self._mdp = mdp
        self._chance = mdp.chance.tolist()
        self._success = mdp.success.tolist()
        self._failure = mdp.failure.tolist()
        self._length = mdp.length.tolist()
        self._requires = [row.nonzero()[0].tolist() for row in mdp.requires]
        self._interchangeable = not mdp.requires.any()
        self._values: dict[State, float] = {}

    def actions(self, state: State) -> Iterator[Action]:
        for fact, row in enumerate(state):
            chances = self._chance[row]
            yield from ((fact, move) for move, chance in enumerate(chances) if chance > 0)

    def outcomes(self, state: State, action: Action) -> tuple[Outcome, Outcome]:
        """Success and failure."""
        fact, move = action
        row = state[fact]
        waiting = sum(state[other] > Settled.PARKED for other in self._requires[fact])
        still_open = sum(other > Settled.PARKED for other in state)
        cost = self._length[row][move] * (1 + self._mdp.surcharge * waiting)
        cost *= still_open if self._mdp.waiting_costs else 1

        def reaching(after: int, chance: float) -> Outcome:
            reward = self._mdp.worth * (after == Settled.GROUNDED) - cost
            if after <= Settled.PARKED and still_open == 1:
                reward += FINAL_REWARD
            return Outcome(chance, reward, (*state[:fact], after, *state[fact + 1 :]))

        chance = self._chance[row][move]
        success = reaching(self._success[row][move], chance)
        return success, reaching(self._failure[row][move], 1 - chance)

    def action_values(self, state: State) -> dict[Action, float]:
        """The value of making each move once, and the best ones from then on."""
        return {
            action: sum(
                chance * (reward + self.value(after))
                for chance, reward, after in self.outcomes(state, action)
            )
            for action in self.actions(state)
        }

    def value(self, state: State) -> float:
        key = tuple(sorted(state)) if self._interchangeable else state
        if key not in self._values:
            values = (self._persisting(key, action) for action in self.actions(key))
            self._values[key] = max(values, default=0.0)
        return self._values[key]

    def _persisting(self, state: State, action: Action) -> float:
        """The value of making a move until the state changes."""
        outcomes = self.outcomes(state, action)
        rewards = sum(outcome.chance * outcome.reward for outcome in outcomes)
        changes = [outcome for outcome in outcomes if outcome.state != state]
        later = sum(outcome.chance * self.value(outcome.state) for outcome in changes)
        return (rewards + later) / sum(outcome.chance for outcome in changes)
