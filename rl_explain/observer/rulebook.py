"""A world's rules as things to teach: what each rests on, where it shows, and a test of it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.model import Action, Rule, State
from howcome.rl_explain.model.dynamics import Step, step
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import number, say
from howcome.rl_explain.solver.policy_iteration import Solution, solve
from howcome.rl_explain.solver.trajectory import trajectory
from howcome.rl_explain.transforms import catalogue
from howcome.rl_explain.transforms.transform import Standing, Transform

_STATES_SAMPLED = 150
_MAX_STATES = 30_000


@dataclass(frozen=True)
class Example:
    """`text` is a clause about what happens in `state`."""

    state: State
    text: str


@dataclass(frozen=True)
class Puzzle:
    """A state in which the best action is another one for someone who misses a rule."""

    state: State
    best: Action
    tempting: Action
    worse: tuple[Action, ...]


class Rulebook:
    """All that an observer can miss about a world, by subject. Invented rules are left out."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._real = solve(explore(world.model))
        self._trajectory = trajectory(self._real.graph, self._real.policy)
        self.transforms = [
            transform
            for transform in catalogue.ground(world, self._trajectory)
            if transform.standing is not Standing.INVENTED
        ]
        self.by_subject: dict[str, Transform] = {}
        for transform in self.transforms:
            self.by_subject.setdefault(transform.rule.subject, transform)

    def rests_on(self, subject: str) -> tuple[str, ...]:
        """The rules of the quantities that a rule's actions use or change: refuelling, on fuel."""
        features = self.world.model.features
        quantities = {feature: feature.rule.subject for feature in features if feature.rule}
        if subject in quantities.values():
            return ()
        touched = {
            effect.feature
            for action in self.world.model.actions
            if any(need.rule.subject == subject for need in action.preconditions)
            for outcome in action.outcomes
            for effect in outcome.effects
            if effect.rule is None  # what it merely uses up on the way is beside the point
        }
        needed = (name for feature, name in quantities.items() if feature in touched)
        return tuple(name for name in dict.fromkeys(needed) if name in self.by_subject)

    def example(self, subject: str) -> Example | None:
        """The first of the states near the agent's trajectory in which the rule shows."""
        return self._examples.get(subject)

    def puzzle(self, subject: str, used: Collection[State] = ()) -> Puzzle | None:
        """None if the rule changes no choice near the agent's states, or is too costly to lift."""
        transform = self.by_subject[subject]
        states = [transform.map_state(state) for state in self._states.values()]
        with suppress(TooManyStatesError):
            model = transform.apply(self.world.model)
            mistaken = solve(explore(model, states, max_states=_MAX_STATES))
            for real, state in zip(self._states, states, strict=True):
                puzzle = self._puzzle_in(real, mistaken, mistaken.graph.roots[state])
                if puzzle and puzzle.state not in used:
                    return puzzle
        return None

    @cached_property
    def _states(self) -> dict[int, State]:
        graph = self._real.graph
        nearest = range(min(len(graph), _STATES_SAMPLED))
        return {index: graph.state(index) for index in nearest}

    @cached_property
    def _examples(self) -> dict[str, Example]:
        model = self.world.model
        examples: dict[str, Example] = {}
        for state in [*(move.state for move in self._trajectory), *self._states.values()]:
            for action in model.named.values():
                if _fails_more_than_once(action, state):
                    continue
                for subject, text in self._shown_by(step(model, state, action)):
                    examples.setdefault(subject, Example(state, text))
        return examples

    def _shown_by(self, taken: Step) -> Iterator[tuple[str, str]]:
        words = {"agent": self.world.agent_noun, "action": taken.action.phrase}
        if taken.unmet:
            rule = taken.unmet.rule
            template = "example.fails" if rule.event else "example.impossible"
            yield rule.subject, say(template, event=rule.event, **words)
        # An event may come about in several ways, as a slip does to either side.
        chances: dict[tuple[str, str], list[float]] = defaultdict(list)
        for outcome in taken.transitions:
            arrival = (outcome.arrival.rule,) if outcome.arrival else ()
            rules = _with_events([*arrival, *outcome.outcome.rules])
            for shown in dict.fromkeys((rule.subject, rule.event) for rule in rules):
                chances[shown].append(outcome.probability)
        for (subject, event), ways in chances.items():
            certain = len(ways) == len(taken.transitions)
            template = "example.leads" if certain else "example.may_lead"
            chance = f"{number(100 * sum(ways), digits=2)}%"
            yield subject, say(template, event=event, chance=chance, **words)

    def _puzzle_in(self, state: int, mistaken: Solution, mistaken_state: int) -> Puzzle | None:
        real, named = self._real, self.world.model.named
        choices = range(*real.graph.first_choice[state : state + 2])
        best = [real.graph.name(choice) for choice in choices if real.is_best(state, choice)]
        tempting = mistaken.graph.name(mistaken.policy.item(mistaken_state))
        if tempting is None or tempting in best or len(best) != 1 or best[0] is None:
            return None
        own = mistaken.best_named(mistaken_state, best[0])
        if own is not None and mistaken.is_best(mistaken_state, own):
            return None
        by_value = (
            real.graph.name(choice) for choice in sorted(choices, key=lambda c: -real.q[c])
        )
        worse = [named[name] for name in by_value if name and name not in (best[0], tempting)]
        return Puzzle(real.graph.state(state), named[best[0]], named[tempting], tuple(worse[:1]))


def _fails_more_than_once(action: Action, state: State) -> bool:
    """An attempt that breaks two rules is a poor example of either."""
    failures = (need for need in action.preconditions if not need.condition.holds(state))
    return next(failures, None) is not None and next(failures, None) is not None


def _with_events(rules: Sequence[Rule]) -> Iterator[Rule]:
    return (rule for rule in rules if rule.event)
