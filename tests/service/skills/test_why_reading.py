"""From a question in words to a plan. The taxi goes east, east, refuel, north, north, west."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.rl_explain import world_names
from howcome.service.catalogue.agents import Agents
from howcome.service.catalogue.pictures import Pictures
from howcome.service.setup.settings import Settings
from howcome.service.skills.why.reading.changes import read_change
from howcome.service.skills.why.reading.grounding import ground
from howcome.service.skills.why.reading.results import Unclear
from howcome.service.state.inquiry import Detail, PartialQuery

SOUP = (
    "why not it go north or west after before the 2nd step 0 99 row 1 column , through thorns "
    "avoid red blue both twice instead of cost 0.5 discount started at short road pick up last"
)
SOUP_WORLDS = ["apple-picking", "multi-taxi", "tireworld", "frozen-lake"]


@pytest.fixture(scope="module")
def agents():
    return Agents(Settings())


@pytest.fixture(scope="module")
def read(agents, embed):
    return lambda world, text: ground(agents[world], PartialQuery(text), embed)


@pytest.mark.parametrize(
    ("question", "plan"),
    [
        ("Why didn't the taxi go north?", "north"),
        ("why didnt it go UP", "north"),
        ("why didn\N{RIGHT SINGLE QUOTATION MARK}t it go nroth?", "north"),
        ("why did it go east instead of north?", "north"),
        ("why didn't it go north rather than east?", "north"),
        ("it went east, but I expected north", "north"),
        ("I thought it would go up, but it went right", "north"),
        ("I don't get why it went east and not north", "north"),
        ("why didn't it go north right away?", "north"),
        ("I expected north, north, then pickup", "north north pickup"),
        ("it should have gone up twice and then left", "north north west"),
        ("why not go three steps north?", "north north north"),
        ("why not pick her up first?", "north north north north pickup"),
        ("why didn't it pick the passenger up?", "north north north north pickup"),
        ("why didn't it go up at step 3?", "east east north"),
        ("at the third step, why not north?", "east east north"),
        ("why not go north at the station?", "east east north"),
        ("why didn't it go north at row 4, column 1?", "east north"),
        ("after refuelling, why didn't it go west?", "east east refuel west"),
        ("why not go right at step 2?", "east east"),
        ("why didn't it go north with fuel 3?", "east north"),
        ("why did it refuel instead of going north?", "east east north"),
        ("why not north after the second step?", "east east north"),
        ("why not north before the second step?", "east north"),
        ("why not go north before refuelling?", "east east north"),
        ("instead of east, why not north?", "north"),
        ("north would have been better", "north"),
        ("shouldn't it go north?", "north"),
        ("I'm surprised that it didn't go north", "north"),
        ("why didn't it go north, as I expected?", "north"),
        ("why not go north to save fuel?", "north"),
        ("why not go north without refuelling?", "east east north"),
        ("why not north*2 west?", "north north west"),
        ("why not drive upwards?", "north"),
        ("why not go north from step 2 to step 4?", "east north north north"),
        ("why not go north for the first three steps?", "north north north"),
        ("why does it prefer east over west?", "west"),
        ("why is north worse than east?", "north"),
        ("why not go west to avoid the wall?", "west"),
        ("why not refuel right after the first step?", "east refuel"),
        ("why not get petrol at step 2?", "east refuel"),
        ("in the fuel taxi, at step 1, why not pick up the passenger?", "pickup"),
    ],
)
def test_a_question_becomes_the_plan_that_it_means(read, question, plan):
    assert read("fuel-taxi", question).query.plan == tuple(plan.split())


@pytest.mark.parametrize(
    "question",
    [
        "I didn't expect it to go east",
        "I expected it not to go east",
        "it shouldn't have gone east",
        "I never thought it would drive right",
        "it makes no sense to go east",
        "why doesn't it stop going east?",
    ],
)
def test_a_denial_expects_the_best_way_that_is_another(read, question):
    understood = read("fuel-taxi", question)

    assert (understood.query.step, understood.query.plan[0]) == (1, "north")
    assert "did not expect it to drive east" in understood.gloss


@pytest.mark.parametrize("question", ["why not north or west?", "why neither west nor north?"])
def test_of_alternatives_the_better_is_asked_about(read, question):
    understood = read("fuel-taxi", question)

    assert set(understood.either) == {("north",), ("west",)}
    assert understood.query.plan == ("north",)  # west is the edge of the map


@pytest.mark.parametrize(
    ("world", "question", "step", "opening"),
    [
        ("apple-picking", "why not go through the thorns?", 2, "north,north,pick"),
        ("apple-picking", "why does it go around the thorns?", 2, "north,north,pick"),
        ("apple-picking", "why not west after the second apple?", 13, "west"),
        ("tireworld", "why not take the short road?", 1, "(drive brook),(drive cliff)"),
        ("tireworld", "at Holt, why not Fern?", 3, "(drive fern)"),
        ("fuel-taxi", "why not drive through the wall?", 6, "north,north,west"),
        ("hanoi", "why not move the big disc to the right?", 1, "(move large right)"),
        ("blocks", "why not put yellow on red?", 2, "(stack yellow red)"),
        ("multi-taxi", "why doesn't the red taxi go east at step 3?", 3, "east+south"),
        ("multi-taxi", "why doesn't the second taxi go north?", 1, "east+north"),
        ("fuel-taxi", "why not go west at the second to last step?", 18, "west"),
        ("multi-taxi", "why does Red wait?", 3, "east+south"),
        ("multi-taxi", "why don't Red and Blue wait?", 1, "wait+wait"),
        ("rearrangement", "why did it put the lamp down in the hall?", 3, "(go study)"),
    ],
)
def test_routes_objects_and_one_agent_of_two_are_understood(read, world, question, step, opening):
    query = read(world, question).query

    assert query.step == step
    assert ",".join(query.plan[step - 1 :]).startswith(opening)


def test_a_cell_off_the_run_becomes_the_start(read):
    query = read("fuel-taxi", "why didn't it go south at row 0, column 4?").query

    assert (query.start, query.plan) == ("row=0,column=4", ("south",))


@pytest.mark.parametrize(
    ("world", "question", "choices"),
    [
        ("hanoi", "why not the big disc?", ["(move large middle)", "(move large right)"]),
        ("two-agent-sokoban", "why not go north?", ["wait+north", "north+south"]),
    ],
)
def test_words_that_fit_several_actions_get_those_as_choices(read, world, question, choices):
    assert read(world, question).plans == tuple((each,) for each in choices)


@pytest.mark.parametrize("question", ["why not pick up the purple block?", "why not lift orange?"])
def test_an_object_that_is_not_there_is_not_taken_for_one_like_it(read, question):
    assert isinstance(read("blocks", question), Unclear)


@pytest.mark.parametrize(
    ("question", "missing"),
    [
        ("why didn't it fly?", Detail.EXPECTATION),
        ("why doesn't it refuel later?", Detail.EXPECTATION),
        ("why not go north at step 2 or 3?", Detail.EXPECTATION),
        ("why not go north until it rains?", Detail.EXPECTATION),
        ("why not go north for 2 seconds?", Detail.EXPECTATION),
        ("why not go north when the tank is empty?", Detail.STEP),
        ("why not go north when fuel is below 3?", Detail.STEP),
        ("why not go west when the passenger is north?", Detail.STEP),
        ("why did it go west?", Detail.STEP),
        ("why didn't it go north at step 99?", Detail.STEP),
        ("why didn't it go north at step 0?", Detail.STEP),
        ("why didn't it go north when it was raining?", Detail.STEP),
        ("why didn't it go south at row 0, column 9?", Detail.STEP),
    ],
)
def test_what_is_unclear_is_asked_for_and_not_guessed(read, question, missing):
    unclear = read("fuel-taxi", question)

    assert isinstance(unclear, Unclear)
    assert unclear.detail is missing


@pytest.mark.parametrize("question", ["why did it refuel?", "why not skip refuelling?"])
def test_a_question_about_a_deed_expects_a_way_without_it(read, question):
    query = read("fuel-taxi", question).query

    assert query.step == 1
    assert query.plan[:5] == (*["north"] * 4, "pickup")
    assert "refuel" not in query.plan


@pytest.mark.parametrize("name", world_names())
@given(data=st.data())
@settings(derandomize=True, deadline=None, max_examples=8)
def test_a_plan_told_in_the_worlds_own_words_is_read_back(agents, read, name, data):
    agent = agents[name]
    actions = data.draw(st.lists(st.sampled_from(list(agent.world.model.named)), max_size=3))
    plan = (agent.actions[0], *actions)
    told = ", then ".join(agent.world.model.named[each].phrase for each in plan)

    assert read(name, f"I expected it to {told}").query.plan == plan


@pytest.mark.parametrize("name", world_names())
def test_the_question_that_a_click_asks_is_read_back(agents, read, name, tmp_path):
    agent = agents[name]
    views = json.loads(Path(Pictures(tmp_path).play(agent).player).read_text())
    own, last = views[0], views[-1]
    step = min(2, len(agent.actions))
    by_phrase = {action.phrase: action.name for action in agent.world.model.named.values()}
    for option in own["frames"][step - 1]["options"]:
        plan = (*agent.actions[: step - 1], by_phrase[option["phrase"]])

        assert read(name, option["sends"]).query.plan == plan
    for frame in () if last["is_episode"] else last["frames"][::5]:
        option = frame["options"][0]
        query = read(name, option["sends"]).query
        world = agents[query.agent_key].world

        assert query.plan == (by_phrase[option["phrase"]],)
        assert frame["status"].startswith(f"At {world.locate(world.model.start)},")


@given(
    words=st.lists(st.sampled_from(SOUP.split()), max_size=9), name=st.sampled_from(SOUP_WORLDS)
)
@settings(derandomize=True, deadline=None, max_examples=30)
def test_any_words_are_read_or_asked_back_about(agents, read, embed, name, words):
    actions, text = agents[name].world.model.named, " ".join(words)
    grounded = read(name, text)

    assert isinstance(grounded, Unclear) or set(grounded.query.plan) <= set(actions)
    assert read_change(agents[name], f"what if {text}", embed)


@pytest.mark.parametrize(
    ("world", "clause", "belief"),
    [
        ("fuel-taxi", "there were unlimited fuel", "moving needed no fuel"),
        ("fuel-taxi", "it started in row 2, column 3", "it started at row 2, column 3"),
        ("fuel-taxi", "it had a full tank", "its fuel were 49 at the start"),
        ("fuel-taxi", "it had no fuel", "its fuel were 0 at the start"),
        ("fuel-taxi", "a step cost 3", "each step cost 3 instead of 1"),
        ("fuel-taxi", "a step cost three times as much", "each step cost 3 instead of 1"),
        ("apple-picking", "apples paid half", "each apple paid 10 instead of 20"),
        ("fuel-taxi", "the discount were 0.7", "its discount were 0.7"),
        ("apple-picking", "there were no thorns", "there were no thorns"),
        ("frozen-lake", "there were no holes", "there were no holes"),
        ("frozen-lake", "it slipped 10% of the time", "the chance that it would slip were 10%"),
        ("frozen-lake", "there was no slipping", "the ice were not slippery"),
        ("tireworld", "it started in Fern", "it started at Fern"),
    ],
)
def test_a_what_if_takes_a_rule_a_number_or_a_start(agents, embed, world, clause, belief):
    assert read_change(agents[world], f"what if {clause}?", embed).belief == belief


@pytest.mark.parametrize(
    "clause",
    [
        "there were more walls",
        "there were walls",
        "it could not refuel",
        "it had less fuel",
        "there were a wall at row 2, column 3",
        "it started at row 7, column 7",
        "the discount were 3",
        "the passenger were angry",
        "there were no station",
        "it had 5 more fuel",
        "the tank were bigger",
        "it had 20 fuel and there were dragons",
        "a step cost 3 on Sundays",
        "it were 1%",
    ],
)
def test_a_change_that_cannot_be_made_is_not_swapped_for_another(agents, embed, clause):
    assert isinstance(read_change(agents["fuel-taxi"], f"what if {clause}?", embed), list)
