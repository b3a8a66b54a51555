"""Text, table, picture and player tell of the same figures, route and step numbers."""

import re
import shlex
from dataclasses import replace
from functools import cache

import gymnasium
import numpy as np
import pytest

from howcome.rl_explain import configure_world, explain, load_gym, load_world, world_names
from howcome.rl_explain.model.dynamics import step

GYMNASIUM = ["FrozenLake-v1", "CliffWalking-v1", "CliffWalkingSlippery-v1", "Taxi-v4"]
FIGURE = r"(?:worth|gets only|and yours|yours at best) (-?\d+(?:\.\d+)?)"


@cache
def world_of(name):
    if name in world_names():
        return load_world(name)
    samples = {"samples": 2_000} if name == "Blackjack-v1" else {}
    world = load_gym(gymnasium.make(name), np.random.default_rng(0), **samples)
    return configure_world(world, episodes=1)


def random_plan(world, generator):
    """Up to four actions, of which all but the last can be chosen."""
    model, state, plan = world.model, world.model.start, []
    for _ in range(generator.integers(1, 5)):
        steps = [step(model, state, action) for action in model.named.values()]
        allowed = [one for one in steps if one.transitions and not one.unmet]
        if not allowed:
            break
        taken = allowed[generator.integers(len(allowed))]
        plan.append(taken.action.name)
        if taken.likeliest.ends:
            break
        state = taken.likeliest.state
    return " ".join(plan)


def numbered(trace):
    """Each step's phrase by its number, as the list under a picture has them."""
    steps = {}
    for line in trace.numbered_steps():
        if found := re.fullmatch(r"(?:.*: )?(\d+)(?:-(\d+))? (.*)", line):
            first = int(found[1])
            steps |= dict.fromkeys(range(first, int(found[2] or first) + 1), found[3])
    return steps


@pytest.mark.parametrize("name", [*world_names(), *GYMNASIUM, "Blackjack-v1"])
def test_all_views_of_an_answer_agree(name):
    generator = np.random.default_rng(len(name))
    for steps_before in (0, 0, 7):
        world = replace(world_of(name), steps_before=steps_before)
        plan = random_plan(world, generator)
        answer = explain(world, plan, depth=1)
        own, yours = traces = answer.ways()

        cells = [cell for _, row in answer.evidence_table() for cell in row]
        table = [float(cell) for cell in cells if re.fullmatch(r"-?\d+\.\d{4}", cell)]
        for figure in map(float, re.findall(FIGURE, answer.text)):
            assert pytest.approx(figure, rel=0.006, abs=1e-4) in table, (plan, answer.text)

        for number, place in re.findall(r"[Aa]t step (\d+)(?: \(([^)]*)\))?", answer.text):
            assert int(number) in numbered(yours), (plan, answer.text)
            assert place in ("", world.locate(yours.states[int(number) - steps_before - 1]))

        if (at := answer.difference) and not at.tie_step:
            assert answer.agent.actions[at.step - 1 :][:1] == at.instead[:1], (plan, answer.text)
        assert bool(at and at.tie_step) == ("that is a tie" in answer.text)

        views = {view["title"]: view for view in answer.player(traces, lambda *_: "")}
        for trace in (own, yours):
            statuses = [frame["status"] for frame in views[trace.title]["frames"]]
            for number, phrase in numbered(trace).items():
                assert re.match(
                    rf"Step {number} of \d+: {re.escape(phrase)}", statuses[number - trace.first]
                )


def test_the_cliff_and_the_fall_are_drawn_and_told():
    answer = explain(world_of("CliffWalking-v1"), "right right")

    assert "fall off the cliff at step 1" in answer.text
    assert "-112" not in answer.text
    assert "| @" + "   O" * 10 in answer.drawing()
    assert "1-2 go right and fall off the cliff" in answer.drawing()
    assert answer.expected.value == pytest.approx(-199 - 0.99**2 * (1 - 0.99**13) / 0.01)


def test_a_tie_on_the_way_is_told_and_no_route_that_the_picture_lacks():
    answer = explain(load_world("frozen-lake", is_slippery=False), "right down")

    assert "that is a tie" in answer.text
    assert "would go right, rather than go down." in answer.text
    assert answer.explanations[0].transforms[0].id == "precondition_relaxation:hole-at-1-1"


def test_the_flags_that_a_report_offers_ask_about_its_own_state():
    taxi = load_world("fuel-taxi")
    answer = explain(configure_world(taxi, state="row=2,fuel=30"))
    own, *_, policy = answer.figures().player

    def state_in(frame):
        words = shlex.split(frame["options"][0]["sends"].partition("ask with")[2])
        return configure_world(taxi, state=words[words.index("--state") + 1]).model.start

    assert state_in(own["frames"][1]) == answer.world.model.start
    assert [state_in(frame) for frame in policy["frames"]] == [
        decision.state for _, decision in sorted(answer.policy.cells.items())
    ]


def test_the_last_frame_shows_the_passenger_delivered():
    own = explain(load_world("fuel-taxi")).figures().player[0]

    assert "is aboard" in own["frames"][-2]["status"]
    assert "has arrived at B" in own["frames"][-1]["status"]
