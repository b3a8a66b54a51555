"""The stream of events."""

from itertools import islice


def turns_of(events):
    return (data for name, data in events if name == "turn")


def test_a_long_search_gives_progress_and_then_its_result(visitor, no_cached_searches):
    asked = visitor.say("why didn't the taxi go north?")
    assert "longer search" in asked["messages"][0]["text"]

    with visitor.events() as events:
        name, progress = next(events)
        assert (name, progress["searching"]) == ("progress", True)
        result = next(turns_of(events))
        assert ("progress", {"searching": False, "nodes": 0}) in events

    assert (result["number"], result["said"]) == (2, None)
    assert "burns fuel" in result["messages"][-1]["text"]
    assert visitor.http.get(result["messages"][-1]["image"]).is_success
    with visitor.events() as late:
        assert next(late) == ("turn", result)


def test_a_stream_goes_on_after_the_last_event_and_holds_only_its_own(visit, url):
    visitor, other = visit(url), visit(url)
    for text in ("hello", "help"):
        visitor.say(text)

    with visitor.events(after=1, replies=True) as events:
        for text in ("hello", "help", "goodbye"):
            other.say(text)
        visitor.say("thanks")
        assert [turn["said"] for turn in islice(turns_of(events), 2)] == ["help", "thanks"]


def test_a_stream_tells_of_a_deletion(visitor):
    visitor.say("explain quarto")

    with visitor.events() as events:
        assert next(events)[0] == "progress"
        visitor.http.delete("/api/knowledge")
        [(first, _), (_, turn)] = islice(events, 2)

    assert (first, turn["intent"], turn["number"]) == ("reset", "forget", 2)


def test_one_gateway_streams_the_turns_that_another_took(serving, visit):
    with serving() as first, serving() as second:
        visitor = visit(first)
        with visitor.events(replies=True) as events:
            visitor.http.base_url = second
            visitor.say("help")
            assert next(turns_of(events))["said"] == "help"


def test_a_stream_ends_when_the_gateway_stops(serving, visit):
    gateway = serving()
    with visit(gateway.__enter__()).events() as events:
        next(events)
        gateway.__exit__(None, None, None)

        assert list(events) == []
