"""Are the explanations right? Plant false beliefs, derive the observer's plan, and ask why.

python benchmarks/explanations.py [WORLD ...]
"""

import sys
from collections import Counter, defaultdict
from dataclasses import dataclass

from planting import Planted, surprised_observers

from howcome.rl_explain import Answer, World, explain, load_world, world_names
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.solver.policy_iteration import solve
from howcome.rl_explain.solver.trajectory import trajectory
from howcome.rl_explain.transforms import catalogue
from howcome.rl_explain.transforms.precondition_relaxation import obstacles
from howcome.rl_explain.transforms.transform import Standing

SEED = 0
# For one, two and three planted transforms: the draws, and the most cases to keep of them.
DRAWS = {1: (400, 40), 2: (400, 12), 3: (400, 4)}
HEADER = (
    "| world | cases of 1, 2, 3 | listed | first | reproduces the plan | several fit | "
    "first, of rules |\n| --- | --- | --- | --- | --- | --- | --- |"
)


@dataclass(frozen=True)
class Case:
    """A planted belief and what was answered. `smallest`: nothing smaller explains its plan."""

    planted: Planted
    answers: list[frozenset[str]]
    reproduces: bool
    smallest: bool
    bans: frozenset[str]

    @property
    def belief(self) -> frozenset[str]:
        return frozenset(each.rule.subject for each in self.planted.transforms)

    @property
    def first(self) -> bool:
        return self.answers[:1] == [self.belief]

    @property
    def first_but_for_bans(self) -> bool:
        """Whether the first answer differs from the belief at most in which moves it bans."""
        bans = {t.rule.subject for t in self.planted.transforms if t.standing is Standing.INVENTED}
        return bool(self.answers) and self.answers[0] - self.bans == self.belief - bans

    @property
    def of_rules(self) -> bool:
        """Nothing in it is a changed number or an invented requirement."""
        return all(each.standing < Standing.NUMBER for each in self.planted.transforms)


def reproduces(world: World, planted: Planted, answer: Answer) -> bool:
    """Rebuild the first answer's model from its ids, solve all of it, and walk the plan."""
    if answer.verdict != "explained":
        return False
    real = solve(explore(world.model))
    known = catalogue.ground(world, trajectory(real.graph, real.policy))
    known += obstacles(world.model, planted.plan.replay)
    model = world.model
    for belief in answer.explanations[0].transforms:
        model = catalogue.find(known, belief.id).apply(model)
    solution = solve(explore(model))
    visits = planted.plan.visits(solution)
    best = [
        each.choice is not None and solution.is_best(each.state, each.choice) for each in visits
    ]
    return len(best) == len(planted.plan) and all(best)


def cases(world: World, size: int) -> list[Case]:
    draws, most = DRAWS[size]
    asked: list[Case] = []
    for planted in surprised_observers(world, size, SEED, draws):
        answer = explain(world, planted.plan, budget=120)
        found = answer.explanations if answer.verdict == "explained" else ()
        beliefs = [frozenset(each.subject for each in one.transforms) for one in found]
        smallest = not found or found[0].distance >= size
        named = (each for one in found for each in one.transforms)
        bans = frozenset(each.subject for each in named if each.kind == "precondition_addition")
        asked.append(Case(planted, beliefs, reproduces(world, planted, answer), smallest, bans))
        if sum(case.smallest for case in asked) == most:
            break
    return asked


def ceiling(found: list[Case]) -> int:
    """The most cases that any ranking could get first, since one plan gets one answer."""
    beliefs = defaultdict(Counter)
    for case in found:
        beliefs[case.planted.plan][case.belief] += 1
    return sum(max(counts.values()) for counts in beliefs.values())


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes) / len(outcomes):.0%}" if outcomes else "-"


def row(name: str, found: list[Case]) -> str:
    sizes = Counter(len(case.planted.transforms) for case in found)
    cells = [
        name,
        ", ".join(str(sizes[size]) for size in DRAWS),
        share([case.belief in case.answers for case in found]),
        share([case.first for case in found]),
        share([case.reproduces for case in found]),
        share([len(case.answers) > 1 for case in found]),
        share([case.first for case in found if case.of_rules]),
    ]
    return f"| {' | '.join(cells)} |"


def main(names: list[str]) -> None:
    print(HEADER)
    everything, others, best = [], [], 0
    for name in names:
        asked = [case for size in DRAWS for case in cases(load_world(name), size)]
        found = [case for case in asked if case.smallest]
        others += [case.reproduces for case in asked if not case.smallest]
        print(row(f"`{name}`", found), flush=True)
        everything += found
        best += ceiling(found)
    print(row("all", everything))
    first = sum(case.first for case in everything)
    print(f"\nFirst in {first} of {len(everything)} cases; no ranking could pass {best}.")
    print(f"With all bans as one belief: {sum(case.first_but_for_bans for case in everything)}.")
    print(f"Of rules alone: {sum(case.of_rules for case in everything)} cases.")
    print(f"{len(others)} more plans had a smaller explanation; {sum(others)} reproduce.")


if __name__ == "__main__":
    main(sys.argv[1:] or list(world_names()))
