"""Reviews and reminders, with the clock moved on."""

import itertools
from datetime import UTC, datetime, timedelta

import pytest

from howcome.actions.registry import SKILLS
from howcome.explainer import load_topic
from howcome.service import assistant as assistant_module
from howcome.service.assistant import Assistant
from howcome.service.catalogue.library import Library
from howcome.service.messages import Incoming
from howcome.service.reports.knowledge import Knowledge
from howcome.service.reports.topic_report import as_csv, as_html, report_on

PERSON = "slack:T1:U7"
TOPICS = {
    "tea": "# Tea\n## Brewing\n- Steep green tea for two minutes.\n"
    "  - Question: How many minutes does green tea steep?\n  - Answer: 2\n- Warm the pot.\n",
    "knots": "# Knots\n## Loops\n- A bowline makes a fixed loop.\n"
    "  - Question: Which knot makes a fixed loop?\n  - Answer: bowline\n",
}


class Learner:
    def __init__(self, assistant):
        self.assistant = assistant
        self.now = datetime.now(UTC)
        self._ids = map(str, itertools.count())

    def say(self, intent, text="", event=None):
        incoming = Incoming(PERSON, next(self._ids), text, event=event)
        self.reply = self.assistant.take_turn(incoming, intent, SKILLS[intent])
        return " ".join(message.text for message in self.reply.messages)

    def learn(self, topic):
        self.say("teach", f"explain {topic}")
        while not self.reply.finished:
            self.go_along()

    def go_along(self):
        lesson = self.person.lesson
        question = self.assistant.catalogue.topics[lesson.topic].question_by_id.get(
            lesson.question
        )
        return self.say("answer", question.answer) if question else self.say("understood", "yes")

    @property
    def person(self):
        return self.assistant.person_store.recall(PERSON)[0]

    @property
    def reminders(self):
        return self.assistant.person_store.people.to_remind("slack:", self.now.timestamp())

    def report(self, topic):
        return report_on(self.assistant.catalogue.topics[topic], self.assistant.person_store)


@pytest.fixture
def learner(settings, tmp_path, monkeypatch):
    """Someone who has just learnt two topics."""
    for name, text in TOPICS.items():
        (tmp_path / f"{name}.md").write_text(text)
        Library(settings.home).add(load_topic(tmp_path / f"{name}.md"), prepare=lambda topic: None)
    learner = Learner(Assistant.open(settings, embed=None))
    clock = type("Clock", (), {"now": staticmethod(lambda zone: learner.now)})
    monkeypatch.setattr(assistant_module, "datetime", clock)
    for name in TOPICS:
        learner.learn(name)
    return learner


def test_nothing_is_due_straight_after_a_lesson(learner):
    assert "next review" in learner.say("review")


def test_a_review_mixes_the_topics_and_puts_the_next_one_further_off(learner):
    learner.now += timedelta(days=5)
    assert "3 facts of Tea and Knots are due" in learner.say("greet")

    replies = [learner.say("review"), *(learner.go_along() for _ in range(3))]

    assert ["1/3, Tea" in replies[0], "2/3, Knots" in replies[1]] == [True, True]
    assert "You remembered 3 of 3" in replies[-1]
    learner.now += timedelta(days=5)
    assert "due for review" not in learner.say("greet")


def test_what_was_forgotten_is_due_again_first(learner):
    learner.now += timedelta(days=5)
    learner.say("review")

    assert "2" in learner.say("answer", "I don't know")
    learner.go_along()
    assert "You remembered 2 of 3" in learner.go_along()
    learner.now += timedelta(days=2)
    assert "One fact of Tea is due" in learner.say("greet")


def test_a_review_leaves_an_open_lesson_where_it_was(learner):
    learner.now += timedelta(days=2, hours=1)
    learner.say("teach", "explain quarto")
    before = learner.person.lesson

    learner.say("review")
    learner.say("skip")

    assert "Shall we go on with Quarto?" in learner.say("stop")
    assert learner.person.lesson == before
    assert not any(lesson.reviewing for lesson in learner.person.lessons.values())


def test_a_grade_is_overruled_after_the_next_topic_has_come_up_and_the_author_is_told(learner):
    learner.now += timedelta(days=5)
    learner.say("review")
    learner.say("answer", "120")
    learner.say("answer", "120")

    assert "2/3, Knots" in learner.say("was_right", "I was right")

    assert [each.answer for each in learner.report("tea").overruled] == [""]
    learner.say("thanks", "Send my words to the author")
    report = learner.report("tea")
    assert ([each.answer for each in report.overruled], report.failed) == (["120"], [])
    assert "120" in as_csv(report)
    assert "120" in as_html(report)


def test_a_quiz_after_the_end_counts(learner):
    learner.say("quiz")

    learner.say("answer", "reef knot")

    assert learner.reply.graded == "wrong"
    assert [each.wrong for each in learner.report("knots").failed] == [1]


def test_a_fact_unticked_after_the_end_is_taught_again(learner, settings):
    [fact] = learner.assistant.catalogue.topics["knots"].facts

    Knowledge(settings).correct(PERSON, "knots", fact.id, known=False)

    assert fact.text in learner.say("teach", "explain knots")


def test_a_tick_reaches_no_block_and_a_no_to_an_offer_is_not_being_lost(learner, settings):
    learner.say("teach", "explain quarto")
    learner.say("not_understood", "no")
    Knowledge(settings).correct(PERSON, "quarto", "force-win", known=True)
    learner.say("recap")

    report = learner.report("quarto")

    assert (report.blocks[0].reached, report.blocks[-2].reached, report.stuck) == (1, 0, [])


def test_reminders_need_a_channel_that_can_speak_first(learner):
    assert "only on Slack and Telegram" in learner.say("remind")


def test_reminders_come_when_due_ever_more_rarely_until_they_are_stopped(learner):
    learner.assistant.person_store.deliveries.receive(PERSON, "m", "the chat", "{}", lease=1)
    learner.say("remind")
    days = []
    for day in range(1, 60):
        learner.now += timedelta(days=1)
        if learner.reminders:
            assert learner.reminders[0].address == "the chat"
            assert "due for review" in learner.say("reminder_due", event="reminder_due")
            days.append(day)

    assert days == [2, 4, 8, 16]
    assert "1/3" in learner.say("accept")
    learner.now += timedelta(days=1)
    assert learner.reminders
    learner.say("stop_reminders")
    learner.now += timedelta(days=30)
    assert not learner.reminders
