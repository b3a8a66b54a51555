import time

import pytest

from howcome.store.database import open_database
from howcome.store.people import ConflictError, People, Record
from howcome.store.turns import TURNS_KEPT, TurnRecord, Turns


@pytest.fixture
def engine(database_url):
    engine = open_database(database_url)
    yield engine
    engine.dispose()


@pytest.fixture
def people(engine):
    return People(engine)


@pytest.fixture
def turns(engine):
    return Turns(engine)


def record(revision, partner="{}"):
    return Record(revision, partner, "{}", {"quarto": f"lesson {revision}"})


def test_a_turn_stores_its_state_and_its_reply(people, turns):
    people.write_turn("a", TurnRecord("m1", "said", "first"), record(1))
    people.write_turn("a", TurnRecord("m2", "said", "second"), record(2))

    assert people.read("a") == record(2)
    assert turns.find("a", "m1").reply == "first"
    assert turns.last("a").reply == "second"


def test_one_persons_message_ids_mean_nothing_to_another(people, turns):
    people.write_turn("a", TurnRecord("m1", "said", "for a"), record(1))

    assert turns.find("b", "m1") is None
    assert people.read("b") is None


@pytest.mark.parametrize(
    ("message_id", "revision"),
    [("m2", 3), ("m3", 2), ("m3", 1)],
    ids=["same message", "overtaken", "taken for a stranger"],
)
def test_a_conflicting_turn_writes_nothing(people, turns, message_id, revision):
    people.write_turn("a", TurnRecord("m1", "said", "first"), record(1))
    people.write_turn("a", TurnRecord("m2", "said", "second"), record(2))

    with pytest.raises(ConflictError):
        people.write_turn(
            "a", TurnRecord(message_id, "said", "late"), record(revision, partner="changed")
        )
    assert people.read("a") == record(2)
    assert turns.last("a").reply == "second"


def test_only_the_latest_replies_are_kept(people, turns):
    for number in range(1, TURNS_KEPT + 2):
        people.write_turn("a", TurnRecord(f"m{number}", "said", "reply"), record(number))

    assert turns.find("a", "m1") is None
    assert turns.find("a", "m2").reply == "reply"


def test_a_forgotten_person_leaves_no_trace_in_the_file(tmp_path):
    people = People(open_database(f"sqlite:///{tmp_path}/people.db"))
    people.write_turn(
        "a", TurnRecord("m1", "said", "a private reply"), record(1, partner="a private belief")
    )
    people.write_turn("b", TurnRecord("m1", "said", "kept"), record(1))

    people.forget("a", time.time())

    assert b"private" not in (tmp_path / "people.db").read_bytes()
    assert people.read("b") == record(1)


def test_numbers_go_on_after_the_turn_that_forgets_a_person(people, turns):
    people.write_turn("a", TurnRecord("m1", "hello", "first"), record(1))
    people.forget("a", time.time(), TurnRecord("m2", "yes", "forgotten"))

    assert turns.after("a", 0) == [TurnRecord("m2", "yes", "forgotten", number=2)]
