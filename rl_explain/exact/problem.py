"""The RLPE problem (the paper's definition 5), and the test of one candidate explanation."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from howcome.rl_explain.actors.actor import Actor
from howcome.rl_explain.actors.algorithm import Trained
from howcome.rl_explain.answer import FirstDifference, Rating
from howcome.rl_explain.exact.evidence import ends_well
from howcome.rl_explain.model import Model, State
from howcome.rl_explain.model.dynamics import step
from howcome.rl_explain.model.graph import MAX_STATES, Graph, explore
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.expectation import Expectation, Plan, Visit
from howcome.rl_explain.observer.paths import hazard
from howcome.rl_explain.question import Candidate
from howcome.rl_explain.search.evaluation import Evaluation
from howcome.rl_explain.solver.policy_iteration import Policy, Solution, solve
from howcome.rl_explain.solver.trajectory import can_end, trajectory

# Relaxed models can explode, so a candidate may have only so many more states than the real one.
_GROWTH = 20
_SMALLEST_CAP = 100_000


class Difference(NamedTuple):
    """A step of the expectation at which the agent makes another `choice` in the real model."""

    step: int
    expected: Visit
    choice: int
    action: str | None
    tie: bool


@dataclass(frozen=True, eq=False)
class Problem:
    """`real` solves the world's model, and `policy` is what the actor does there.

    Attributes:
        trained: A learner's agents in the real model, by run, as far as they have been needed.
    """

    world: World
    actor: Actor
    expectation: Expectation
    real: Solution
    policy: Policy
    trained: dict[int, Trained] = field(default_factory=dict)

    @cached_property
    def visits(self) -> list[Visit]:
        return self.expectation.visits(self.real)

    @cached_property
    def differences(self) -> list[Difference]:
        differences = []
        for position, visit in enumerate(self.visits):
            own = self.policy.item(visit.state)
            if own != visit.choice:
                tie = visit.choice is not None and not (
                    self.real.better(own, visit.choice) or self.real.better(visit.choice, own)
                )
                name = self.real.graph.name(own)
                differences.append(Difference(position, visit, own, name, tie))
        return differences

    @cached_property
    def pivot(self) -> Difference | None:
        """The first difference that is no tie: the thing to explain."""
        return next((difference for difference in self.differences if not difference.tie), None)

    @cached_property
    def first_difference(self) -> FirstDifference | None:
        """The pivot, or else the first tie, in terms that need no graph."""
        at = self.pivot or next(iter(self.differences), None)
        if at is None:
            return None
        real, model, expected = self.real, self.world.model, at.expected.choice
        own = real if self.policy is real.policy else solve(real.graph, self.policy)
        better = expected is not None and (
            real.better(expected, at.choice) or self._gets_nowhere(at, expected, own)
        )
        moves = trajectory(real.graph, self.policy, at.expected.state)
        last = step(model, moves[-1].state, model.named[moves[-1].action]) if moves else None
        ending = hazard(last.likeliest) if last and last.transitions else None
        return FirstDifference(
            step=at.step + 1,
            action=at.expected.action,
            instead=tuple(move.action for move in moves),
            rating=Rating.TIE if at.tie else Rating.BETTER if better else Rating.WORSE,
            agent_value=own.q.item(at.choice),
            best_value=real.q.item(at.choice),
            expected_value=None if expected is None else real.q.item(expected),
            state=real.graph.state(at.expected.state),
            hazard=ending.event if ending else "",
            tie_step=None if at is self.differences[0] else self.differences[0].step + 1,
            hopeless=expected is not None and bool(real.is_hopeless(expected)),
        )

    def _gets_nowhere(self, at: Difference, expected: int, own: Solution) -> bool:
        """No rule of the world is behind the choice of an agent that then never finishes."""
        real, state = self.real, at.expected.state
        return (
            real.q.item(expected) > own.q.item(at.choice)
            and not can_end(real.graph, self.policy, state)
            and can_end(real.graph, real.policy, state)
        )

    @cached_property
    def baseline(self) -> Evaluation:
        return self.judge((), self.real, self.policy)

    def transformed(self, candidate: Candidate) -> Model:
        model = self.world.model
        for transform in candidate:
            model = transform.apply(model)
        return model

    def expected(self, candidate: Candidate) -> Expectation:
        """The expectation, through the composite state and action mappings (definition 6)."""
        expectation = self.expectation
        for transform in candidate:
            expectation = expectation.mapped(transform)
        return expectation

    def solve(
        self,
        candidate: Candidate,
        deadline: float,
        *,
        bounded: bool = False,
        max_states: int = MAX_STATES,
    ) -> Solution:
        """Raises TooManyStatesError past the cap on states, or the deadline."""
        graph = explore(
            self.transformed(candidate),
            self.expected(candidate).states,
            max_states=min(
                max(_GROWTH * len(self.real.graph), _SMALLEST_CAP), max_states, MAX_STATES
            ),
            deadline=deadline,
            bounded=bounded,
        )
        like = self.real if all(transform.local for transform in candidate) else None
        return solve(graph, deadline=deadline, like=like)

    def evaluate(self, candidate: Candidate, deadline: float) -> Evaluation:
        """Solve the transformed model, and ask the actor once what it does there."""
        solution = self.solve(candidate, deadline)
        return self.judge(candidate, solution, self.actor.policy(solution))

    def judge(self, candidate: Candidate, solution: Solution, policy: Policy) -> Evaluation:
        """Compare a policy in a transformed model with the expectation (definition 7)."""
        expectation = self.expected(candidate)
        visits = expectation.visits(solution)
        length = max(len(expectation), len(visits))
        if not solution.graph.whole:
            # Off the best trajectories, values are only bounds, and can confirm nothing.
            visits = list(takewhile(lambda visit: _satisfied(visit, solution, policy), visits))
        met = {n: visit for n, visit in enumerate(visits) if _satisfied(visit, solution, policy)}
        taken = sum(policy[visit.state] == visit.choice for visit in visits)
        turned = [
            difference
            for difference in self.differences
            if not difference.tie
            and difference.step in met
            and (
                (
                    self._is_forbidden(difference.expected)
                    and _is_worth_something(met[difference.step], solution)
                )
                or _beats(met[difference.step], _mapped(difference.action, candidate), solution)
            )
            and _is_purposeful(met[difference.step], solution)
        ]
        spares = self._spares_the_ending(candidate, solution.graph, visits)
        return Evaluation(
            transforms=candidate,
            satisfaction=len(met) / length,
            strict_satisfaction=int(taken) / length,
            missed=tuple(n for n in range(length) if n not in met),
            explains=len(met) == length and self.pivot in turned and spares,
            helps=bool(turned),
            actions=_actions_keeping_to(list(met.values()), solution, policy) if turned else (),
        )

    def _is_forbidden(self, visit: Visit) -> bool:
        """Then it is enough that a transform makes the action as good as the agent's."""
        model = self.world.model
        if visit.choice is None:
            return True
        taken = step(model, self.real.graph.state(visit.state), model.named[visit.action])
        return taken.futile or (self._fatal_state is not None and visit == self.visits[-1])

    @cached_property
    def _fatal_state(self) -> State | None:
        """The state that a plan's last step aims at, if to arrive there ends the episode badly."""
        plan = self.expectation
        if not isinstance(plan, Plan) or plan.forever or len(self.visits) < len(plan):
            return None
        *_, last = plan.replay(self.world.model)
        aim = last.likeliest if last.transitions and not last.unmet else None
        return aim.state if aim and aim.arrival and aim.ends and hazard(aim) else None

    def _spares_the_ending(
        self, candidate: Candidate, graph: Graph, visits: Sequence[Visit]
    ) -> bool:
        """Whoever steps into a hole has missed it, unless they expect the goal there."""
        if (state := self._fatal_state) is None:
            return True
        for transform in candidate:
            state = transform.map_state(state)
        arrival = graph.model.arrival(state)
        if not (arrival and arrival.ends):
            return True
        if not visits or (choice := visits[-1].choice) is None:
            return False
        action = graph.model.actions[graph.action.item(choice)]
        return ends_well(step(graph.model, graph.state(visits[-1].state), action).likeliest)


