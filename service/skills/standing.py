"""A learner's questions about their assignments: "did I pass?" and "what changed?"."""

from howcome.explainer import Signal, Topic
from howcome.explainer.awaiting import Quiz
from howcome.explainer.language.grammar import bullets
from howcome.explainer.language.telling import told_alone
from howcome.explainer.questions.graded_tests import Syllabus
from howcome.service.messages import Message
from howcome.service.phrases import say
from howcome.service.skills import lessons
from howcome.service.skills.assignments import (
    TOPICS_LISTED,
    assignments_of,
    button_for_test,
    is_open,
    task_of,
)
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import aside
from howcome.service.state.assignments import Assigned

CHANGES_LISTED = 15


def give_result(request: Request) -> Outcome:
    """Say how the assigned tests went. Without an assignment, say how the lesson stands."""
    if not (meant := _meant(request)):
        if request.course and request.person.lesson:
            return lessons.respond(request, Signal.PROGRESS)
        return aside(request, say("nothing_assigned"))
    return _reply(request, meant, [_result(*pair) for pair in meant])


def tell_changes(request: Request) -> Outcome:
    """List the key points that are new or different since the person's pass."""
    if _is_in_graded_test(request):  # they hold its answers
        return lessons.respond(request, Signal.HINT)
    if not (meant := _meant(request)):
        course = request.course
        text = say("no_pass_to_compare", topic=course.topic.title) if course else ""
        return aside(request, text or say("nothing_assigned"))
    return _reply(request, meant, [_changes(*pair) for pair in meant])


def _is_in_graded_test(request: Request) -> bool:
    trip = request.person.lesson.side_trip if request.person.lesson else None
    return request.teaching and isinstance(trip, Quiz) and trip.is_graded


def _meant(request: Request) -> list[tuple[Assigned, Topic]]:
    """The assignment that the message names, or else all of them, the one in hand first."""
    pairs = assignments_of(request)
    named = request.catalogue.topic_named_in(request.text)
    chosen = [pair for pair in pairs if named and pair[1].id == named.topic.id] or pairs
    chosen.sort(key=lambda pair: (pair[1].id != request.person.focus.course, not is_open(*pair)))
    return chosen[:TOPICS_LISTED]


def _reply(request: Request, meant: list[tuple[Assigned, Topic]], texts: list[str]) -> Outcome:
    text = "\n\n".join(texts)
    buttons = tuple(button_for_test(pair[1].title) for pair in meant if is_open(*pair))
    if request.question or not buttons:
        return aside(request, text)
    return Outcome(request.person, (Message(text, buttons),))


def _result(assigned: Assigned, topic: Topic) -> str:
    task = task_of(assigned, topic) if is_open(assigned, topic) else ""
    if not assigned.whole_tests:
        return f"{say('result_none', topic=topic.title)} {task}"
    phrase = "result_passed" if assigned.passes else "result_failed"
    parts = [say(phrase, topic=topic.title, score=assigned.whole_tests[-1].score)]
    if task and (update := assigned.failed_update):
        parts.append(say("result_update_failed", score=update.score))
    return " ".join([*parts, task]).strip()


def _changes(assigned: Assigned, topic: Topic) -> str:
    if not assigned.passes:
        return say("no_pass_to_compare", topic=topic.title)
    points = Syllabus(topic).changed_points(assigned.covered)
    if not points:
        return say("no_changes", topic=topic.title)
    lines = list(map(told_alone, points[:CHANGES_LISTED]))
    if (more := len(points) - CHANGES_LISTED) > 0:
        lines.append(say("more_changes", count=more))
    return f"{say('changes', topic=topic.title)}\n{bullets(lines)}"
