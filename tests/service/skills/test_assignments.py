"""From an assignment, through the graded test, to the results."""

import csv
import io
import json
import re
import uuid
from datetime import date

import pytest
from typer.testing import CliRunner

from howcome.actions.registry import SKILLS
from howcome.bot.channels.web.news import News
from howcome.cli.app import app
from howcome.explainer import load_topic
from howcome.explainer.questions.graded_tests import Syllabus
from howcome.service.assistant import Assistant
from howcome.service.catalogue.drafts import Drafts
from howcome.service.catalogue.library import Library
from howcome.service.catalogue.sharing import Sharing
from howcome.service.messages import Incoming
from howcome.service.reports.results import people_csv, results_of
from howcome.service.reports.topic_report import report_on
from howcome.service.state.assignments import Assigned, assign
from howcome.service.state.backup import back_up, restore
from howcome.service.state.invitations import digest_of, invite
from howcome.service.state.turn_store import TurnStore
from howcome.store.assignments import Assignment, AssignmentRecord

DAYS = {"leave": 20, "notice": 30, "probation": 90, "training": 5, "sickness": 12}

# What is needed for each occasion, and the same in other words.
NEEDS = {
    "a visit": ("a signed badge", "some badge from reception"),
    "a trip": ("written approval", "approval from the boss"),
    "a refund": ("the original receipt", "a receipt of some kind"),
    "a night shift": ("trained colleagues nearby", "colleagues around you"),
    "a delivery": ("safety boots", "boots with steel caps"),
}


class Team:
    def __init__(self, settings, file):
        self.library, self.file = Library(settings.home), file
        self.drafts = Drafts(settings.home)
        self.publish(DAYS)
        self.assistant = Assistant.open(settings, embed=None)
        self.store = self.assistant.person_store
        for name in ("ann", "bo"):
            self.join(name, f"web:{name}")
        assign(self.store, self.topic, ["Ann", "bo", "=cy"], 80, date(2020, 3, 1))

    def join(self, name, person):
        self.store.members.redeem(digest_of(invite(self.store.members, name)), person)

    def publish(self, days):
        self.publish_points(
            f"- The {what} period is {count} days.\n"
            f"  - Question: How many days is the {what} period?\n  - Answer: {count}\n"
            for what, count in days.items()
        )

    def publish_points(self, points):
        self.file.write_text("# Handbook\n## Periods\n" + "".join(points))
        self.drafts.publish(load_topic(self.file), lambda topic: None, replace=False)
        self.topic = self.library.named("handbook")

    def say(self, name, intent, text="", confidence=1):
        incoming = Incoming(f"web:{name}", uuid.uuid4().hex, text)
        self.reply = self.assistant.take_turn(incoming, intent, SKILLS[intent], confidence)
        return " ".join(message.text for message in self.reply.messages)

    def question(self, name):
        return self.store.recall(f"web:{name}")[0].lesson.open_question(self.topic)

    def take_test(self, name, missing=(), overrule=False):
        """Return the prompts in the order in which they came."""
        self.say(name, "quiz", "Test me on Handbook")
        prompts = []
        while question := self.question(name):
            prompts.append(question.prompt)
            is_missed = any(what in question.prompt for what in missing)
            self.said = self.say(name, "answer", "777" if is_missed else question.answer)
            if is_missed and overrule:
                self.say(name, "was_right", "I was right")
        return prompts

    @property
    def results(self):
        return results_of(self.topic, self.store)

    def result(self, name):
        return next(person for person in self.results.people if person.name.lower() == name)


@pytest.fixture
def team(settings, tmp_path):
    return Team(settings, tmp_path / "handbook.md")


def test_a_learner_is_told_what_is_due_and_what_the_owner_will_see(team):
    greeting = team.say("ann", "greet")

    assert "Handbook by 1 March 2020, with 80% or more" in greeting
    assert "scores and dates" in greeting
    assert "scores and dates" in team.say("ann", "quiz", "Test me on Handbook")
    assert "Handbook" not in team.say("stranger", "greet")


