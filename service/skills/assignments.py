"""An assigned topic in the conversation: what is due, and the test that counts."""

from dataclasses import replace

from howcome.explainer import Question, Topic, Turn
from howcome.explainer.awaiting import Mark, Quiz
from howcome.explainer.feedback import GradedTest
from howcome.explainer.questions.graded_tests import Syllabus, edition_of
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.state.assignments import TAKEN_TEST, Assigned, GradedAnswer, TakenTest
from howcome.store.assignments import GRADED_TEST
from howcome.store.observations import Observation

TOPICS_LISTED = 5


def graded_test(request: Request, topic: Topic) -> GradedTest | None:
    """Give the test that counts for this person, if the topic is assigned to them."""
    if (assigned := request.assigned.get(topic.id)) is None:
        return None
    syllabus = Syllabus(topic)
    changed = assigned.changed(syllabus)
    names = tuple(question.id for question in changed or syllabus.questions)
    seen = {answer.version for test in assigned.tests[-1:] for answer in test.answers}
    last_asked = frozenset(it.id for it in syllabus.questions if it.version in seen)
    return GradedTest(names, edition_of(topic), bool(changed), last_asked)


def open_assignments(request: Request) -> list[tuple[Assigned, Topic]]:
    """List the topics that are still to be passed, the most urgent first."""
    still_open = [pair for pair in assignments_of(request) if is_open(*pair)]
    return sorted(still_open, key=lambda pair: str(pair[0].assignment.due or "never"))


def assignments_of(request: Request) -> list[tuple[Assigned, Topic]]:
    """List the person's assignments with their topics, unless those have been removed."""
    topics = request.catalogue.topics
    return [(given, topics[name]) for name, given in request.assigned.items() if name in topics]


def whats_assigned(request: Request) -> Message | None:
    """Say which topics are still to be passed, the most urgent first, and what the owner sees."""
    if not (still_open := open_assignments(request)):
        return None
    lines = [task_of(assigned, topic) for assigned, topic in still_open[:TOPICS_LISTED]]
    title = still_open[0][1].title
    buttons = Button(say("button_teach", topic=title), "teach"), button_for_test(title)
    return Message("\n".join([*lines, say("owner_sees")]), buttons)


def with_assignment(request: Request, topic: Topic, turn: Turn, outcome: Outcome) -> Outcome:
    """Add to a lesson's turn what its assignment calls for: a notice, a result or a reminder."""
    if (assigned := request.assigned.get(topic.id)) is None or not outcome.messages:
        return outcome
    if turn.graded_test:
        return _with_result(request, assigned, topic, turn.graded_test, outcome)
    if turn.began_graded_test:
        notice = say("test_counts", mark=assigned.assignment.pass_mark)
        messages = Message(f"{notice} {say('owner_sees')}"), *outcome.messages
        return replace(outcome, messages=messages)
    if turn.finished and is_open(assigned, topic):
        *earlier, last = outcome.messages
        others = (button for button in last.buttons if button.intent != "quiz")
        task = Message(task_of(assigned, topic), (button_for_test(topic.title), *others))
        return replace(outcome, messages=(*earlier, replace(last, buttons=()), task))
    if not assigned.has_begun:
        task = Message(f"{task_of(assigned, topic)} {say('owner_sees')}")
        return replace(outcome, messages=(task, *outcome.messages))
    return outcome


def _with_result(
    request: Request, assigned: Assigned, topic: Topic, quiz: Quiz, outcome: Outcome
) -> Outcome:
    if quiz.edition != edition_of(topic):
        return _with_verdict(outcome, say("test_outdated", topic=topic.title))
    asked = [topic.question_by_id[name] for name in quiz.marks if name in topic.question_by_id]
    answers = tuple(_graded_answer(question, quiz.marks[question.id]) for question in asked)
    covers = " ".join(sorted(Syllabus(topic).fingerprints))
    test = TakenTest(
        request.now, quiz.edition, answers, covers, quiz.is_update, topic.edition_number
    )
    mark = assigned.assignment.pass_mark
    failed = "update_failed" if quiz.is_update else "test_failed"
    phrase = "test_passed" if test.score >= mark else failed
    stored = Observation(topic.id, GRADED_TEST, TAKEN_TEST.dump_json(test).decode())
    outcome = replace(outcome, observed=(*outcome.observed, stored))
    return _with_verdict(outcome, say(phrase, topic=topic.title, mark=mark))


def _graded_answer(question: Question, mark: Mark) -> GradedAnswer:
    is_right, is_unjudged = mark is Mark.RIGHT, mark is Mark.UNJUDGED
    return GradedAnswer(question.version, question.prompt, question.answer, is_right, is_unjudged)


def _with_verdict(outcome: Outcome, verdict: str) -> Outcome:
    """It comes before any offer that the turn ends on."""
    *earlier, last = outcome.messages
    if outcome.person and outcome.person.lesson and outcome.person.lesson.offer:
        return replace(outcome, messages=(*earlier, Message(verdict), last))
    closing = Message(verdict, last.buttons)
    return replace(outcome, messages=(*earlier, replace(last, buttons=()), closing))


def is_open(assigned: Assigned, topic: Topic) -> bool:
    """Tell whether a test is still to be passed, on the topic or on what has changed in it."""
    return not assigned.passes or bool(assigned.changed(Syllabus(topic)))


def task_of(assigned: Assigned, topic: Topic) -> str:
    """Say what an open assignment asks of the person."""
    if assigned.passes:
        return say("assigned_changed", topic=topic.title)
    mark, due = assigned.assignment.pass_mark, assigned.assignment.due
    if due is None:
        return say("assigned", topic=topic.title, mark=mark)
    return say("assigned_by", topic=topic.title, mark=mark, due=f"{due.day} {due:%B %Y}")


def button_for_test(title: str) -> Button:
    """Make the button that starts a topic's test."""
    return Button(say("button_test", topic=title), "quiz")
