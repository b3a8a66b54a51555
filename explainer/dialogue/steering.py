"""Responses to the person's commands."""

from dataclasses import replace
from itertools import groupby

from howcome.explainer.dialogue import checking, marking, opening, summaries
from howcome.explainer.dialogue.explaining import deepen, has_fresh_wording, introduce
from howcome.explainer.dialogue.flow import advance, end, enter
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.dialogue.understanding import awaiting_feedback, elaborate, in_scope, named
from howcome.explainer.feedback import Feedback, Signal
from howcome.explainer.language.grammar import bullets, counted, fixed
from howcome.explainer.lesson import Lesson
from howcome.explainer.retrieval.destinations import destination
from howcome.explainer.topic import Block, Fact, Move

MAX_FACTS_SHOWN = 150


def repeat(state: TurnState, feedback: Feedback) -> None:
    """The first words are still on the screen, so use others while there are any."""
    if state.lesson.question_open:
        checking.ask_again(state)
        return
    facts = _meant(state, feedback)
    sentences = [_retell(state, fact) for fact in facts]
    if sentences:
        state.say(state.lead("lead_verbatim", sentences[0]), *sentences[1:])
    else:
        summaries.recap(state)


def _retell(state: TurnState, fact: Fact) -> str:
    if has_fresh_wording(state, fact, Move.REPEAT):
        return deepen(state, fact, Move.REPEAT, lead="")
    state.record(fact, Move.REPEAT)
    return fact.text


def more(state: TurnState, feedback: Feedback) -> None:
    """More detail, or an example. While a question is open, it must not give the answer away."""
    if (question := checking.open_question(state)) and not named(state, feedback):
        marking.hint(state, question)
        return
    facts = _meant(state, feedback)
    wants_example = feedback.signal is Signal.EXAMPLE
    moves = (Move.EXAMPLE, Move.ADD) if wants_example else (Move.ADD, Move.EXAMPLE)
    if facts:
        elaborate(state, facts, (moves[0], Move.COMPARE, moves[1]))
    else:
        state.say(fixed("nothing_at_hand"))
    checking.ask_again(state)


def hint(state: TurnState, feedback: Feedback) -> None:
    """With no question open, a hint is more on what was just told."""
    more(state, Feedback(Signal.MORE))


def _meant(state: TurnState, feedback: Feedback) -> list[Fact]:
    if part := named(state, feedback):
        if state.at_hand() != [part]:
            state.turn_aside(part)
        return [part]
    return state.at_hand()


def skip(state: TurnState, feedback: Feedback) -> None:
    if block := destination(feedback.text, state.prepared.plan.blocks):
        _jump(state, block)
        return
    facts = (
        [] if state.lesson.question_open or state.lesson.reviewing else in_scope(state, feedback)
    )
    checking.close_question(state)
    for fact in awaiting_feedback(state) if facts else ():
        state.beliefs.skipped(fact.id)
    skipped = (*state.lesson.skipped, *(fact.id for fact in state.still_open(facts)))
    state.lesson = replace(state.lesson, skipped=skipped, quiz_left=0)
    if not state.lesson.finished or state.lesson.reviewing:
        state.say(state.phrase("skipped"))
    advance(state)


def _jump(state: TurnState, block: Block) -> None:
    """The blocks before it count as left out, and are taken up in a second pass."""
    plan = state.prepared.plan
    checking.close_question(state)
    if not any(state.still_open(plan.facts(block))):
        state.lesson = replace(state.lesson, current=(plan.facts(block)[0].id,))
        opening.restate(state, "lead_back")
        return
    done = tuple(each.id for each in plan.blocks[: plan.blocks.index(block)])
    state.lesson = replace(
        state.lesson, done=done, finished=False, reopened=(), quiz_left=0, reviewing=False
    )
    if not enter(state, block):
        state.lesson = replace(state.lesson, current=(plan.facts(block)[0].id,))
        opening.restate(state, "lead_back")


def back(state: TurnState, feedback: Feedback) -> None:
    lesson = state.lesson
    part = named(state, feedback)
    if part and part.id in state.beliefs.levels:
        state.lesson = replace(lesson, current=(part.id,))
    elif lesson.trail and (lesson.awaits_feedback or not lesson.current):
        state.lesson = replace(lesson, current=lesson.trail[-1], trail=lesson.trail[:-1])
    elif lesson.awaits_feedback or not lesson.current:
        state.say(fixed("no_further_back"))
        return
    _unsay(state, lesson.current if lesson.awaits_feedback else ())
    checking.close_question(state)
    opening.restate(state, "lead_back")


def _unsay(state: TurnState, names: tuple[str, ...]) -> None:
    """What the person turned away from is told afresh when the lesson gets there again."""
    for fact in state.facts(names):
        just_told = (
            state.lesson.attempts.get(fact.id, 0) <= 1 and fact.id not in state.lesson.current
        )
        if just_told and state.topic.block_of[fact.id] is state.block:
            state.beliefs.forget([fact.id])


def quiz(state: TurnState, feedback: Feedback) -> None:
    if state.lesson.question_open:
        checking.ask_again(state)
        return
    state.lesson = replace(
        state.lesson, quiz_left=checking.QUIZ_LENGTH, declined_in_a_row=0, questions_held=False
    )
    if checking.ask_quiz(state):
        state.lesson = replace(state.lesson, awaits_feedback=False)
    else:
        phrase = "no_questions_yet" if state.topic.questions else "no_questions"
        state.say(fixed(phrase, title=state.topic.title))


def show_all(state: TurnState, feedback: Feedback) -> None:
    """Print the topic block by block and end the lesson; a long one comes in instalments."""
    topic, plan, levels = state.topic, state.prepared.plan, state.beliefs.levels
    checking.close_question(state)
    facts = [fact for block in plan.blocks for fact in plan.facts(block)]
    if len(facts) > MAX_FACTS_SHOWN:
        facts = [fact for fact in facts if fact.id not in levels][:MAX_FACTS_SHOWN]
    whole = len(facts) == len(topic.facts)
    points = counted("point", len(facts))
    if facts:
        state.say(fixed("show_all" if whole else "show_some", title=topic.title, points=points))
    for block, shown in groupby(facts, key=lambda fact: topic.block_of[fact.id]):
        state.say(block.title + "\n" + bullets(fact.text for fact in shown))
    for fact in facts:
        if not state.was_told(fact):
            introduce(state, fact)
    done = tuple(block.id for block in plan.blocks if all(f.id in levels for f in block.facts))
    state.lesson = Lesson(
        topic.id,
        finished=state.lesson.finished,
        done=done,
        asked=state.lesson.asked,
    )
    if len(done) == len(plan.blocks):
        end(state)
        state.say(fixed("finished_shown"))


def look_around(state: TurnState, feedback: Feedback) -> None:
    """An overview, a recap or the progress so far, after which the lesson is where it was."""
    views = {
        Signal.OVERVIEW: summaries.overview,
        Signal.RECAP: summaries.recap,
        Signal.PROGRESS: summaries.progress,
    }
    views[feedback.signal](state)
    checking.ask_again(state)


def stop(state: TurnState, feedback: Feedback) -> None:
    phrase = "paused_finished" if state.lesson.finished else "paused"
    covered, total = len(state.beliefs.levels), len(state.topic.facts)
    state.say(fixed(phrase, title=state.topic.title, covered=covered, total=total))


def start_over(state: TurnState, feedback: Feedback) -> None:
    state.beliefs.forget(state.beliefs.levels)
    opening.begin(state)
