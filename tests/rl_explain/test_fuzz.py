"""Damaged input is read as something that can be used, or refused with an InputError."""

import io
import json
from contextlib import suppress
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from drivers.damage import damaged, damaged_bytes, fuzzing, reshaped
from howcome.rl_explain import (
    InputError,
    configure_world,
    explain,
    load_agent,
    load_gym,
    load_pddl,
    load_world,
    read_expectation,
)
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.solver.policy_iteration import solve

PDDL = Path(__file__).parent / "worlds" / "pddl"
COURIER = [(PDDL / f"courier-{part}.pddl").read_text() for part in ("domain", "problem")]
LOTTERY = [
    """(define (domain lottery) (:types ticket) (:predicates (has ?t - ticket) (won) (rich))
    (:functions (price ?t - ticket))
    (:derived (rich) (and (won) (exists (?t - ticket) (has ?t))))
    (:action buy :parameters (?t - ticket) :precondition (or (not (has ?t)) (< (price ?t) 2))
      :effect (and (has ?t) (decrease (reward) (* 2 (price ?t)))))
    (:action draw :parameters (?t - ticket) :precondition (has ?t)
      :effect (probabilistic 1/4 (won) 0.5 (when (not (won)) (not (has ?t))))))""",
    """(define (problem two) (:domain lottery) (:objects a b - ticket)
    (:init (= (price a) 1) (= (price b) 2.5)) (:goal (rich)) (:goal-reward 50)
    (:metric maximize (reward)))""",
]
PDDL_WORDS = (
    *("and", "or", "not", "imply", "forall", "exists", "when", "oneof", "probabilistic", "either"),
    *("increase", "decrease", "assign", "total-cost", "reward", "object", "number", "?x", "(and)"),
    *("(not)", "(= ?x ?x)", "(/ 1 0)", "(* 2 3)", "(:constants a)", "(:types a - a)", ":derived"),
)
WORLDS = {
    "lake": load_world("frozen-lake"),
    "gym": load_gym(gymnasium.make("FrozenLake-v1"), np.random.default_rng(0)),
    "cart": load_gym(gymnasium.make("CartPole-v1"), np.random.default_rng(0)),
    "courier": load_pddl(PDDL / "courier-domain.pddl", PDDL / "courier-problem.pddl"),
}
EXPECTATIONS = [
    ("lake", ".txt", "down*2, Right 1 ; and then\nsouth right*\n"),
    ("lake", ".txt", "row=1,column=0 -> down # first\n6 -> 2\n"),
    ("lake", ".json", '{"row=1,column=0": "down", "6": 2}'),
    ("gym", ".json", '[["0", "down"], [4, 1]]'),
    ("courier", ".txt", "0.000: (LOAD DEPOT) [1.0]\nstep 1: drive(depot,mill)\n"),
    ("courier", ".txt", "(has-pass),(van-at depot)=true -> (load depot)\n"),
]
STATES = [
    ("lake", "row=1, column=2"),
    ("gym", "14"),
    ("cart", "position=0.1,angle=-0.05"),
    ("courier", "17"),
    ("courier", "(has-pass),(van-at depot)=false"),
]
ACTIONS = ["left", "down", "right", "up"]
Q = np.random.default_rng(0).random((16, 4)).round(2)
JSON_TABLES = [
    Q.tolist(),
    ACTIONS * 4,
    {"0": [0, 1, 0, 0], "(1,)": "up", "2": {"left": 0.5, "1": 2}, "3": 1},
]
TABLES = [
    *((".json", json.dumps(each)) for each in JSON_TABLES),
    (".csv", "state,left,down,right,up\n" + "".join(f"{n},1,0.5,2,0\n" for n in range(16))),
    (".csv", "Values\n" + "0,5;1;2;-inf\n" * 16),
    (".tsv", "state\taction\n" + "".join(f"{n}\t{ACTIONS[n % 4]}\n" for n in range(16))),
]


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")

    def write_file(name, content):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return folder / name

    return write_file


