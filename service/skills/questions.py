"""Questions on topics: which topic is meant, and its answer."""

from dataclasses import replace

from howcome.explainer import Coverage, Feedback, Lesson, Partner, Signal, Turn
from howcome.explainer.language.questions import is_bare, is_follow_up
from howcome.phrases.english import some_of
from howcome.service.catalogue.catalogue import Course, agent_of_course
from howcome.service.catalogue.topic_names import subject_of
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills import lessons
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import aside
from howcome.service.skills.suggestions import suggestions, topic_buttons, way_back
from howcome.service.skills.why.addressee import has_the_floor
from howcome.service.skills.why.conversation import conversation_with
from howcome.service.state.dialogue_state import Answered, Proposal
from howcome.service.state.observations import observe

TOPICS_TRIED = 2
CLOSE_ABOVE = 0.45  # a topic that is further from a question is not asked, and not told of it
STRANGE_TOPIC_ABOVE = 0.4  # the confidence that a guess needs, if its topic is not in hand


def answer_question(request: Request) -> Outcome:
    """Answer a question on a topic, or say that no lesson is open."""
    if outcome := try_question(request):
        return outcome
    return aside(request, say("no_lesson"))


def try_question(request: Request) -> Outcome | None:
    """From the lesson under way, or else from any topic. None if it can be about nothing."""
    named = request.catalogue.topic_named_in(request.text)
    if not request.teaching:
        return _from_any_topic(request, named)
    outcome = lessons.take_signal(request, Signal.QUESTION)
    # A topic may be named by any common word, such as "rules", so the lesson comes first.
    if named and named != request.course and not _is_answer(outcome):
        other = _from_topic(request, named)
        return other if _is_answer(other) else outcome
    return outcome


def answered(request: Request) -> Outcome | None:
    """The same, but only if it was really answered."""
    outcome = try_question(request)
    return outcome if outcome and _is_answer(outcome) else None


def answered_by_paused_lesson(request: Request) -> Outcome | None:
    """Ask the topic of the lesson that waits while the talk is of an agent, and no other."""
    course = request.course
    if course is None or not request.person.unfinished or agent_of_course(course.key):
        return None
    outcome = _from_topic(request, course)
    return outcome if _is_answer(outcome) else None


def teach(request: Request) -> Outcome:
    """Open the lesson that the message names, or offer the one that covers its subject.

    "Explain the winning lines" names a part of the lesson in hand, and is answered from that.
    """
    catalogue = request.catalogue
    is_for_this = (
        not subject_of(request.text) or catalogue.topic_named_in(request.text) == request.course
    )
    if is_for_this and (opened := lessons.leave_test(request)):
        return opened
    if opened := lessons.open_named(request):
        return opened
    if request.teaching and (outcome := answered(request)):
        return outcome
    if course := catalogue.topic_asked_for(request.text):
        return lessons.open_lesson(request, course)
    if not request.teaching and (outcome := answered(request)):
        return outcome
    if covering := catalogue.topic_covering(request.text):
        return _offer(request, covering, "offer_covering_topic")
    in_hand = request.browsed or request.course
    if (agent := request.agent) and has_the_floor(request) and conversation_with(agent).has_rules:
        in_hand = catalogue.rules_course(agent)
    if in_hand and not subject_of(request.text):  # "teach me the rest"
        return lessons.open_lesson(request, in_hand)
    phrase = "unknown_topic" if subject_of(request.text) else "which_topic"
    text = say(phrase, topics=some_of([topic.title for topic in catalogue.topics.values()]))
    return Outcome(request.person, (Message(text, topic_buttons(catalogue)),))


def off_topic(request: Request) -> Outcome:
    """The NLU knows no topic, so what it finds off-topic may be keywords on one."""
    named = request.catalogue.topic_named_in(request.text)
    if named and not (request.teaching and named == request.course):
        offer = _offer(request, named, "offer_topic")
        return offer if request.teaching else answered(request) or offer
    if request.teaching:
        return aside(request, say("off_topic_in_lesson"))
    if covering := request.catalogue.topic_covering(request.text):
        return answered(request) or _offer(request, covering, "offer_covering_topic")
    return answered(request) or aside(request, say("off_topic"))


