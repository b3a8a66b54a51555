"""The exact solver as an actor."""

from howcome.rl_explain.solver.policy_iteration import Policy, Solution


class Optimal:
    """Takes a best action; among equals, the first in the model's order."""

    def policy(self, solution: Solution) -> Policy:
        return solution.policy
