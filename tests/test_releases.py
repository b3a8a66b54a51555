"""What each release has stored still opens, whole. Never rewrite a fixture: add a folder."""

import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from howcome.actions.registry import SKILLS
from howcome.explainer import Partner, load_topic
from howcome.explainer.partner.levels import Beliefs
from howcome.explainer.partner.model import GROUNDED_ABOVE
from howcome.service.assistant import Assistant
from howcome.service.catalogue.library import Library
from howcome.service.messages import Incoming
from howcome.service.reports.partners import export
from howcome.service.reports.topic_report import as_csv, as_html, report_on
from howcome.service.state.person import Awaiting
from howcome.store.tables import observations

RELEASES = sorted((Path(__file__).parent / "fixtures").glob("[0-9]*"))
EDITIONS = Path(__file__).parent / "fixtures" / "editions"
FORMAT_2 = Path(__file__).parent / "fixtures" / "format-2"
UNDERSTOOD = SKILLS["understood"]


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def assistant(release, settings):
    shutil.copytree(release / "home", settings.home)
    return Assistant.open(settings, embed=None)


def say(assistant, name, intent):
    reply = assistant.take_turn(Incoming(f"terminal:{name}", "new", ""), intent, SKILLS[intent])
    return " ".join(message.text for message in reply.messages)


def test_a_learner_goes_on_where_they_were(assistant):
    person, turns = assistant.person_store.recall("terminal:learner")

    assert (set(person.lessons), turns) == ({"quarto", "tea"}, 7)
    assert assistant.person_store.history("terminal:learner")[3].said == "huh?"
    assert "4 of 5 points" in say(assistant, "learner", "progress")


def test_words_that_were_kept_unasked_are_in_the_export_and_in_no_report(assistant):
    store, quarto = assistant.person_store, assistant.catalogue.topics["quarto"]
    appeal = {"kind": "overruled", "subject": "ask-line-length\nas many as my dog has legs"}
    with store.engine.begin() as connection:
        row = observations.insert().values(person="terminal:learner", topic="quarto", **appeal)
        connection.execute(row)

    report = report_on(quarto, store)

    assert [(answer.answer, answer.people) for answer in report.overruled] == [("", 1)]
    for words in ("what does a set cost?", "my dog"):
        assert words not in f"{report} {as_csv(report)} {as_html(report)}"
        assert words in str(export(store, "terminal:learner", [quarto]))


def test_why_conversations_are_still_open(assistant):
    awaited = [assistant.awaiting(f"terminal:{name}") for name in ("asker", "unclear", "waiter")]

    assert awaited == [Awaiting.REACTION, Awaiting.DETAIL, Awaiting.SEARCH]
    assert "burns fuel" in say(assistant, "asker", "say_why_again")


def test_a_registered_agent_still_acts(assistant):
    assert assistant.catalogue.agents["skater"].actions[0] == "right"


@pytest.mark.parametrize("name", ["tea.ttl", "tea.yaml"])
def test_an_exported_topic_is_the_one_that_was_added(release, assistant, name):
    assert load_topic(release / name) == assistant.catalogue.topics["tea"]


@pytest.fixture
def potter(settings):
    """Someone who learned a topic when each of its paragraphs was one fact."""
    shutil.copytree(EDITIONS / "0.1.0", settings.home)
    return Assistant.open(settings, embed=None)


def known_texts(assistant):
    topic = assistant.catalogue.topics["kiln"]
    known = (
        assistant.person_store.recall("terminal:learner")[0].partner.topics["kiln"].within(topic)
    )
    return [fact.text for fact in topic.facts if known.facts.get(fact.id, 0) > GROUNDED_ABOVE]


