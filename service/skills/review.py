"""A short session on what is due, mixed over all topics. Each question is put by its lesson."""

from dataclasses import replace

from howcome.explainer import Lesson, Move, Signal
from howcome.service.messages import Message
from howcome.service.phrases import say
from howcome.service.skills import lessons
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import aside, interrupt, whats_due
from howcome.service.skills.suggestions import review_button
from howcome.service.state.dialogue_state import Review
from howcome.service.state.person import Person
from howcome.service.state.reviews import due_facts

SESSION_FACTS = 8


def begin(request: Request) -> Outcome:
    """With nothing due, someone in a lesson most likely wants a recap of it."""
    request = replace(request, person=_left(request.person))
    person = request.person
    due = due_facts(person.partner, request.catalogue.topics, request.now)[:SESSION_FACTS]
    if due:
        review = Review(tuple(due), request.now, person.focus.course)
        return _ask_next(replace(request, person=person.with_focus(review=review)))
    if request.teaching:
        recap = lessons.take_signal(request, Signal.RECAP)
        return replace(recap, messages=(Message(say("nothing_due_so_recap")), *recap.messages))
    return aside(request, whats_due(request) or say("nothing_to_review"))


def stop(request: Request) -> Outcome:
    """End a review with its summary, or else pause the lesson."""
    return _sum_up(request) if request.person.focus.review else lessons.stop(request)


def overrule(request: Request) -> Outcome:
    """ "I was right" may come when the next question, from another topic, has been put."""
    person, review = request.person, request.person.focus.review
    lesson = person.lesson
    if review is None or review.asked < 2 or lesson is None or lesson.attempt:
        return lessons.respond(request, Signal.WAS_RIGHT)
    earlier = person.with_focus(course=review.facts[review.asked - 2][0])
    outcome = lessons.respond(replace(request, person=earlier), Signal.WAS_RIGHT)
    assert outcome.person is not None
    back = replace(request, person=outcome.person.with_focus(course=person.focus.course))
    return outcome if earlier == person else _joined(outcome, _put(back, review))


def go_on(request: Request, outcome: Outcome) -> Outcome:
    """Follow a turn that has settled the fact under review with the next one."""
    before, person = request.person.focus, outcome.person
    if person is None or before.review is None or person.focus.review != before.review:
        return outcome
    if person.focus.paused or person.focus.course != before.course or request.course is None:
        return replace(outcome, person=_left(person))
    lesson = person.lessons[request.course.key]
    if lesson.reviewing:
        return outcome
    if any(step.move in (Move.PROVIDE, Move.VERIFY) for step in outcome.moves):
        return replace(
            outcome, person=_left(person)
        )  # the person has turned to a lesson or a test
    return _joined(outcome, _ask_next(replace(request, person=person)))


def _ask_next(request: Request) -> Outcome:
    review = request.person.focus.review
    assert review is not None
    for place, (topic, fact) in enumerate(review.facts[review.asked :], start=review.asked + 1):
        course = request.catalogue.course(topic)
        if course and fact in course.topic.block_of:  # unless it has been removed meanwhile
            return _put(request, replace(review, asked=place))
    return _sum_up(request)


def _put(request: Request, review: Review) -> Outcome:
    topic, fact = review.facts[review.asked - 1]
    course = request.catalogue.course(topic)
    assert course is not None
    person = request.person.with_focus(review=review)
    label = say(
        "review_label", number=review.asked, total=len(review.facts), topic=course.topic.title
    )
    lesson = person.lessons.get(course.key, Lesson(topic))
    turn = course.explainer.review(
        person.partner, lesson, fact, rng=request.rng, now=request.now, label=label
    )
    return lessons.after_turn(replace(request, person=person), course, turn)


def _sum_up(request: Request) -> Outcome:
    review, partner = request.person.focus.review, request.person.partner
    assert review is not None
    cards = (partner.knowledge_of(topic).cards.get(fact) for topic, fact in review.facts)
    lapsed = [card.before is not None for card in cards if card and card.reviewed >= review.began]
    score = say("review_score", right=lapsed.count(False), total=len(lapsed)) if lapsed else ""
    person = _left(request.person).with_focus(course=review.interrupted)
    request = replace(request, person=person)
    text = " ".join(filter(None, [say("review_over"), score, whats_due(request)]))
    return interrupt(request, Message(text, review_button(person, request.catalogue, request.now)))


def _left(person: Person) -> Person:
    """The person outside any review."""
    lessons = {key: lesson.without_review() for key, lesson in person.lessons.items()}
    return replace(person.with_focus(review=None), lessons=lessons)


def _joined(first: Outcome, second: Outcome) -> Outcome:
    """Two outcomes as one turn, which was read as the first was."""
    earlier = tuple(replace(message, buttons=()) for message in first.messages)
    messages, moves = earlier + second.messages, first.moves + second.moves
    return replace(first, person=second.person, messages=messages, moves=moves)
