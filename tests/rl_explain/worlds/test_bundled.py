"""The bundled worlds, against counts and values worked out by hand."""

import re

import pytest

from howcome.rl_explain import configure_world, explain, list_transforms, load_world, world_names
from howcome.rl_explain.model.dynamics import replay
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.observer.parsing import parse_plan

WORLDS = {name: load_world(name) for name in world_names()}


def discounted(*rewards):
    return sum(reward * 0.99**step for step, reward in enumerate(rewards))


def last_step(name, plan):
    world = WORLDS[name]
    return list(replay(world.model, parse_plan(world, plan).actions))[-1]


@pytest.mark.parametrize(
    ("name", "belief"),
    [
        ("sokoban", "precondition_relaxation:can-pull"),
        ("blocks", "precondition_relaxation:not-buried"),
        ("hanoi", "precondition_relaxation:not-too-large"),
        ("snake", "precondition_relaxation:not-body-ahead"),
        ("rearrangement", "precondition_relaxation:not-shelf-taken"),
        ("tireworld", "likely_outcome:no-flat-tyre"),
        ("exploding-blocks", "likely_outcome:no-exploded"),
        ("two-agent-sokoban", "precondition_relaxation:collision"),
        ("multi-taxi", "precondition_relaxation:collision"),
    ],
)
def test_a_worlds_question_is_explained_by_the_rule_that_it_overlooks(name, belief):
    answer = explain(WORLDS[name], WORLDS[name].question)
    assert (answer.verdict, answer.search.complete) == ("explained", True)
    assert [each.id for each in answer.explanations[0].transforms] == [belief]


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("sokoban", 8),
        ("blocks", 8),
        ("hanoi", 2**3 - 1),
        ("snake", 7),
        ("rearrangement", 12),
        ("two-agent-sokoban", 6),
    ],
)
def test_the_agent_takes_the_fewest_steps(name, steps):
    assert explain(WORLDS[name]).agent.value == pytest.approx(discounted(*[-1] * steps))


def test_hanoi_has_a_state_for_each_way_to_share_out_the_discs_but_the_goal():
    assert len(explore(WORLDS["hanoi"].model)) == 3**3 - 1


def test_flat_tyres_explain_why_the_driver_shuns_the_short_road():
    answer = explain(WORLDS["tireworld"], "brook cliff dover")
    stranded = -1 / (1 - 0.99)
    from_brook = -1 + 0.99 * (0.6 * -1 + 0.4 * stranded)
    assert answer.expected.value == pytest.approx(-1 + 0.99 * (0.6 * from_brook + 0.4 * stranded))
    assert answer.agent.actions[0] == "(drive elm)"
    assert "If tyres never went flat" in answer.text


def test_collisions_explain_why_one_taxi_waits():
    plan = "east+west pickup+pickup east+south east+south dropoff+dropoff"
    answer = explain(WORLDS["multi-taxi"], plan)
    assert answer.explanations[0].transforms[0].subject == "collision"
    assert answer.agent.value == pytest.approx(discounted(-1, 99, -1, -1, 99, 99))
    assert "at step 3" in answer.text


@pytest.mark.parametrize("plan", ["east+west east+south", "east+west wait+south east+west"])
def test_taxis_that_meet_in_a_cell_or_swap_cells_pay_and_stay(plan):
    crash = last_step("multi-taxi", plan)
    assert (crash.likeliest.reward, crash.likeliest.state) == (-35, crash.state)


def test_a_taxi_may_follow_right_behind_the_other():
    assert last_step("multi-taxi", "east+west wait+south east+south").unmet is None


def test_the_snake_grows_with_its_first_apple():
    fed = last_step("snake", "north west*3 south").likeliest.state
    assert "".join(WORLDS["snake"].picture(fed).ground).count("o") == 4


def test_a_picture_follows_the_state():
    held = configure_world(WORLDS["blocks"], state="(holding red),(on red green)=false")
    assert "[ red  ] held" in held.draw()
    moved = last_step("hanoi", "small right").likeliest.state
    assert re.match(r" ===== *\n======= +===\n", WORLDS["hanoi"].draw(moved))


@pytest.mark.parametrize(
    ("name", "typed", "actions"),
    [
        ("blocks", "pick up red, put red on the table", ("(pick-up red)", "(put-down red)")),
        ("hanoi", "move small right", ("(move small right)",)),
        ("sokoban", "up*2 pull left", ("(move north)", "(move north)", "(pull west)")),
        ("multi-taxi", "right + left, both pick up", ("east+west", "pickup+pickup")),
    ],
)
def test_a_plan_can_be_typed_in_words(name, typed, actions):
    assert parse_plan(WORLDS[name], typed).actions == actions


@pytest.mark.parametrize("name", WORLDS)
def test_a_world_speaks_without_identifiers(name):
    world = WORLDS[name]
    beliefs = [words for each in list_transforms(world) for words in (each.text, each.fact)]
    phrases = [action.phrase for action in world.model.actions]
    assert not re.search(r"[(){}_+@=?]", " ".join([world.description, *beliefs, *phrases]))
    assert set(world.action_words) == set(world.model.named)


@pytest.mark.parametrize("name", WORLDS)
def test_no_phrase_names_two_actions(name):
    phrases = [phrase for each in WORLDS[name].action_words.values() for phrase in set(each)]
    assert len(phrases) == len(set(phrases))


def test_a_push_that_strands_the_crate_is_said_to_lose_the_game():
    assert "could never get the crate onto its spot" in explain(WORLDS["sokoban"], "east").text


def test_a_ban_that_makes_the_task_hopeless_explains_nothing():
    answer = explain(WORLDS["rearrangement"], "hall", depth=1)
    assert answer.verdict == "unexplained"


def test_an_impossible_step_that_nothing_explains_is_given_its_reason():
    assert "because the crate can only be pushed" in explain(WORLDS["sokoban"], "pull east").text