@fuzzing(200)
@given(st.sampled_from(EXPECTATIONS), st.data())
def test_expectations(write, sample, data):
    name, suffix, text = sample
    world, file = WORLDS[name], write(f"plan{suffix}", data.draw(damaged(text)))
    with suppress(InputError):
        answer = explain(world, read_expectation(world, file), depth=1, budget=0.05)
        assert set(answer.expected.actions) <= set(world.model.named)


@fuzzing(200)
@given(st.sampled_from(STATES), st.data())
def test_states(sample, data):
    name, text = sample
    with suppress(InputError):
        model = configure_world(WORLDS[name], state=data.draw(damaged(text))).model
        assert all(0 <= model.start[each.index] < len(each.values) for each in model.features)


@fuzzing(200)
@given(st.sampled_from([COURIER, LOTTERY]), st.integers(0, 1), st.data())
def test_pddl(write, sample, part, data):
    texts = list(sample)
    texts[part] = data.draw(damaged(texts[part], PDDL_WORDS))
    with suppress(InputError):
        world = load_pddl(write("domain.pddl", texts[0]), write("problem.pddl", texts[1]))
        assert np.isfinite(solve(explore(world.model)).values).all()


def _as_npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


TABLE_FILES = st.one_of(
    *(st.tuples(st.just(suffix), damaged(text, ACTIONS)) for suffix, text in TABLES),
    *(
        st.tuples(st.just(".json"), reshaped(each, ACTIONS).map(json.dumps))
        for each in JSON_TABLES
    ),
    st.tuples(st.just(".npy"), damaged_bytes(_as_npy(np.arange(16, dtype=np.int8) % 4))),
)


@fuzzing(200)
@given(TABLE_FILES)
def test_tables_of_agents(write, file):
    world, (suffix, content) = WORLDS["gym"], file
    with suppress(InputError):
        answer = explain(
            world, "down", agent=load_agent(world, write(f"q{suffix}", content)), depth=1
        )
        assert 0 <= answer.agent.value <= 1


def test_every_sample_is_accepted_before_it_is_damaged(write):
    """The tests above would also pass if everything were refused."""
    for name, suffix, text in EXPECTATIONS:
        assert len(read_expectation(WORLDS[name], write(f"plan{suffix}", text))) >= 1
    for name, text in STATES:
        assert configure_world(WORLDS[name], state=text).draw() != WORLDS[name].draw()
    for domain, problem in (COURIER, LOTTERY):
        assert load_pddl(
            write("domain.pddl", domain), write("problem.pddl", problem)
        ).model.actions
    for suffix, text in TABLES:
        agent = load_agent(WORLDS["gym"], write(f"q{suffix}", text))
        assert explain(WORLDS["gym"], agent=agent).agent.actions


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("q.json", f"[{10**400}]", "too large"),
        ("q.csv", "1,2\n1," + "2" * 200_000, "Line 2 has a cell that is too long"),
        ("q.npy", _as_npy(Q).replace(b"}", b"("), "Not a plain array"),
        ("q.npy", b"PK\x03\x04 and no more", "Not a plain array"),
    ],
    ids=["number", "cell", "header", "archive"],
)
def test_rare_damage_to_a_table_names_its_cause(write, name, content, cause):
    with pytest.raises(InputError, match=cause):
        load_agent(WORLDS["gym"], write(name, content))


def test_a_number_of_thousands_of_digits_is_no_action(write):
    with pytest.raises(InputError, match="Unknown action"):
        read_expectation(WORLDS["lake"], write("plan.json", f"[{'9' * 5000}]"))


def test_a_goal_reward_must_be_a_number(write):
    problem = write("problem.pddl", LOTTERY[1].replace("50", "50x"))
    with pytest.raises(InputError, match="line 2: Cannot read the number '50x'"):
        load_pddl(write("domain.pddl", LOTTERY[0]), problem)
