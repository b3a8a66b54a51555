"""Long searches, through real Rasa and a real worker. Here every search counts as long."""

import time

import psutil
import pytest

from howcome.bot.channels.delivery.late_replies import LateReplies
from howcome.service.skills.why.waiting import MAX_JOBS


@pytest.fixture
def bot_settings(impatient_settings):
    return impatient_settings


@pytest.fixture
def servers(impatient_servers, no_cached_searches):
    return impatient_servers


@pytest.fixture
def new_late(bot_settings, servers, person_store):
    return lambda: LateReplies(bot_settings, servers, person_store)


def texts(replies):
    return ["\n".join(message.text for message in reply.messages) for reply in replies]


def test_the_bot_talks_on_delivers_once_and_caches_the_result(new_visitor, new_late, gateway):
    visitor, late = new_visitor(), new_late()
    assert "longer search" in visitor.hear("why didn't the taxi go north?")
    assert "search" in visitor.hear("how is the search going?")
    assert visitor.say("explain quarto").moves

    [result] = texts(late.wait(gateway, visitor.key))

    assert "burns fuel" in result
    assert list(late.wait(gateway, visitor.key)) == []
    assert "burns fuel" in new_visitor().hear("why didn't the taxi go north?")


def test_a_job_outlives_the_gateway_and_a_worker_killed_in_mid_search(visitor, new_late, gateway):
    visitor.say("I expected the taxi to go east, north, north, east, south and west")
    first = new_late()
    while not first.nodes_tried():
        assert first.due_to(visitor.key) == []
        time.sleep(0.1)
    for child in psutil.Process().children():
        if "worker" in child.cmdline():
            child.kill()

    [result] = texts(new_late().wait(gateway, visitor.key))

    assert "finished the search" in result
    assert list(first.wait(gateway, visitor.key)) == []


def test_a_job_tries_again_if_its_result_cannot_be_stored(
    visitor, new_late, gateway, person_store
):
    late = new_late()
    with person_store.engine.begin() as connection:
        connection.exec_driver_sql(
            "CREATE TRIGGER full BEFORE INSERT ON searches WHEN new.answer IS NOT NULL "
            "BEGIN SELECT abs(-1 << 63); END"
        )
    try:
        visitor.say("why didn't the taxi go north?")
        while not late.nodes_tried() and not late.due_to(visitor.key):
            time.sleep(0.1)
        time.sleep(3)
    finally:
        with person_store.engine.begin() as connection:
            connection.exec_driver_sql("DROP TRIGGER full")

    [result] = texts(late.wait(gateway, visitor.key))

    assert "burns fuel" in result


def test_a_persons_second_search_comes_after_the_first_of_another(
    new_visitor, new_late, gateway, person_store
):
    eager, other, late, order = new_visitor(), new_visitor(), new_late(), []
    eager.say("why didn't the taxi go north?")
    eager.say("why didn't the taxi go south at step 4?")
    other.say("why didn't the taxi go east?")

    while any(
        (waiting := {each.key: person_store.jobs(each.key) for each in (eager, other)}).values()
    ):
        assert len(order) < 3
        for event in late.due(waiting):
            gateway.send(event)
            order.append(event.person)
        time.sleep(0.1)
    late.due({})

    assert sorted(order[:2]) == sorted([eager.key, other.key])
    assert order[2:] == [eager.key]


def test_a_cancelled_search_is_never_delivered(visitor, new_late, gateway):
    late = new_late()
    visitor.say("why didn't the taxi go east three times?")
    late.due_to(visitor.key)

    assert "stopped searching" in visitor.hear("cancel")
    assert list(late.wait(gateway, visitor.key)) == []


@pytest.mark.parametrize(
    "texts", [["cancel the first search"], ["cancel the search", "the taxi one"]]
)
def test_of_two_searches_the_one_that_is_named_is_cancelled(visitor, texts):
    visitor.say("why didn't the taxi go north?")
    visitor.say("why doesn't the walker on the lake go down?")

    for text in texts:
        visitor.say(text)

    assert [job.query.agent for job in visitor.person.focus.jobs] == ["frozen-lake"]
    assert "stopped searching" in visitor.hear("cancel the search")


def test_a_person_has_only_so_many_searches(visitor):
    for step in range(MAX_JOBS + 1):
        reply = visitor.hear(f"why didn't the taxi go south at step {step + 4}?")

    assert f"at most {MAX_JOBS}" in reply
    assert len(visitor.person.focus.jobs) == MAX_JOBS


def test_a_question_on_keeping_up_an_action_gets_its_result(visitor, new_late, gateway):
    assert "longer search" in visitor.hear("why didn't the taxi go east at step 3?")

    [result] = texts(new_late().wait(gateway, visitor.key))

    assert "finished the search" in result
