"""An assigned topic in the conversation: what is due, and the test that counts."""

from dataclasses import replace

from howcome.explainer import Topic, Turn
from howcome.explainer.awaiting import Mark, Quiz
from howcome.explainer.feedback import GradedTest
from howcome.explainer.questions.graded_tests import edition_of, gradable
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
    questions = gradable(topic)
    changed = assigned.changed(questions)
    names = tuple(question.id for question in changed or questions)
    return GradedTest(names, edition_of(topic), is_update=bool(changed))


def whats_assigned(request: Request) -> Message | None:
    """Say which topics are still to be passed, the most urgent first, and what the owner sees."""
    topics = request.catalogue.topics
    still_open = [
        (assigned, topics[name])
        for name, assigned in request.assigned.items()
        if name in topics and _is_open(assigned, topics[name])
    ]
    if not still_open:
        return None
    still_open.sort(key=lambda pair: str(pair[0].assignment.due or "never"))
    lines = [_task(assigned, topic) for assigned, topic in still_open[:TOPICS_LISTED]]
    title = still_open[0][1].title
    buttons = Button(say("button_teach", topic=title), "teach"), _test_button(title)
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
    if turn.finished and _is_open(assigned, topic):
        *earlier, last = outcome.messages
        task = Message(_task(assigned, topic), (_test_button(topic.title), *last.buttons))
        return replace(outcome, messages=(*earlier, replace(last, buttons=()), task))
    if not assigned.has_begun:
        task = Message(f"{_task(assigned, topic)} {say('owner_sees')}")
        return replace(outcome, messages=(task, *outcome.messages))
    return outcome


def _with_result(
    request: Request, assigned: Assigned, topic: Topic, quiz: Quiz, outcome: Outcome
) -> Outcome:
    if quiz.edition != edition_of(topic):
        return _with_verdict(outcome, say("test_outdated", topic=topic.title))
    asked = [topic.question_by_id[name] for name in quiz.marks if name in topic.question_by_id]
    answers = tuple(
        GradedAnswer(it.version, it.prompt, it.answer, quiz.marks[it.id] is Mark.RIGHT)
        for it in asked
    )
    covers = " ".join(it.version for it in (asked if quiz.is_update else gradable(topic)))
    test = TakenTest(request.now, quiz.edition, answers, covers, quiz.is_update)
    mark = assigned.assignment.pass_mark
    phrase = "test_passed" if test.score >= mark else "test_failed"
    stored = Observation(topic.id, GRADED_TEST, TAKEN_TEST.dump_json(test).decode())
    outcome = replace(outcome, observed=(*outcome.observed, stored))
    return _with_verdict(outcome, say(phrase, topic=topic.title, score=test.score, mark=mark))


def _with_verdict(outcome: Outcome, verdict: str) -> Outcome:
    """It comes before any offer that the turn ends on."""
    *earlier, last = outcome.messages
    if outcome.person and outcome.person.lesson and outcome.person.lesson.offer:
        return replace(outcome, messages=(*earlier, Message(verdict), last))
    closing = Message(verdict, last.buttons)
    return replace(outcome, messages=(*earlier, replace(last, buttons=()), closing))


def _is_open(assigned: Assigned, topic: Topic) -> bool:
    return not assigned.passes or bool(assigned.changed(gradable(topic)))


def _task(assigned: Assigned, topic: Topic) -> str:
    if assigned.passes:
        return say("assigned_changed", topic=topic.title)
    mark, due = assigned.assignment.pass_mark, assigned.assignment.due
    if due is None:
        return say("assigned", topic=topic.title, mark=mark)
    return say("assigned_by", topic=topic.title, mark=mark, due=f"{due.day} {due:%B %Y}")


def _test_button(title: str) -> Button:
    return Button(say("button_test", topic=title), "quiz")
