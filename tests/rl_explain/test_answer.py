"""An answer is data: its fields say what its text says, and the text can be made from them."""

import json
import sqlite3
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from pydantic import TypeAdapter

from howcome.rl_explain import Answer, explain, load_actor, load_gym, load_world
from howcome.rl_explain.answer import Measured, Measurement
from howcome.rl_explain.exact.narration import narrate as narrate_model
from howcome.rl_explain.rollouts.wording import narrate as narrate_runs

STORED = TypeAdapter(Answer)
TAXI = load_world("fuel-taxi")
ICE = load_world("frozen-lake")
LAKE = load_gym(gymnasium.make("FrozenLake-v1", is_slippery=False), np.random.default_rng(0))
CAR = load_gym(gymnasium.make("MountainCar-v0"), np.random.default_rng(0))
Q_LEARNING = load_actor("q-learning", np.random.default_rng(0))
BLANK = np.zeros((16, 4))


def without_texts(answer):
    return replace(
        answer,
        text="",
        explanations=tuple(replace(each, text="") for each in answer.explanations),
        surprises=tuple(replace(each, text="") for each in answer.surprises),
    )


@pytest.mark.parametrize(
    ("world", "expect", "agent"),
    [
        (TAXI, None, None),
        (TAXI, "north*", None),
        (TAXI, "north*4 pickup east*4 south*4 dropoff", None),
        (TAXI, {"row=3": "west"}, None),
        (ICE, ICE.question, Q_LEARNING),
        (LAKE, "down", BLANK),
        (CAR, "left*", lambda _: 2),
    ],
)
def test_the_same_texts_are_made_again_from_the_stored_data(world, expect, agent):
    answer = explain(world, expect, agent=agent, depth=1)

    stored = STORED.validate_json(STORED.dump_json(without_texts(answer)))

    assert answer.text
    narrate = narrate_runs if world is CAR else narrate_model
    assert asdict(narrate(world, stored)) == asdict(answer)


def test_the_first_difference_names_the_step_the_state_and_both_choices():
    difference = explain(TAXI, "east east north", depth=1).difference

    assert (difference.step, difference.action, difference.instead[0]) == (3, "north", "refuel")
    assert TAXI.locate(difference.state) == "row 4, column 2"
    assert difference.rating == "worse"


def test_an_untrained_table_is_diagnosed_in_fields():
    answer = explain(LAKE, "down", agent=BLANK)
    faults = answer.faults

    assert (faults.blank, faults.tie.count, faults.tie.action) == (True, 4, "left")
    assert (faults.loss.best, faults.loss.loops) == (pytest.approx(0.99**5), True)
    assert answer.difference.rating == "better"


def test_the_caveats_say_how_many_runs_had_to_agree():
    assert explain(ICE, ICE.question, agent=Q_LEARNING).caveats.quorum == (4, 5)


def test_a_measured_return_has_its_plain_name_in_json_and_survives_the_store():
    answer = replace(explain(ICE), measured=Measured(Measurement(2.0, (1.0, 3.0), None, 20)))

    assert answer.to_dict()["measured"]["agent"]["return"] == 2.0
    assert STORED.validate_json(STORED.dump_json(answer)).measured == answer.measured


def kept(old, new):
    if isinstance(old, dict):
        return all(kept(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(kept, old, new))
    return old == new


def test_an_answer_that_the_first_release_cached_loads_whole():
    database = Path(__file__).parents[1] / "fixtures" / "0.1.0" / "home" / "howcome.db"
    with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as connection:
        ((text,),) = connection.execute("select answer from searches where answer is not null")

    answer = STORED.validate_json(text)

    assert kept(json.loads(text), json.loads(STORED.dump_json(answer)))
    assert answer.difference is None
