"""Questions whose right answers are known, with values from an independent solver or by hand."""

import re

import gymnasium
import numpy as np
import pytest

from howcome.rl_explain import configure_world, explain, load_world, world_names

TAXI = load_world("fuel-taxi")
DRY_LAKE = load_world("frozen-lake", is_slippery=False)
SHORT_PLAN = "north north north north pickup south south east east east south south east dropoff"
ACROSS = "down down right down right right"


class FirstAction:
    """Like a Q-table of zeros."""

    def policy(self, solution):
        return solution.graph.first_choice[:-1].copy()


def ids(answer):
    return [[each.id for each in explanation.transforms] for explanation in answer.explanations]


@pytest.mark.parametrize("search", ["auto", "base"])
def test_fuel_and_not_walls_explains_the_detour(search):
    answer = explain(TAXI, SHORT_PLAN, search=search)
    assert answer.verdict == "explained"
    assert ids(answer) == [["precondition_relaxation:fuel"]]
    assert answer.agent.actions[:3] == ("east", "east", "refuel")
    assert answer.agent.value == pytest.approx(67.8829, abs=5e-5)
    assert answer.expected.value == pytest.approx(-(1 - 0.99**5) / 0.01 - 100 * 0.99**5)
    assert "run out of fuel at step 6" in answer.text


def test_of_all_that_fits_one_step_fuel_is_first_and_an_invented_rule_last():
    answer = explain(TAXI, "north")
    kinds = [explanation.transforms[0].kind for explanation in answer.explanations]
    assert ids(answer)[0] == ["precondition_relaxation:fuel"]
    assert ["precondition_relaxation:destination"] in ids(answer)
    assert kinds[-1] == "precondition_addition"


def test_the_agents_own_way_is_as_expected_and_needs_no_search():
    answer = explain(TAXI, "east east refuel")
    assert (answer.verdict, answer.search.nodes) == ("as_expected", 0)


def test_slipping_explains_why_the_walker_presses_left():
    answer = explain(load_world("frozen-lake"), ACROSS)
    assert ids(answer)[0] == ["likely_outcome:no-slip"]
    assert answer.agent.actions[0] == "left"
    assert answer.agent.value == pytest.approx(0.5420, abs=5e-5)


def test_two_shortest_ways_over_dry_ice_are_a_tie():
    answers = [explain(DRY_LAKE, plan) for plan in (ACROSS, "right right down down down right")]
    assert [answer.verdict for answer in answers] == ["as_expected", "equally_good"]
    assert answers[1].expected.value == pytest.approx(0.9510, abs=5e-5)


def test_costly_steps_explain_a_jump_into_a_hole():
    lake = load_world("frozen-lake", is_slippery=False, reward_schedule=[1, 0, -0.5])
    answer = explain(lake, ACROSS)
    assert ids(answer)[0] == ["reward:step=-0.05"]
    assert answer.agent.value == pytest.approx(-0.5)
    assert "fall into a hole" in answer.text


def test_an_agent_that_learned_nothing_is_called_suboptimal():
    answer = explain(DRY_LAKE, "down", agent=FirstAction())
    assert answer.verdict == "agent_suboptimal"
    assert (answer.agent.actions, answer.agent.value) == (("left",), 0)
    assert f"loses {0.99**5:.3f}" in answer.text


def test_the_risk_of_thorns_explains_the_way_round_the_hedge():
    answer = explain(load_world("apple-picking"), "north*3 pick")
    assert ids(answer)[0] == ["likely_outcome:thorns-passed"]
    assert "40%" in answer.text


def test_a_relaxation_is_narrowed_to_the_wall_in_the_way():
    beside_wall = configure_world(TAXI, state="row=0,column=1,passenger=G,fuel=49")
    answer = explain(beside_wall, "east*3 pickup")
    assert ids(answer) == [["precondition_relaxation:wall-east-of-0-1"]]
    assert "wall east of row 0, column 1" in answer.text


def test_a_relaxation_is_narrowed_to_the_hole_in_the_way():
    lake = load_world("frozen-lake", is_slippery=False, desc=["SHG", "FFF", "HHH"])
    assert ids(explain(lake, "right*"))[0] == ["precondition_relaxation:hole-at-0-1"]


def test_two_false_beliefs_take_two_transforms_and_one_gives_a_part():
    through_walls = "north*4 pickup east*4 south*4 dropoff"
    whole = explain(TAXI, through_walls)
    part = explain(TAXI, through_walls, depth=1)
    assert {each.subject for each in whole.explanations[0].transforms} == {"fuel", "wall"}
    assert whole.explanations[0].distance == 2
    assert part.verdict == "partly_explained"
    assert ids(part) == [["precondition_relaxation:fuel"]]
    assert "but not at steps 7" in part.text


@pytest.mark.parametrize(("world", "plan"), [(TAXI, "south"), (DRY_LAKE, "left")])
def test_walking_into_the_edge_stays_unexplained(world, plan):
    answer = explain(world, plan)
    assert (answer.verdict, answer.explanations) == ("unexplained", ())
    assert answer.search.complete


def test_a_tie_in_the_imagined_world_satisfies_but_not_strictly():
    best = explain(TAXI, "north*4 pickup east south*2 east*2 south*2 east dropoff").explanations[0]
    assert best.satisfaction == 1
    assert best.strict_satisfaction < 1


def test_a_partial_policy_goes_through_the_state_mapping():
    answer = explain(TAXI, {"row=4": "north", "row=0,fuel=0": "pickup", "row=1,fuel=1": "north"})
    assert answer.explanations[0].transforms[0].subject == "fuel"
    assert answer.expected.actions == ("north", "pickup", "north")


def test_a_plan_that_outlasts_the_episode_is_told_so():
    assert "the rest of your plan never comes up" in explain(DRY_LAKE, f"{ACROSS} up").text


@pytest.mark.parametrize("name", world_names())
def test_answers_are_sentences_without_identifiers(name):
    world = load_world(name)
    for plan in (None, world.question, *list(world.model.named)[:8]):
        text = explain(world, plan, depth=1).text
        assert re.fullmatch(r"[A-Z][^_{}@=]+\.", text), text
        assert "None" not in text


def test_a_blank_table_has_learnt_nothing_and_no_belief_explains_it():
    answer = explain(gymnasium.make("CliffWalking-v1"), "right", agent=np.zeros((48, 4)))

    assert answer.text.startswith("This agent has learned nothing")
    assert (answer.explanations, answer.search.nodes) == ((), 0)


@pytest.mark.parametrize(("state", "plan"), [("row=1", "right"), ("row=0", "right down")])
def test_a_step_into_a_hole_is_explained_by_the_hole(state, plan):
    answer = explain(configure_world(load_world("frozen-lake"), state=state), plan)

    assert answer.explanations
    assert all("hole" in found.text.partition("If")[0] for found in answer.explanations)


def test_three_contrived_changes_together_explain_nothing():
    answer = explain(load_world("tireworld"), "(drive elm) (drive glen)")

    assert answer.verdict == "unexplained"
    assert "it would find no road at step 2" in answer.text


def test_a_detour_is_said_to_be_simply_longer():
    start = "(car-at ashby)=false,(car-at cliff)"
    answer = explain(configure_world(load_world("tireworld"), state=start), "(drive glen)")

    assert "simply longer: it takes two steps, and its own takes one" in answer.text


def test_a_fall_that_the_ice_may_prevent_is_told_as_a_risk():
    answer = explain(load_world("frozen-lake"), "down down down down")

    assert "a risk of 33% that it would fall into a hole at step 3" in answer.text
