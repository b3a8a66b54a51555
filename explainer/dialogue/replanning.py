"""Responses to what changes the plan: what the person knows, wants and has time for."""

from dataclasses import replace

from howcome.explainer.dialogue import checking, exams, marking, opening, summaries
from howcome.explainer.dialogue.flow import advance
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.dialogue.understanding import hear, in_scope
from howcome.explainer.feedback import Feedback, Signal
from howcome.explainer.language.dates import day_in
from howcome.explainer.language.durations import minutes_in
from howcome.explainer.language.grammar import counted, fixed
from howcome.explainer.lesson import Depth
from howcome.explainer.planning import time_limit
from howcome.explainer.topic import COMPLEXITIES

HURRIED_MINUTES = 3  # for someone who is short of time, and does not say how short
BASIC_SHARE, MAX_BASICS = 1 / 3, 60
SMALLEST_CHUNK, LARGEST_CHUNK = -1, 2


def known(state: TurnState, feedback: Feedback) -> None:
    """Take the last facts as known. In a test or after a correction, the question stays open."""
    if state.lesson.question_open and (state.lesson.aside or state.lesson.side_trip):
        checking.ask_again(state)
        return
    checking.close_question(state)
    hear(state, Signal.KNOWN, in_scope(state, feedback))
    state.lesson = replace(state.lesson, parked_in_a_row=0)
    if not state.lesson.finished:
        state.say(state.phrase("known"))
    advance(state, checks=False)


def basics(state: TurnState, feedback: Feedback) -> None:
    """The basics are the first third of the topic, apart from its hardest facts."""
    plan = state.prepared.plan
    ordered = [fact for block in plan.blocks for fact in plan.facts(block) if fact.key]
    first = ordered[: min(round(len(ordered) * BASIC_SHARE), MAX_BASICS)]
    facts = [fact for fact in first if fact.complexity < COMPLEXITIES[-1]]
    untold = sum(fact.id not in state.beliefs.levels for fact in facts)
    if not untold:
        known(state, feedback)
        return
    checking.close_question(state)
    hear(state, Signal.KNOWN, facts)
    state.say(fixed("basics", points=counted("point", untold)))
    advance(state, checks=False)


def essentials(state: TurnState, feedback: Feedback) -> None:
    """Keep to the essentials from here on, or say that this would shorten nothing."""
    if state.lesson.finished:
        facts = [it for it in state.topic.key_points if it.id in state.prepared.plan.essentials]
        summaries.summary(state, fixed("essentials_of", title=state.topic.title), facts)
        checking.ask_again(state)
        return
    before = len(state.ahead())
    state.lesson = replace(state.lesson, depth=Depth.ESSENTIALS, parked_in_a_row=0, side_trips=())
    if left := len(state.ahead()):
        phrase = "essentials" if left < before else "essentials_already"
        state.say(fixed(phrase, points=counted("point", left), total=before))
    advance(state, checks=False)


def everything(state: TurnState, feedback: Feedback) -> None:
    """Teach every fact from here on, and not only the key points."""
    lesson, topic = state.lesson, state.topic
    is_more = lesson.depth is Depth.ESSENTIALS or topic.is_excerpt
    state.lesson = replace(lesson, depth=Depth.EVERYTHING, time_limit=None, side_trips=())
    if lesson.finished:
        opening.take_up_loose_ends(state)
        return
    if not lesson.trail:  # nothing was passed over on purpose yet
        state.lesson = replace(state.lesson, done=(), block=None, section="")
        state.lesson = replace(state.lesson, retold=lesson.current if is_more else ())
    points = counted("point", len(state.ahead()))
    state.say(fixed("everything" if is_more else "everything_already", points=points))
    advance(state, checks=False)


def resize(state: TurnState, feedback: Feedback) -> None:
    """Make the messages longer or shorter by one step."""
    step = 1 if feedback.signal is Signal.BIGGER_CHUNKS else -1
    size = min(max(state.lesson.chunk_size + step, SMALLEST_CHUNK), LARGEST_CHUNK)
    is_at_limit = size == state.lesson.chunk_size
    state.lesson = replace(state.lesson, chunk_size=size)
    state.say(fixed(f"{feedback.signal}_limit" if is_at_limit else feedback.signal))
    if state.lesson.question_open:
        checking.ask_again(state)
    elif step < 0 and state.lesson.awaits_feedback and len(state.lesson.current) > 1:
        opening.tell_again(state, state.lesson.current)
        advance(state, checks=False)
    elif not state.lesson.finished:
        advance(state, checks=False)


def exam(state: TurnState, feedback: Feedback) -> None:
    """Plan the days up to an exam, after which the lesson is where it was."""
    if day := day_in(feedback.text, exams.today(state)):
        exams.plan(state, day)
    else:
        state.say(fixed("exam_when"))
    checking.ask_again(state)


def limit_time(state: TurnState, feedback: Feedback) -> None:
    """Fit the rest of the lesson to the minutes that the person has named."""
    checking.close_question(state)
    if state.lesson.finished:
        summaries.recap(state)
        return
    minutes = minutes_in(feedback.text) or HURRIED_MINUTES
    state.lesson = replace(state.lesson, time_limit=None, side_trips=())
    ahead = state.ahead()
    limit = time_limit.planned(ahead, state.prepared.plan, minutes, state.now)
    state.lesson = replace(state.lesson, time_limit=limit)
    phrase = "time_enough" if len(limit.facts) == len(ahead) else "time_short"
    time = counted("minute", max(round(minutes), 1))
    state.say(fixed(phrase, time=time, count=len(limit.facts), total=len(ahead)))
    advance(state, checks=False)


def just_tell(state: TurnState, feedback: Feedback) -> None:
    """Gives the answer to an open question, and asks no more."""
    lesson = state.lesson
    is_news = not (lesson.questions_held or lesson.side_trip or lesson.finished)
    remark = fixed("no_more_checks") if is_news else ""
    if question := state.open_question:
        marking.pass_over(state, question, remark)
    else:
        state.say(remark)
    state.lesson = replace(state.lesson, questions_held=is_news or lesson.questions_held)
    advance(state)