def test_the_greeting_offers_what_was_chosen_and_nothing_that_is_hidden(team, settings):
    team.join("di", "web:di")
    team.library.sharing.offer("handbook", is_offered=True)
    team.library.sharing.share("quarto", is_public=False)
    Sharing(settings.home, "agents").share("fuel-taxi", is_public=False)

    assert '"explain Handbook"' in team.say("di", "greet")
    assert [button.title for button in team.reply.messages[-1].buttons] == ["Explain Handbook"]
    for intent in ("greet", "help"):
        team.say("stranger", intent)
        assert not re.search("Quarto|the taxi|Handbook", str(team.reply.messages))


def test_the_results_tell_people_apart_and_count_the_misses(team):
    team.take_test("ann", missing=["leave"])
    assert "You have passed" in team.said
    team.say("bo", "teach", "explain handbook")
    assert team.result("bo").status == "learning"
    team.take_test("bo", missing=["leave", "notice"])

    rows = [(it.name, it.status, it.score, it.overdue) for it in team.results.people]
    assert rows == [
        ("=cy", "not_started", None, True),
        ("Ann", "passed", 80, False),
        ("bo", "failed", 60, True),
    ]
    assert [(it.answer, it.missed) for it in team.results.questions[:2]] == [("20", 2), ("30", 1)]
    assert list(csv.reader(io.StringIO(people_csv(team.results))))[1][0] == "'=cy"


def test_a_second_test_has_a_new_order_and_shows_the_gain_on_any_device(team):
    first = team.take_test("bo", missing=["leave", "notice", "training"])
    team.join("bo", "web:phone")
    later = [team.take_test("phone") for _ in range(3)]

    assert any(order != first for order in later)
    assert (team.result("bo").status, team.result("bo").gain) == ("passed", 60)


def test_a_learners_own_grade_does_not_pass_them(team):
    team.take_test("ann", missing=DAYS, overrule=True)

    report = report_on(team.topic, team.store)
    assert (team.result("ann").status, team.result("ann").score) == ("failed", 0)
    assert (report.right, report.self_graded) == (0, 5)


def test_a_test_gives_no_help_and_a_part_of_one_does_not_count(team):
    team.say("ann", "quiz", "Test me on Handbook")
    question = team.question("ann")

    for intent in ("hint", "more", "summarize", "show_all"):
        assert f"{question.answer} days" not in team.say("ann", intent, intent)
    team.say("ann", "answer", question.answer)
    team.say("ann", "stop", "stop")
    team.say("ann", "quiz", "test me on handbook with 1 question")
    team.say("ann", "answer", team.question("ann").answer)

    assert team.result("ann").status == "learning"


def test_after_a_new_edition_old_grades_stay_and_only_the_change_is_asked(team):
    team.take_test("ann", missing=["leave"])
    before = team.results.edition
    team.publish(DAYS | {"leave": 25})

    assert (team.result("ann").edition, team.result("ann").changed) == (before, 1)
    assert report_on(team.topic, team.store).failed == []
    assert "has changed since you passed" in team.say("ann", "greet")
    assert team.take_test("ann") == ["How many days is the leave period?"]

    ann = team.result("ann")
    assert (ann.status, ann.score, ann.changed) == ("passed", 80, 0)
    assert (before, ann.edition, team.results.edition) == (1, 2, 2)
    leave = [
        (q.answer, q.missed, q.current) for q in team.results.questions if "leave" in q.prompt
    ]
    assert leave == [("20", 1, False), ("25", 0, True)]


def test_own_words_are_sent_only_by_the_button(team):
    def uncovered():
        return [question.text for question in report_on(team.topic, team.store).uncovered]

    team.say("ann", "teach", "explain handbook")
    team.say("ann", "question", "does Ann get a parrot?")
    team.say("ann", "understood", "yes")
    assert uncovered() == []

    team.say("ann", "question", "who feeds goldfish?")
    button = team.reply.messages[-1].buttons[-1]
    team.say("ann", button.intent, button.title)
    assert uncovered() == ["who feeds goldfish?"]


