"""From a question in words to a plan. The taxi goes east, east, refuel, north, north, west."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.rl_explain import world_names
from howcome.service.catalogue.agents import Agents
from howcome.service.setup.settings import Settings
from howcome.service.skills.why.grounding import Unclear, ground
from howcome.service.state.inquiry import Detail, PartialQuery


@pytest.fixture(scope="module")
def agents():
    return Agents(Settings())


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
    ],
)
def test_a_question_becomes_the_plan_that_it_means(agents, question, plan):
    assert ground(agents["fuel-taxi"], PartialQuery(question)).plan == tuple(plan.split())


@pytest.mark.parametrize(
    ("question", "missing"),
    [
        ("why did the taxi do that?", Detail.EXPECTATION),
        ("why didn't it fly?", Detail.EXPECTATION),
        ("why did it go west?", Detail.STEP),
        ("why didn't it go north at step 99?", Detail.STEP),
        ("why didn't it go north at step 0?", Detail.STEP),
        ("why didn't it go north when it was raining?", Detail.STEP),
        ("why didn't it go south at row 0, column 4?", Detail.STEP),
    ],
)
def test_what_is_unclear_is_asked_for_and_not_guessed(agents, question, missing):
    unclear = ground(agents["fuel-taxi"], PartialQuery(question))

    assert isinstance(unclear, Unclear)
    assert unclear.detail is missing


@pytest.mark.parametrize("question", ["why did it refuel?", "why not skip refuelling?"])
def test_a_question_about_a_deed_expects_a_way_without_it(agents, question):
    query = ground(agents["fuel-taxi"], PartialQuery(question))

    assert (query.step, query.inferred) == (1, True)
    assert query.plan[:5] == (*["north"] * 4, "pickup")
    assert "refuel" not in query.plan


@pytest.mark.parametrize("name", world_names())
@given(data=st.data())
@settings(derandomize=True, deadline=None, max_examples=15)
def test_a_plan_told_in_the_worlds_own_words_is_read_back(agents, name, data):
    agent = agents[name]
    actions = data.draw(st.lists(st.sampled_from(list(agent.world.model.named)), max_size=3))
    plan = (agent.actions[0], *actions)
    told = ", then ".join(agent.world.model.named[each].phrase for each in plan)

    assert ground(agent, PartialQuery(f"I expected it to {told}")).plan == plan
