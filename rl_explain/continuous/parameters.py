"""The search over an environment's physical parameters, and its answer."""

import time
from collections.abc import Iterator
from functools import cache

import numpy as np

from howcome.rl_explain.actors.actor import Actor
from howcome.rl_explain.actors.pretrained.agent import PretrainedActor
from howcome.rl_explain.answer import Answer, Behaviour, Belief, Explanation, SearchReport, Verdict
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.evaluators.grid import Controller, Run, best_controller, grid_points, run
from howcome.rl_explain.observer import paths
from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.phrases import apart, listed, number, paragraph, say, steps
from howcome.rl_explain.render.report import Illustrated
from howcome.rl_explain.worlds.gym.continuous import ContinuousWorld

# The smallest change comes first. Each is tried as a factor and as a divisor.
FACTORS = (1.25, 1.5, 2, 3, 4)
NEAR_BEST = 0.1
TIE = 0.01
KIND = "parameter"


def beliefs(world: ContinuousWorld, factor: float) -> Iterator[tuple[str, float, Belief]]:
    for scale in (factor, 1 / factor):
        for name, noun in world.parameters.items():
            old = world.value_of(name)
            words = {"noun": noun, "old": number(old), "new": number(old * scale)}
            fact = say("parameter.fact" if abs(scale) > 1 else "parameter.fact_high", **words)
            text = say("transform", belief=say("parameter.without", **words))
            yield (
                name,
                old * scale,
                Belief(f"{KIND}:{name}={old * scale:.4g}", KIND, text, name, fact),
            )


def explain_continuous(
    world: ContinuousWorld, plan: Plan | None, actor: Actor, budget: Budget
) -> Illustrated:
    answer, runs = _answer(
        world, plan, actor if isinstance(actor, PretrainedActor) else None, budget
    )

    def picture() -> bytes:
        from howcome.rl_explain.render.pictures.curves import (
            draw_curves,  # matplotlib is slow to import
        )

        titles = say("picture.actual"), say("picture.expected")
        points = (each.points for each in runs)
        return draw_curves(world.dimensions, dict(zip(titles, points, strict=False)))

    return Illustrated.of(answer, world, picture)


def _answer(
    world: ContinuousWorld, plan: Plan | None, agent: PretrainedActor | None, budget: Budget
) -> tuple[Answer, list[Run]]:
    """The answer, with the agent's run and the expected one."""
    best = _lazily(world)
    own = run(world, _controller(agent) if agent else best)
    does = say("continuous.does", agent=world.agent_noun, way=paths.opening(world, own.actions)[0])
    note = "" if agent else say("continuous.grid", points=f"{grid_points(world):,}")
    behaviour = Behaviour(own.actions, own.value)
    if plan is None:
        text = paragraph(does, say("continuous.tour", outcome=_outcome(world, own)), note)
        return Answer(None, text, (), behaviour, None, _report(budget), f"{own.actions[-1]}*"), [
            own
        ]

    expected = run(world, best, plan)
    planned = expected.actions if plan.forever else expected.actions[: len(plan)]
    value, own_value = apart(expected.value, own.value)
    yours = say(
        "continuous.your_way", outcome=_outcome(world, expected), value=value, own=own_value
    )
    found: list[Explanation] = []
    if own.actions[: len(planned)] == planned:
        verdict, said = Verdict.AS_EXPECTED, say("continuous.as_expected")
    elif abs(expected.value - own.value) <= TIE * abs(own.value):
        verdict, said = Verdict.EQUALLY_GOOD, paragraph(yours, say("continuous.as_good"))
    elif expected.value > own.value:
        verdict, said = Verdict.AGENT_SUBOPTIMAL, paragraph(yours, say("continuous.better"))
    elif _near_best(expected, own):
        verdict, said = Verdict.UNEXPLAINED, paragraph(yours, say("continuous.a_little_worse"))
    elif found := _search(world, plan, expected, budget):
        verdict, said = (
            Verdict.EXPLAINED,
            paragraph(yours, found[0].text, say("stand_in") if agent else ""),
        )
    else:
        nouns = listed([*world.parameters.values()] or [say("continuous.anything")], "or")
        failure = say("stopped") if budget.spent else say("continuous.unexplained", nouns=nouns)
        verdict, said = Verdict.UNEXPLAINED, paragraph(yours, failure)
    text = paragraph(does, said, note)
    anticipated = Behaviour(planned, expected.value)
    return Answer(verdict, text, tuple(found), behaviour, anticipated, _report(budget)), [
        own,
        expected,
    ]


def _search(world: ContinuousWorld, plan: Plan, real: Run, budget: Budget) -> list[Explanation]:
    for factor in FACTORS:
        found: list[Explanation] = []
        for name, value, belief in beliefs(world, factor):
            if budget.spent:
                return found
            budget.count_node(1)
            with world.with_parameter(name, value):
                best = _lazily(world)
                changed = run(world, best, plan)
                # An endless plan runs without any solving, and most changes do not help it.
                if changed.value > real.value and _near_best(changed, run(world, best)):
                    found.append(_explanation(world, belief, changed))
        if found:
            return found
    return []


def _explanation(world: ContinuousWorld, belief: Belief, changed: Run) -> Explanation:
    clause = belief.text.removeprefix(say("transform", belief=""))
    text = say(
        "continuous.explained", fact=belief.fact, belief=clause, outcome=_outcome(world, changed)
    )
    return Explanation(text, 1, 1.0, 1.0, (belief,), changed.actions)


def _lazily(world: ContinuousWorld) -> Controller:
    """The best controller under the parameters that hold when it is first used."""
    solved = cache(lambda: best_controller(world))
    return lambda point: solved()(point)


def _controller(agent: PretrainedActor) -> Controller:
    return lambda point: int(np.argmax(agent.rate([tuple(point.tolist())])[0]))


def _near_best(expected: Run, best: Run) -> bool:
    return expected.value >= best.value - NEAR_BEST * abs(best.value)


def _outcome(world: ContinuousWorld, episode: Run) -> str:
    template = "continuous.outcome.ends" if episode.ends else "continuous.outcome.runs_out"
    return say(template, event=world.goal, steps=steps(len(episode.actions)))


def _report(budget: Budget) -> SearchReport:
    seconds = time.monotonic() - budget.began
    return SearchReport(KIND, budget.progress.nodes, seconds, not budget.spent, ())