def test_the_greeting_names_no_hidden_topic_even_to_those_who_may_see_it(team, settings):
    sharing = Sharing(settings.home, "topics")
    assert "Quarto" in team.say("unassigned", "greet")
    assert sharing.offers_examples()

    sharing.share("quarto", is_public=False)
    team.say("unassigned", "greet")

    assert "Quarto" not in str(team.reply.messages)
    assert not sharing.offers_examples()


def test_someone_who_finishes_and_starts_over_has_still_finished(team):
    team.say("ann", "teach", "explain handbook")
    while not team.reply.finished:
        question = team.question("ann")
        team.say("ann", *(("answer", question.answer) if question else ("understood", "yes")))
    team.say("ann", "start_over")
    team.say("ann", "accept")

    assert report_on(team.topic, team.store).finished == 1


def test_forgetting_leaves_no_result(team):
    team.take_test("ann", missing=["leave"])
    team.say("ann", "forget")
    team.say("ann", "accept")

    assert (team.result("ann").status, team.results.questions) == ("not_started", [])


def test_results_are_in_a_backup(team, settings, tmp_path):
    team.take_test("ann")
    back_up(settings, tmp_path / "all.zip")
    elsewhere = settings.model_copy(update={"home": tmp_path / "new", "database_url": None})
    restore(elsewhere, tmp_path / "all.zip")

    assert results_of(team.topic, TurnStore(elsewhere)) == team.results


