import contextlib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.rl_explain import InputError, World, load_world, read_expectation
from howcome.rl_explain.observer.expectation import PartialPolicy, Plan
from howcome.rl_explain.observer.parsing import parse_plan, parse_state

TAXI = load_world("fuel-taxi")
LAKE = load_world("frozen-lake")


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("down, right  down", Plan(("down", "right", "down"))),
        ("Right*3 0", Plan(("right", "right", "right", "left"))),
        ("south right*", Plan(("down",), forever="right")),
    ],
)
def test_plans_take_names_numbers_synonyms_and_repeats(text, plan):
    assert parse_plan(LAKE, text) == plan


def test_plans_take_joint_and_bracketed_actions():
    names = ("north+east", "(move a b)")
    actions = tuple(replace(LAKE.model.actions[0], name=name) for name in names)
    world = World(name="renamed", model=replace(LAKE.model, actions=actions))
    assert parse_plan(world, "north+east ( MOVE a  b )*2").actions == (*names, names[1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "empty"),
        ("up* down", "Nothing can follow"),
        ("up*99999999999999999999999", "at most 10,000"),
        ("up (down", "character 4"),
        ("up*x", "character 3"),
        ("7", "Choose from: left, down, right, up"),
    ],
)
def test_a_bad_plan_is_told_its_fault(text, message):
    with pytest.raises(InputError, match=message):
        parse_plan(LAKE, text)


def test_a_state_is_a_change_of_the_start_or_gymnasiums_number():
    assert parse_state(TAXI, "fuel=9, passenger=g") == (4, 0, 1, 3, 9)
    assert parse_state(LAKE, "14") == (3, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [("16", "from 0 to 15"), ("5", "already over"), ("row=4", "0, 1, 2, 3"), ("row", "=value")],
)
def test_a_bad_state_is_told_its_fault(text, message):
    with pytest.raises(InputError, match=message):
        parse_state(LAKE, text)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("policy.txt", "# mine\n0 -> down\nrow=1 -> 1\n"),
        ("policy.json", '{"0": "down", "row=1": 1}'),
        ("pairs.json", '[[0, "down"], ["row=1", 1]]'),
    ],
)
def test_a_file_can_hold_a_partial_policy(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    expected = PartialPolicy((((0, 0), "down"), ((1, 0), "down")))
    assert read_expectation(LAKE, tmp_path / name) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("plan.txt", b"down\n\ndwon", "plan.txt: line 3: Unknown action 'dwon'"),
        ("policy.txt", b"0 -> down\n0 -> up", "line 2: This state already has another action"),
        ("plan.json", b'["down",', "plan.json: .* line 1"),
        ("plan.json", b"[null]", "Expected a list"),
        ("plan.txt", b"\xff\xfe", "plan.txt: .* decode"),
        pytest.param("plan.txt", b"up " * 400_000, "over the limit", id="large"),
    ],
)
def test_a_bad_file_is_named_with_the_place(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_expectation(LAKE, tmp_path / name)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(["up", "row", *"*()+,= 01²\n{"])).map("".join))
def test_any_text_is_read_as_something_valid_or_refused(text):
    with contextlib.suppress(InputError):
        assert set(parse_plan(LAKE, text).actions) <= set(LAKE.model.named)
    with contextlib.suppress(InputError):
        assert all(0 <= code < 4 for code in parse_state(LAKE, text))
