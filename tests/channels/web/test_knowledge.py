"""What the bot thinks that a visitor knows: reading, correcting, exporting and deleting it."""

from contextlib import closing

from howcome.service.jobs.queue import JobQueue
from howcome.service.phrases import say
from howcome.service.state.person_store import PersonStore

SHAPES = """# Shapes

## Flat

- A triangle has three corners.
- A square has four equal sides.

## Solid

- A cube has six faces.
- A sphere has no edge at all.
"""


def facts_of(visitor):
    topic = visitor.get("/api/knowledge")["topics"][0]
    return {fact["id"]: fact for block in topic["blocks"] for fact in block["facts"]}


def correct(visitor, topic, fact, known):
    return visitor.http.patch(
        "/api/knowledge", json={"topic": topic, "fact": fact, "known": known}
    )


def taught(turn):
    return [move["fact"] for move in turn["moves"]]


def finish(visitor):
    """The facts that are taught from here to the lesson's end."""
    facts = []
    for _ in range(20):
        facts += taught(turn := visitor.say("+"))
        if turn["finished"]:
            return facts
    raise AssertionError("the lesson does not end")


def test_facts_are_understood_shaky_or_new(visitor):
    agreed = taught(visitor.say("explain quarto"))
    doubted = taught(visitor.say("+"))
    visitor.say("-")

    states = {name: fact["state"] for name, fact in facts_of(visitor).items()}
    [topic] = visitor.get("/api/knowledge")["topics"]
    assert "understood" in {states[name] for name in agreed}
    assert "shaky" in {states[name] for name in doubted}
    assert {states[name] for name in states.keys() - {*agreed, *doubted}} == {"new"}
    assert topic["grounded"] == list(states.values()).count("understood")
    assert topic["total"] == len(states)


def test_the_lesson_leaves_out_what_is_known_and_returns_to_what_is_not(visitor, add_topic):
    add_topic("shapes", SHAPES)
    visitor.say("explain shapes")
    triangle, _, cube, sphere = facts_of(visitor)

    correct(visitor, "shapes", sphere, True)
    assert cube in taught(visitor.say("+"))
    correct(visitor, "shapes", triangle, False)
    assert facts_of(visitor)[triangle]["state"] == "shaky"

    rest = finish(visitor)
    assert triangle in rest
    assert sphere not in rest

    correct(visitor, "shapes", cube, False)
    assert taught(visitor.say("explain shapes")) == [cube]


def test_a_correction_keeps_a_turn_that_was_stored_meanwhile(visitor, monkeypatch):
    visitor.say("explain quarto")
    *_, last = facts_of(visitor)
    revise, meanwhile = PersonStore.revise, []

    def after_a_turn(*arguments):
        if not meanwhile:
            meanwhile.extend(taught(visitor.say("+")))
        revise(*arguments)

    monkeypatch.setattr(PersonStore, "revise", after_a_turn)
    correct(visitor, "quarto", last, True)

    facts = facts_of(visitor)
    assert facts[last]["state"] == "understood"
    assert facts[meanwhile[0]]["state"] != "new"


def test_only_a_fact_of_a_begun_topic_can_be_corrected(visitor):
    assert correct(visitor, "quarto", "anything", True).status_code == 404
    visitor.say("explain quarto")
    assert correct(visitor, "quarto", "anything", True).status_code == 404


def test_the_rules_of_a_world_are_listed_as_they_come_up(visitor):
    visitor.say("explain the taxi")
    visitor.say("+")
    [world] = visitor.get("/api/knowledge")["topics"]
    *_, rule = facts_of(visitor).values()

    assert "taxi" in world["title"].lower()
    assert rule["state"] != "new"
    for known, state in [(True, "understood"), (False, "shaky")]:
        correct(visitor, world["id"], rule["id"], known)
        assert facts_of(visitor)[rule["id"]]["state"] == state
    assert visitor.say("+")["moves"]


def test_a_large_topic_lists_only_what_has_come_up(visitor, add_topic, monkeypatch):
    monkeypatch.setattr("howcome.service.reports.knowledge.MAX_FACTS_LISTED", 3)
    add_topic("shapes", SHAPES)

    assert taught(visitor.say("explain shapes")) == list(facts_of(visitor))
    assert visitor.get("/api/knowledge")["topics"][0]["total"] == 4


def test_all_can_be_exported_and_then_deleted(visit, url, impatient_settings):
    visitor, other = visit(url), visit(url)
    for each in (visitor, other):
        each.say("explain quarto")
    visitor.say("is it played with quinces?")

    exported = visitor.get("/api/knowledge/export")
    assert exported["topics"]["quarto"]["facts"]
    assert "quinces" in exported["conversation"][-1]["said"]

    assert visitor.http.delete("/api/knowledge").status_code == 204
    assert visitor.get("/api/knowledge")["topics"] == []
    assert [turn["intent"] for turn in visitor.get("/api/messages")] == ["forget"]
    assert b"quinces" not in (impatient_settings.home / "howcome.db").read_bytes()
    assert other.get("/api/knowledge")["topics"]


def test_a_message_under_way_a_job_and_a_picture_go_with_their_visitor(
    visitor, impatient_servers, impatient_settings, monkeypatch
):
    def delete(request):
        if request.url.path.endswith("webhook"):
            visitor.http.delete("/api/knowledge").raise_for_status()

    def are_kept(*texts):
        files = [*impatient_settings.home.rglob("*"), *impatient_settings.cache.glob("logs/*")]
        stored = b"".join(path.read_bytes() for path in files if path.is_file())
        return [text.encode() in stored for text in texts]

    store = PersonStore(impatient_settings)
    others = set(store.shown_pictures.names()), store.waiting("")
    visitor.say("I like medlars. What if the taxi started with 2 fuel?")
    visitor.say("why didn't the taxi go east, west, east, west and north?")
    (picture,) = set(store.shown_pictures.names()) - others[0]
    ((job,),) = (jobs for key, jobs in store.waiting("").items() if key not in others[1])
    with closing(JobQueue(impatient_settings)) as queue:
        queue.ended([job])
    assert all(are_kept("medlars", job.id, picture))

    with monkeypatch.context() as patch:
        patch.setitem(impatient_servers.rasa.event_hooks, "request", [delete])
        response = visitor.post("is quarto played with medlars?")

    assert (response.status_code, response.json()["detail"]) == (409, say("withdrawn"))
    assert not any(are_kept("medlars", job.id, picture))
    assert not any(path.exists() for path in store.picture_files.files([picture]))
    assert visitor.say("explain quarto")["moves"]