def test_the_commands_assign_and_report(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(app, arguments, env={"HOWCOME_HOME": str(tmp_path)})

    assert (
        run("assign", "quarto", "Di", "Ed", "--due", "2040-01-31", "--pass", "70").exit_code == 0
    )
    assert run("assign", "quarto", "Flo", " ").exit_code == 2
    assert run("assign", "nothing", "Flo").exit_code == 2
    assert run("unassign", "quarto", "ed").exit_code == 0

    [di] = json.loads(run("results", "quarto", "--json").stdout)["people"]
    assert (di["name"], di["status"], di["pass_mark"]) == ("Di", "not_started", 70)
    assert "2040-01-31" in run("results", "quarto", "--csv").stdout
    assert "not started" in run("results", "quarto").stdout


def publish_needs(team, others=0):
    """Publish questions with answers in words, and so many `others` with numbers."""
    needs = [
        f"- For {what} you need {key}.\n  - Question: What does {what} need?\n  - Answer: {key}\n"
        for what, (key, _) in NEEDS.items()
    ]
    rooms = [
        f"- Room {number} has {number + 30} seats.\n"
        f"  - Question: How many seats has room {number}?\n  - Answer: {number + 30}\n"
        for number in range(others)
    ]
    team.publish_points(needs + rooms)


def answer_all(team, reply_to):
    """Take Ann's test, and return all that was said in it."""
    said = [team.say("ann", "quiz", "Test me on Handbook")]
    while question := team.question("ann"):
        said.append(team.say("ann", "answer", reply_to(question)))
    return " ".join(said)


def in_own_words(question):
    return (
        question.answer
        if question.distractors
        else dict(NEEDS.values()).get(question.answer, question.answer)
    )


def test_someone_who_knows_it_all_in_their_own_words_passes(team):
    publish_needs(team, others=11)

    said = answer_all(team, in_own_words)

    assert "another question in its place" in said
    assert "10 of 10 right (100%)" in said
    assert (team.result("ann").status, team.result("ann").score) == ("passed", 100)


def test_only_so_many_answers_are_left_out_and_both_learner_and_owner_are_told(team):
    publish_needs(team)

    said = answer_all(team, in_own_words)

    assert said.count("neither for you nor against you") == 2
    assert "as a choice" not in said  # Another question's answers would give this one's away.
    assert "That leaves out 2 answers that I could not judge. I counted as missed 3" in said
    assert (team.result("ann").score, team.result("ann").unjudged) == (0, 3)
    assert not any(question.missed for question in team.results.questions)


@pytest.mark.parametrize("text", ["asdf qwer uiop", "I had it"])
def test_gibberish_earns_no_second_question(team, text):
    publish_needs(team, others=11)

    said = answer_all(team, lambda question: text)

    assert not re.search("as a choice|in its place", said)
    assert team.result("ann").score == 0


def test_a_retake_asks_what_the_last_test_did_not(team):
    publish_needs(team, others=15)

    assert set(team.take_test("ann")).isdisjoint(team.take_test("ann"))


def test_a_failed_test_on_the_changes_has_one_score_and_shows_in_the_row(team):
    team.take_test("ann")
    team.publish(DAYS | {"leave": 25, "notice": 35, "training": 6})

    team.take_test("ann", missing=["leave"])

    assert re.findall(r"\d+%", team.said) == ["66%", "80%"]
    assert "Your earlier pass stands" in team.said
    assert (team.result("ann").status, team.result("ann").failed_update) == ("passed", 66)
    team.take_test("ann")
    assert (team.result("ann").changed, team.result("ann").failed_update) == (0, None)


@pytest.mark.parametrize("text", ["can i just do the test", "no, the test I was assigned"])
def test_asking_for_the_test_starts_the_assigned_one(team, text):
    team.say("ann", "teach", "explain quarto")
    team.say("ann", "stop", "stop")

    assert "This test counts" in team.say("ann", "quiz", text, confidence=0.5)


def test_a_learner_can_ask_for_their_result(team):
    def result():
        return team.say("ann", "test_result", "did I pass?", confidence=0.5)

    assert "haven't finished a test on Handbook" in result()
    team.take_test("ann", missing=["leave", "notice"])
    assert "haven't passed Handbook yet: your last test came to 60%" in result()
    team.take_test("ann")
    assert result() == "You have passed the test on Handbook, with 100%."


def test_a_learner_can_ask_what_changed_but_not_during_the_test(team):
    team.take_test("ann")
    team.publish(DAYS | {"leave": 25})

    said = team.say("ann", "whats_changed", "what changed?", confidence=0.5)

    assert re.findall(r"\w+ period is \d+", said) == ["leave period is 25"]
    team.say("ann", "quiz", "Test me on Handbook")
    assert "25" not in team.say("ann", "whats_changed", "what changed?", confidence=0.9)


def test_a_reopened_chat_has_news_until_the_changes_are_passed(team, settings):
    news = News(settings, team.store)
    team.take_test("ann")
    assert news.id_for("web:ann") is None

    team.publish(DAYS | {"leave": 25})
    second = news.id_for("web:ann")
    team.publish(DAYS | {"leave": 26})

    assert second is not None
    assert news.id_for("web:ann") not in (None, second)
    team.take_test("ann")
    assert news.id_for("web:ann") is None


@pytest.mark.parametrize("intent", ["disagree", "answer"])
def test_a_protest_is_not_graded_as_another_answer(team, intent):
    team.say("bo", "teach", "explain handbook")
    while not team.question("bo"):
        team.say("bo", "understood", "yes")
    team.say("bo", "answer", "93")

    team.say("bo", intent, "but you just said 93!", confidence=0.8)

    assert team.reply.graded is None
    assert "20" in team.reply.messages[0].text


def test_a_test_stored_by_an_earlier_release_keeps_its_pass(team):
    answer = {"version": "v", "prompt": "How?", "key": "so", "is_right": True}
    covers = " ".join(question.version for question in team.topic.questions)
    test = {"at": "2020-01-01T00:00:00Z", "edition": "0", "answers": [answer], "covers": covers}
    assignment = Assignment("ann", "handbook", 80)
    assigned = Assigned.of(AssignmentRecord(assignment, True, [json.dumps(test)]))
    assert assigned.changed(Syllabus(team.topic)) == []

    team.publish(DAYS | {"leave": 25})

    points = Syllabus(team.topic).changed_points(assigned.covered)
    assert [fact.text for fact in points] == ["The leave period is 25 days."]
