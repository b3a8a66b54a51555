"""Pictures, the policy on its grid, and the player in a report."""

import io
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import gymnasium
import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from playwright.sync_api import expect

from drivers.widget import chromium
from howcome.rl_explain import explain, load_gym, load_world, world_names
from howcome.rl_explain.render.pictures import svg
from howcome.rl_explain.render.pictures.png import draw_png

# On the dry lake it goes down, down, right, down, and then back up for ever.
LOOPING = np.array([1, 2, 1, 0, 1, 0, 1, 0, 2, 1, 1, 0, 0, 3, 2, 0])


def views_of(answer):
    return answer.player(answer.ways(), lambda _, step, action: f"{step} {action}")


def drawn(markup, tag):
    return list(fromstring(f"<g>{markup}</g>").iter(tag))


@pytest.mark.parametrize("name", world_names())
def test_every_step_of_a_bundled_world_is_drawn_and_can_be_asked_about(name):
    world = load_world(name)
    answer = explain(world)
    own = views_of(answer)[0]

    assert len(own["frames"]) == len(answer.agent.actions) + 1
    for step, action in enumerate(answer.agent.actions, 1):
        frame = own["frames"][step - 1]
        asked = [option["sends"].split(" ", 1) for option in frame["options"]]
        assert world.model.named[action].phrase in frame["status"]
        assert {number for number, _ in asked} == {str(step)}
        assert action not in {other for _, other in asked}
        assert drawn(own["grounds"][frame["ground"]], "rect")
    assert Image.open(io.BytesIO(draw_png(world, answer.ways(), answer.policy))).width >= 400


def test_the_policy_on_the_lake_is_the_textbook_one():
    cells = explain(load_world("frozen-lake")).policy.cells

    assert [cells[0, column].action for column in range(4)] == ["left", "up", "up", "up"]
    assert [cells[3, column].action for column in (1, 2)] == ["right", "down"]
    assert (cells[0, 0].value, cells[3, 2].value) == pytest.approx((0.5420, 0.8628), abs=1e-4)
    assert len(cells) == 16 - 4 - 1


def test_arrows_point_where_the_action_is_meant_to_lead():
    markup = explain(load_world("frozen-lake")).policy.draw().markup
    first = drawn(markup, "line")[0].attrib  # "left", into the edge of the lake

    assert float(first["x2"]) < float(first["x1"])
    assert first["y1"] == first["y2"]


def test_the_cell_where_a_table_loses_most_is_marked():
    lake = load_gym(gymnasium.make("FrozenLake-v1", is_slippery=False), np.random.default_rng(0))
    policy = explain(lake, agent=LOOPING).policy
    frames = [e for e in drawn(policy.draw().markup, "rect") if e.get("stroke") == svg.DANGER]

    assert [cell for cell, each in policy.cells.items() if not each.is_best] == [(3, 1)]
    assert [lake.locate(state) for state in policy.worst] == ["row 3, column 1"]
    assert len(frames) == 1


def test_an_agent_that_waits_for_luck_is_also_played_to_its_goal():
    lucky = views_of(explain(load_world("frozen-lake")))[1]
    goal = drawn(lucky["frames"][-1]["top"], "circle")[0].attrib

    assert len(lucky["frames"]) == 6 + 1  # no way to the goal is shorter
    assert goal["cx"] == goal["cy"]


def test_two_agents_have_two_colours():
    start = views_of(explain(load_world("multi-taxi")))[0]["frames"][0]

    assert len({each.get("fill") for each in drawn(start["top"], "circle")}) == 2


@given(st.text(max_size=30))
@settings(derandomize=True, deadline=None, max_examples=50)
def test_any_words_stay_text_in_a_picture(words):
    (element,) = fromstring(f"<g>{svg.text((0, 0), f'<b>{words}', 12)}</g>")

    assert (len(element), element.text[:3]) == (0, "<b>")


@pytest.fixture
def page(require):
    with chromium(require("chromium", "chromium-browser", "google-chrome")) as browser:
        yield browser.new_page()


def test_a_report_is_played_and_asked_by_keyboard_and_by_mouse(page):
    world = replace(load_world("fuel-taxi"), agent_noun="the </script><b>taxi")
    page.set_content(explain(world, "north").to_html())
    status, answer = page.get_by_role("status").first, page.locator(".playable .rule")

    page.locator(".stage").press("ArrowRight")
    expect(status).to_contain_text("Step 2 of 19: drive east")
    page.get_by_role("button", name="drive north?").press("Enter")
    expect(answer).to_contain_text("worth 66.2 there")
    expect(answer).to_contain_text("the </script><b>taxi gets 69.6")
    expect(answer).to_contain_text("--expect 'east north'")
    page.get_by_role("button", name="Next").click()
    expect(answer).to_be_hidden()

    page.get_by_role("button", name="Its policy").click()
    page.locator(".stage text", has_text="refuel").click()
    expect(status).to_contain_text("At row 4, column 2, it chooses to refuel")
    page.locator(".stage").press("ArrowUp")
    page.get_by_role("button", name="drive east?").click()
    expect(answer).to_contain_text("wall")
    expect(answer).to_contain_text("--state row=3,column=2 --expect east")
    assert Axe().run(page, ".playable").violations_count == 0

    page.get_by_role("button", name="What you expected").click()
    page.locator(".stage").press("ArrowRight")
    page.get_by_role("button", name="Play").click()
    expect(status).to_contain_text("it would run out of fuel", timeout=30_000)
