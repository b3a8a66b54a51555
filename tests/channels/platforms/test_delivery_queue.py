"""On SQLite and on PostgreSQL."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import pytest

from howcome.bot.channels.delivery import queue as queue_module
from howcome.bot.channels.delivery import scheduler
from howcome.bot.channels.delivery.platform import UnreachableError
from howcome.bot.channels.delivery.queue import DeliveryQueue
from howcome.bot.channels.delivery.scheduler import TurnScheduler
from howcome.service.messages import FAILURE, Incoming, Message, Refusal, Reply
from howcome.service.phrases import say
from howcome.store import deliveries as deliveries_module
from howcome.store.database import open_database
from howcome.store.deliveries import MAX_OPEN_OF_ONE, Deliveries

PERSON = "chat:1"
RESULT = Incoming(PERSON, "job", "result", event="search_ended")


class Recorder:
    name = "chat"

    def __init__(self):
        self.sent = []
        self.failures = 0

    async def send(self, address, reply):
        if self.failures:
            self.failures -= 1
            raise UnreachableError("It is away.")
        self.sent.append((address, reply.messages[0].text.removeprefix("You said: ")))

    def is_among_strangers(self, address):
        return False

    async def show_typing(self, address):
        pass


@pytest.fixture
def deliveries(database_url):
    engine = open_database(database_url)
    yield Deliveries(engine)
    engine.dispose()


@pytest.fixture
def platform():
    return Recorder()


@pytest.fixture
def queue(bot, deliveries, platform):
    queue = DeliveryQueue(TurnScheduler(bot), deliveries)
    queue.connect(platform)
    return queue


def said(text):
    return Incoming(PERSON, text, text)


def left_behind(deliveries, incoming, lease):
    message = json.dumps(asdict(incoming))
    return deliveries.receive(incoming.person, incoming.id, "here", message, lease)


def run(queue, *steps):
    async def each_to_its_end():
        for step in steps:
            await step
            await queue.finish()

    asyncio.run(each_to_its_end())


def test_a_dead_gateways_message_is_answered_before_the_next(queue, deliveries, platform):
    left_behind(deliveries, said("one"), lease=-1)

    async def go_on():
        await queue.accept(said("two"), "here")
        await asyncio.sleep(0.15)
        await queue.tend()

    run(queue, go_on(), queue.tend())

    assert platform.sent == [("here", "one"), ("here", "two")]


def test_a_message_in_other_hands_stays_there_and_holds_back_only_so_long(
    queue, deliveries, platform, monkeypatch
):
    monkeypatch.setattr(queue_module, "HOLD_SECONDS", 0.1)
    left_behind(deliveries, said("one"), lease=60)
    left_behind(deliveries, Incoming("other:1", "a", "a"), lease=-1)

    run(queue, queue.tend(), queue.accept(said("two"), "here"))

    assert platform.sent == [("here", "two")]


def test_a_reply_that_could_not_be_sent_is_sent_later(queue, platform, monkeypatch):
    monkeypatch.setattr(queue_module, "LEASE_SECONDS", -1)
    platform.failures = 2

    run(queue, queue.accept(said("one"), "here"), *(queue.tend() for _ in range(3)))

    assert platform.sent == [("here", "one")]


def test_a_stale_message_is_given_up(queue, deliveries, bot, monkeypatch):
    monkeypatch.setattr(queue_module, "GIVE_UP_SECONDS", 0)
    left_behind(deliveries, said("one"), lease=-1)

    run(queue, queue.tend())

    assert (bot.received, deliveries.take_over(["chat:"], 1)) == ([], [])


def test_a_result_goes_once_to_where_the_person_last_wrote(queue, platform):
    writing = queue.accept(said("one"), "here"), queue.accept(said("two"), "there")

    run(queue, *writing, queue.announce(RESULT), queue.announce(RESULT))

    assert platform.sent[2:] == [("there", "result")]


def test_a_result_that_failed_can_be_announced_again(queue, platform, bot, monkeypatch):
    monkeypatch.setattr(queue_module, "EVENT_PAUSE_SECONDS", 0)
    bot.will_say("Hello.")
    bot.will_say("I have failed.", intent=FAILURE)

    announcing = queue.announce(RESULT), queue.announce(RESULT)
    run(queue, queue.accept(said("one"), "here"), *announcing)

    assert platform.sent == [("here", "Hello."), ("here", "result")]


def test_past_capacity_the_person_is_told(queue, platform, monkeypatch):
    monkeypatch.setattr(scheduler, "MAX_WAITING", 0)

    run(queue, queue.accept(said("one"), "here"))

    assert platform.sent == [("here", say("busy"))]


def test_a_message_that_was_refused_as_busy_cannot_count_later(queue, deliveries, monkeypatch):
    monkeypatch.setattr(scheduler, "MAX_WAITING", 0)
    refused = said("one")

    run(queue, queue.accept(refused, "here"))

    assert deliveries.cutoffs.cause(PERSON, refused.received_at)


def test_a_turn_that_may_have_counted_is_asked_for_again_under_its_id(
    queue, bot, platform, monkeypatch
):
    monkeypatch.setattr(queue_module, "LEASE_SECONDS", -1)
    unsure = Reply(FAILURE, (Message(say("unsure")),), refusal=Refusal.NO_STORE)
    with monkeypatch.context() as patch:
        patch.setattr(bot, "send", lambda incoming: unsure)
        run(queue, queue.accept(said("one"), "here"))

    run(queue, queue.tend())

    assert (bot.received, platform.sent) == ([said("one")], [("here", "one")])


def test_any_text_can_be_stored(queue, bot):
    run(queue, queue.accept(Incoming(PERSON, "1", "\x00 \ud83d"), "here"))

    assert bot.texts == ["\x00 \ud83d"]


def test_only_one_of_many_gateways_receives_or_takes_over(deliveries):
    with ThreadPoolExecutor(4) as threads:
        received = list(threads.map(lambda _: left_behind(deliveries, said("a"), -1), range(4)))
        taken = list(threads.map(lambda _: deliveries.take_over(["chat:"], 60), range(4)))

    assert [each for some in taken for each in some] == list(filter(None, received))
    assert received.count(None) == 3


def test_renewing_keeps_a_lease_and_reopens_nothing(deliveries):
    kept, closed = (left_behind(deliveries, said(text), lease=-1) for text in "ab")
    deliveries.close(closed)
    deliveries.renew([kept.id], 60)
    deliveries.renew([closed.id], -1)

    assert deliveries.take_over(["chat:"], 60) == []


def test_a_flood_is_cut_off_for_its_person_alone(deliveries):
    flood = [left_behind(deliveries, said(str(n)), 60) for n in range(MAX_OPEN_OF_ONE + 1)]

    assert flood.index(None) == MAX_OPEN_OF_ONE
    assert left_behind(deliveries, Incoming("chat:2", "a", "a"), 60)


def test_old_records_are_deleted(deliveries, monkeypatch):
    monkeypatch.setattr(deliveries_module, "SECONDS_KEPT", -1)
    deliveries.close(left_behind(deliveries, said("one"), 60))
    deliveries.take_over(["chat:"], 60)

    assert deliveries.last_address(PERSON) is None