def _satisfied(visit: Visit, solution: Solution, policy: Policy) -> bool:
    if visit.choice is None:
        return False
    own = policy.item(visit.state)
    return own == visit.choice or (
        solution.is_best(visit.state, own) and solution.is_best(visit.state, visit.choice)
    )


def _is_worth_something(visit: Visit, solution: Solution) -> bool:
    """With no reward left anywhere, any plan is as good as any other."""
    return visit.choice is not None and solution.q.item(visit.choice) != 0


def _mapped(action: str | None, candidate: Candidate) -> str | None:
    for transform in candidate:
        action = action and transform.map_action(action)
    return action


def _beats(visit: Visit, action: str | None, solution: Solution) -> bool:
    other = solution.best_named(visit.state, action) if action else None
    return other is None or (visit.choice is not None and solution.better(visit.choice, other))


def _is_purposeful(visit: Visit, solution: Solution) -> bool:
    """Nobody expects an action because they think it fails, or that nothing matters any more."""
    graph = solution.graph
    choices = range(*graph.first_choice[visit.state : visit.state + 2])
    if len(choices) > 1 and all(solution.is_best(visit.state, choice) for choice in choices):
        return False
    if len(choices) == 1 and solution.is_hopeless(choices[0]):
        return False
    return not step(graph.model, graph.state(visit.state), graph.model.named[visit.action]).futile


def _actions_keeping_to(
    visits: Sequence[Visit], solution: Solution, policy: Policy
) -> tuple[str, ...]:
    policy = policy.copy()
    for state, _, choice in visits:
        if choice is not None:
            policy[state] = choice
    return tuple(move.action for move in trajectory(solution.graph, policy))
