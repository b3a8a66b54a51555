from dataclasses import replace

import pytest

from howcome.rl_explain import World, check_world, explain, load_world, world_names
from howcome.rl_explain.model import (
    Action,
    Features,
    Model,
    Outcome,
    Reward,
    Rule,
    StateEvent,
    equals,
    shift,
)


@pytest.mark.parametrize("name", world_names())
def test_nothing_is_wrong_with_a_bundled_world(name):
    assert check_world(load_world(name)) == []


def line(*actions):
    features = Features()
    cell = features.add("cell", range(3))
    end = StateEvent(Rule("end"), equals(cell, 2), (Reward("end", 1, "the end"),), ends=True)
    built = tuple(Action(name, name, outcomes(cell)) for name, outcomes in actions)
    return World(name="line", model=Model(tuple(features), built, (0,), (end,)))


def forward(cell):
    return (Outcome((shift(cell, 1),)),)


@pytest.mark.parametrize(
    ("world", "problem"),
    [
        (line(("go", forward), ("go", forward)), "2 actions are named 'go'"),
        (line(("go", lambda _: ())), "'go' has no outcome"),
        (line(("go", lambda _: forward(Features().add("other", range(3))))), "feature 'other'"),
        (
            line(("wait", lambda _: (Outcome(),))),
            "No arrival that ends the episode can be reached",
        ),
        (replace(line(("go", forward)), question="fly"), "Unknown action 'fly'"),
    ],
)
def test_the_checker_names_what_is_wrong(world, problem):
    assert problem in " ".join(check_world(world))


def test_the_report_holds_the_rule_the_picture_and_the_command_and_loads_nothing():
    world = replace(load_world("fuel-taxi"), description="<script>alert(1)</script>")
    answer = explain(world, "north")

    page = answer.to_html("howcome why fuel-taxi --expect north")

    assert '<p class="rule">Every move burns fuel' in page
    assert "As if there were no walls" in page
    assert "howcome why fuel-taxi --expect north" in page
    assert 'src="data:image/png' in page
    assert "<script>alert" not in page
    assert "http" not in page.partition("base64")[0]
    assert answer._repr_html_().partition("<main")[2][:500] in page


def test_with_no_expectation_the_detour_to_the_station_is_the_first_surprise():
    first = explain(load_world("fuel-taxi")).surprises[0]

    assert (first.step, first.belief.subject) == (1, "fuel")