def follow_up(request: Request, signal: Signal) -> Outcome | None:
    """Say more on the last answer from a topic outside its lesson, or say it more simply."""
    browsing, course = request.person.focus.browsing, request.browsed
    return _from_topic(request, course, signal) if course and browsing and browsing.fact else None


def _offer(request: Request, course: Course, phrase: str) -> Outcome:
    """Ask whether to open a lesson. A yes opens it."""
    browsing = Answered(course.key, None, "")
    person = request.person.with_focus(offer=Proposal.LESSON, browsing=browsing)
    message = Message(say(phrase, topic=course.topic.title), _buttons(request, course))
    return Outcome(person, (message,))


def _from_any_topic(request: Request, named: Course | None) -> Outcome | None:
    catalogue, text = request.catalogue, request.text
    last = request.browsed or request.course
    if is_bare(text):
        is_open = last and (request.browsed or request.person.lesson)
        return _from_topic(request, last) if last and is_open else None
    leans_on = last if last and is_follow_up(text) else None
    # "How long does it take?" is about the topic in hand, whichever other has an answer to it.
    closest = [] if leans_on else catalogue.closest(text, CLOSE_ABOVE, also=request.course)
    # After a lesson's end, its topic is still the likeliest to be meant.
    likely = [named or leans_on, *sorted(closest, key=lambda course: course != last)]
    outcome_of = {}
    for course in list(dict.fromkeys(filter(None, likely)))[:TOPICS_TRIED]:
        outcome_of[course] = _from_topic(request, course)
        if _is_answer(outcome_of[course]):
            break
    # A guess from a topic that the person has not touched is more likely to puzzle than to help.
    outcomes = [
        outcome
        for course, outcome in outcome_of.items()
        if course in (named, last)
        or _is_answer(outcome)
        or outcome.confidence > STRANGE_TOPIC_ABOVE
    ]
    unknown = replace(aside(request, say("no_topic_covers")), coverage=Coverage.NOT_COVERED)
    return max(outcomes, key=lambda outcome: outcome.confidence, default=unknown)


def _from_topic(request: Request, course: Course, signal: Signal = Signal.QUESTION) -> Outcome:
    """An answer that starts no lesson and changes none. Only a follow-up can lean on it."""
    person, topic = request.person, course.topic
    before, feedback = _lesson_to_ask(request, course), Feedback(signal, request.text)
    turn = course.explainer.respond(Partner(), before, feedback, rng=request.rng, now=request.now)
    browsing = Answered(course.key, turn.lesson.aside, turn.lesson.last_question)
    outcome = lessons.outcome_of(request, turn)
    first, *rest = outcome.messages
    *earlier, last = replace(first, text=_naming(course, turn, first.text)), *rest
    return replace(
        outcome,
        person=person.with_focus(browsing=browsing),
        messages=(*earlier, replace(last, buttons=_buttons(request, course))),
        observed=tuple(observe(topic, feedback, turn)),
    )


def _lesson_to_ask(request: Request, course: Course) -> Lesson:
    browsing, begun = request.person.focus.browsing, request.person.lessons.get(course.key)
    if browsing and browsing.course == course.key:
        return Lesson(course.topic.id, aside=browsing.fact, last_question=browsing.question)
    last_told = (begun.aside or next(reversed(begun.current), None)) if begun else None
    return Lesson(course.topic.id, aside=last_told)


def _naming(course: Course, turn: Turn, text: str) -> str:
    """Outside its lesson, an answer must say which topic it is from."""
    is_quoted = turn.coverage is Coverage.ANSWERED and course.topic.title not in text
    return say("from_topic", topic=course.topic.title, answer=text) if is_quoted else text


def _buttons(request: Request, course: Course) -> tuple[Button, ...]:
    person, catalogue = request.person, request.catalogue
    if course == request.course:
        return suggestions(person, catalogue)
    learn = Button(say("button_teach", topic=course.topic.title), "teach")
    return (learn, *way_back(person, catalogue))


def _is_answer(outcome: Outcome) -> bool:
    return outcome.answered or outcome.coverage is Coverage.ANSWERED
