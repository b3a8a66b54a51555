"""What an actor is."""

from typing import Protocol

from howcome.rl_explain.solver.policy_iteration import Policy, Solution


class Actor(Protocol):
    def policy(self, solution: Solution) -> Policy:
        """A choice for each state of `solution.graph`.

        The verdicts need the optimal values of every model anyway, so they come along. An actor
        that learns uses the graph alone, and holds its own generator.
        """
