"""Lessons in the conversation: which one is meant, and the explainer's turn as messages."""

from dataclasses import replace

from howcome.explainer import Feedback, Lesson, Partner, Signal, Turn, Utterance
from howcome.explainer.awaiting import Quiz
from howcome.explainer.language.durations import minutes_in
from howcome.explainer.partner.levels import with_levels
from howcome.phrases.english import some_of
from howcome.service.catalogue.catalogue import Course
from howcome.service.messages import Button, Image, Message, TeachingMove
from howcome.service.phrases import say
from howcome.service.skills.assignments import graded_test, with_assignment
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import aside, interrupt
from howcome.service.skills.suggestions import TOPICS_SUGGESTED, lesson_buttons, suggestions
from howcome.service.skills.why.conversation import conversation_with
from howcome.service.skills.why.rule_lessons import has_rule_lesson, without_rule_lesson
from howcome.service.state.dialogue_state import PendingCommand, Proposal
from howcome.service.state.observations import observe

# These react to what was just taught, so they mean nothing to a lesson that is paused.
_REACTIONS = {
    Signal.NONE,
    Signal.UNDERSTOOD,
    Signal.NOT_UNDERSTOOD,
    Signal.UNSURE,
    Signal.ANSWER,
    Signal.DISAGREE,
    Signal.HINT,
}


def open_named(request: Request) -> Outcome | None:
    """Start or resume the topic, or the rules of the world, that the message names."""
    catalogue = request.catalogue
    if course := catalogue.topic_named_in(request.text):
        return open_lesson(request, course)
    if agent := catalogue.agent_named_in(request.text):
        if not conversation_with(agent).has_rules:
            return aside(request, say("no_rules"))
        person = request.person.with_focus(agent=agent.name)
        return open_lesson(replace(request, person=person), catalogue.rules_course(agent))
    return None


def open_lesson(request: Request, course: Course) -> Outcome:
    """Start or resume the lesson on a course, within the time that the message allows."""
    person = request.person.with_focus(waiting_course=None)
    if minutes_in(request.text) and not minutes_in(" ".join([course.key, course.topic.title])):
        return command(replace(request, person=person), Signal.TIME_LIMIT, course)
    return _open(replace(request, person=person), course, person.lessons.get(course.key))


def leave_test(request: Request) -> Outcome | None:
    """End the practice test that is under way, if there is one, and go on with its lesson."""
    lesson, course = request.person.lesson, request.course
    test = lesson.side_trip if lesson and request.teaching else None
    if course is None or not isinstance(test, Quiz) or test.is_graded:
        return None
    person = take_signal(request, Signal.STOP).person
    assert person is not None
    return open_lesson(replace(request, person=person), course)


def open_detour(request: Request, course: Course) -> Outcome:
    """Begin a course afresh. When it ends, the bot offers the way back to the lesson in hand."""
    person, focus = request.person, request.person.focus
    in_hand = focus.course if person.unfinished and focus.course != course.key else None
    person = person.with_focus(waiting_course=focus.waiting_course or in_hand)
    return _open(replace(request, person=person), course, None)


def respond(request: Request, signal: Signal) -> Outcome:
    """Give feedback to the lesson in focus, or steer it."""
    course = request.course
    if course is None or (signal in _REACTIONS and not request.person.unfinished):
        return _outside_a_lesson(request, signal)
    if request.person.focus.paused and signal is Signal.GO_ON:
        return _open(request, course, request.person.lesson)
    if request.person.focus.paused and signal in _REACTIONS:
        return aside(request, say("paused", topic=course.topic.title))
    return take_signal(request, signal)


def command(request: Request, signal: Signal, course: Course | None) -> Outcome:
    """Carry out a command on a topic, whose lesson need not have begun. Without one, ask which."""
    person = request.person
    if course is None:
        titles = [topic.title for topic in request.catalogue.topics.values()]
        buttons = tuple(Button(title, "teach") for title in titles[-TOPICS_SUGGESTED:])
        pending = person.with_focus(pending=PendingCommand(signal.value, request.text))
        return Outcome(pending, (Message(say("which_topic", topics=some_of(titles)), buttons),))
    lessons = {course.key: Lesson(course.topic.id), **person.lessons}
    person = replace(person.with_focus(course=course.key), lessons=lessons)
    return take_signal(replace(request, person=person), signal)