def test_a_topic_of_paragraphs_is_added_again_and_only_the_edit_is_taught(
    potter, settings, tmp_path
):
    edited = (EDITIONS / "kiln.md").read_text().replace("950", "980")
    (tmp_path / "kiln.md").write_text(edited)
    Library(settings.home).add(load_topic(tmp_path / "kiln.md"), prepare=lambda topic: None)
    assert len(known_texts(potter)) == 6

    replies = [
        potter.take_turn(Incoming("terminal:learner", f"new {turn}", ""), "understood", UNDERSTOOD)
        for turn in range(6)
    ]

    told = [move.fact for reply in replies for move in reply.moves if move.move == "provide"]
    assert [name.rpartition("-")[0] for name in told] == ["the-first-firing-reaches-about"]


def test_a_stored_topic_keeps_its_lineage_sources_and_pictures(potter, settings):
    shutil.copytree(EDITIONS / "lineage", settings.home, dirs_exist_ok=True)

    fact = potter.catalogue.topics["kiln"].facts[5]

    assert len(known_texts(potter)) == 7
    assert (fact.source, [each.path.is_file() for each in fact.pictures]) == ("Firing", [True] * 2)


def test_stored_levels_keep_their_numbers_and_come_up_for_review(assistant):
    before = assistant.person_store.recall("terminal:learner")[0].partner.topics["tea"]
    topic, soon = assistant.catalogue.topics["tea"], before.last_seen + timedelta(hours=1)

    after = Beliefs(Partner(), before.at(soon)).knowledge(topic, soon)

    assert after.facts == before.facts != {}
    assert set(after.due(soon + timedelta(days=30))) == set(before.facts)


def test_a_review_goes_on_with_its_evidence_cards_and_reminders(settings):
    shutil.copytree(EDITIONS / "reviews", settings.home)
    assistant = Assistant.open(settings, embed=None)
    before = assistant.person_store.recall("telegram:7")[0].partner.topics["quarto"]
    [reminder] = assistant.person_store.people.to_remind("telegram:", float("inf"))

    reply = assistant.take_turn(Incoming("telegram:7", "new", "4"), "answer", SKILLS["answer"])

    assert (len(before.cards), before.verified, reminder.address) == (3, ("two-players",), "7")
    assert before.trace.evidence[-1].kind == "wrong"
    assert reply.graded == "right"
    assert "2/3" in reply.messages[-1].text


@pytest.fixture
def beekeepers(settings):
    """People whose lessons waited for each kind of reply, when that was stored in flags."""
    shutil.copytree(FORMAT_2 / "home", settings.home)
    return Assistant.open(settings, embed=None)


def reply_to(assistant, name, intent, text):
    return assistant.take_turn(Incoming(f"terminal:{name}", "new", text), intent, SKILLS[intent])


def test_each_stored_lesson_waits_for_what_it_waited_for(beekeepers):
    expected = {
        "reader": Awaiting.FEEDBACK,
        "offered": Awaiting.OFFER,
        "chooser": Awaiting.ANSWER,
        "retrier": Awaiting.ANSWER,
        "grader": Awaiting.SELF_GRADE,
    }

    assert {name: beekeepers.awaiting(f"terminal:{name}") for name in expected} == expected


@pytest.mark.parametrize(("name", "text"), [("chooser", "nectar"), ("retrier", "one")])
def test_a_stored_question_is_answered(beekeepers, name, text):
    assert reply_to(beekeepers, name, "answer", text).graded == "right"


def test_a_stored_answer_is_graded_by_its_person(beekeepers):
    reply_to(beekeepers, "grader", "understood", "I had it")

    known = beekeepers.person_store.recall("terminal:grader")[0].partner.topics["bees"]
    assert [name.split("-")[0] for name in known.self_graded] == ["workers"]


def test_a_stored_lesson_keeps_to_the_essentials(beekeepers):
    assert beekeepers.person_store.recall("terminal:hurried")[0].lesson.depth == "essentials"


def test_every_fact_of_a_stored_topic_is_a_key_point(beekeepers):
    topic = beekeepers.catalogue.topics["bees"]

    assert topic.key_points == topic.facts
    assert len(topic.facts) == 4