def take_signal(request: Request, signal: Signal) -> Outcome:
    """The turn of the lesson in hand, which there must be."""
    course = request.course
    assert course is not None
    turn = _next_turn(request, course, signal)
    observed = observe(course.topic, Feedback(signal, request.text), turn, request.question)
    outcome = replace(after_turn(request, course, turn), observed=tuple(observed))
    return with_assignment(request, course.topic, turn, outcome)


def _outside_a_lesson(request: Request, signal: Signal) -> Outcome:
    agent = request.agent
    if (
        agent
        and signal in (Signal.NOT_UNDERSTOOD, Signal.UNSURE)
        and conversation_with(agent).has_rules
    ):
        rules = Button(say("button_rules", agent=agent.title), "teach")
        person = request.person.with_focus(offer=Proposal.RULES)
        return Outcome(person, (Message(say("offer_rules"), (rules,)),))
    return aside(request, say("no_lesson_ok" if signal is Signal.UNDERSTOOD else "no_lesson"))


def stop(request: Request) -> Outcome:
    """Pause the lesson in hand. One on the rule behind an answer ends."""
    if has_rule_lesson(request.person) and request.person.unfinished:
        person = without_rule_lesson(request.person)
        return aside(replace(request, person=person), say("rule_lesson_ended"))
    course = request.course
    if course is None or not request.teaching:
        if course and request.person.unfinished:
            return aside(request, say("paused", topic=course.topic.title))
        return aside(request, say("nothing_to_stop"))
    turn = _next_turn(request, course, Signal.STOP)
    outcome = with_assignment(request, course.topic, turn, after_turn(request, course, turn))
    if outcome.person is None:
        return outcome
    paused = outcome.person.with_pause()
    *earlier, last = outcome.messages
    last = replace(last, buttons=suggestions(paused, request.catalogue))
    return replace(outcome, person=paused, messages=(*earlier, last))


def _open(request: Request, course: Course, lesson: Lesson | None) -> Outcome:
    turn = course.explainer.open(request.person.partner, lesson, rng=request.rng, now=request.now)
    return with_assignment(request, course.topic, turn, after_turn(request, course, turn))


def _next_turn(request: Request, course: Course, signal: Signal) -> Turn:
    partner, lesson = request.person.partner, request.person.lessons[course.key]
    test = graded_test(request, course.topic) if signal is Signal.QUIZ else None
    feedback = Feedback(signal, request.text, test)
    return course.explainer.respond(partner, lesson, feedback, rng=request.rng, now=request.now)


def after_turn(request: Request, course: Course, turn: Turn) -> Outcome:
    """Make the outcome of a lesson's turn, with that lesson in focus."""
    person = replace(
        request.person.with_focus(
            course=course.key, paused=False, inquiry=None, browsing=None, is_away=False
        ),
        partner=_partner_after(request, course, turn),
        lessons={**request.person.lessons, course.key: turn.lesson},
    )
    outcome = outcome_of(request, turn)
    if not outcome.messages:  # a fact under review was passed over
        return replace(outcome, person=person)
    *earlier, last = outcome.messages
    if turn.finished and person.focus.waiting_course:
        person = person.with_focus(course=person.focus.waiting_course, waiting_course=None)
        offered = interrupt(replace(request, person=person), *earlier, last)
        return replace(outcome, person=offered.person, messages=offered.messages)
    last = replace(last, buttons=lesson_buttons(turn.replies))
    return replace(outcome, person=person, messages=(*earlier, last))


def outcome_of(request: Request, turn: Turn) -> Outcome:
    """What a turn says and finds. The person stays as they were."""
    return Outcome(
        request.person,
        tuple(_message(request, utterance) for utterance in turn.utterances),
        moves=tuple(TeachingMove(step.fact, step.move.value) for step in turn.moves),
        finished=turn.finished,
        answered=turn.answered,
        coverage=turn.coverage,
        confidence=turn.confidence,
        graded=turn.graded,
    )


def _partner_after(request: Request, course: Course, turn: Turn) -> Partner:
    """The explainer drops facts outside its topic, but a world has more rules than a course."""
    topic = course.topic
    if topic.id in request.catalogue.topics:
        return turn.partner
    before = request.person.partner.knowledge_of(topic.id).facts
    others = {name: level for name, level in before.items() if name not in topic.block_of}
    return with_levels(turn.partner, topic.id, others)


def _message(request: Request, utterance: Utterance) -> Message:
    picture = utterance.picture
    image = request.pictures.ready(Image(str(picture.path), picture.drawing)) if picture else None
    return Message(utterance.text, image=image)
