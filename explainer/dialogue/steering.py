"""Responses to commands that leave the plan as it is: say it again, say more, look around."""

from dataclasses import replace

from howcome.explainer.awaiting import Quiz
from howcome.explainer.dialogue import (
    answering,
    checking,
    marking,
    opening,
    quizzes,
    selecting,
    summaries,
    understanding,
)
from howcome.explainer.dialogue.elaborating import elaborate, simplify
from howcome.explainer.dialogue.explaining import deepen, has_fresh_wording, introduce
from howcome.explainer.dialogue.flow import end
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.dialogue.understanding import named
from howcome.explainer.dialogue.wordings import sentences_of
from howcome.explainer.feedback import Feedback, Signal
from howcome.explainer.language.grammar import counted, fixed
from howcome.explainer.language.questions import asks_for_options
from howcome.explainer.lesson import Lesson
from howcome.explainer.topic import Fact, Move

MAX_FACTS_SHOWN = 150


def go_on(state: TurnState, feedback: Feedback) -> None:
    """Go on with the lesson, or after its end with the key points that it has left out."""
    lesson, levels = state.lesson, state.beliefs.levels
    if not lesson.is_under_way and any(it.id not in levels for it in state.topic.key_points):
        opening.take_up_loose_ends(state)
    else:
        understanding.go_on(state, feedback)


def repeat(state: TurnState, feedback: Feedback) -> None:
    """The first words are still on the screen, so use others while there are any."""
    if state.lesson.question_open:
        checking.ask_again(state)
        return
    sentences = sentences_of([_retold(state, fact) for fact in _meant(state, feedback)])
    if sentences:
        state.say(state.lead("lead_verbatim", sentences[0]), *sentences[1:])
    else:
        summaries.recap(state)


def simpler(state: TurnState, feedback: Feedback) -> None:
    """Make the facts at hand easier. For an open question, that means a hint."""
    if (question := state.open_question) and not state.lesson.aside:
        marking.hint(state, question)
        return
    if facts := _meant(state, feedback):
        simplify(state, facts)
    else:
        state.say(fixed("nothing_at_hand"))
    checking.ask_again(state)


def more(state: TurnState, feedback: Feedback) -> None:
    """More detail, or an example. While a question is open, it must not give the answer away."""
    question = state.open_question
    if question and not (state.lesson.aside or named(state, feedback)):
        marking.hint(state, question)
        return
    facts = _meant(state, feedback)
    wants_example = feedback.signal is Signal.EXAMPLE
    examples = (has_fresh_wording(state, fact, Move.EXAMPLE) for fact in facts)
    if wants_example and state.topic.is_excerpt and not any(examples) and named(state, feedback):
        answering.question(state, feedback)  # A document may give one further on.
        return
    moves = (Move.EXAMPLE, Move.ADD) if wants_example else (Move.ADD, Move.EXAMPLE)
    if facts:
        elaborate(state, facts, moves if state.topic.is_excerpt else (*moves, Move.COMPARE))
    else:
        state.say(fixed("nothing_at_hand"))
    checking.ask_again(state)


def hint(state: TurnState, feedback: Feedback) -> None:
    """With no question open, a hint is more on what was just told."""
    if question := state.open_question:
        if not (asks_for_options(feedback.text) and marking.offer_options(state, question)):
            marking.hint(state, question)
    else:
        more(state, Feedback(Signal.MORE))


def show_all(state: TurnState, feedback: Feedback) -> None:
    """Print the topic section by section and end the lesson; a long one comes in instalments."""
    topic, plan, levels = state.topic, state.prepared.plan, state.beliefs.levels
    in_order = (fact for block in plan.blocks for fact in plan.facts(block))
    wanted = [fact for fact in in_order if fact.key or state.is_wanted(fact)]
    facts = wanted
    if len(facts) > MAX_FACTS_SHOWN:
        facts = [fact for fact in facts if fact.id not in levels][:MAX_FACTS_SHOWN]
    if len(facts) == len(wanted):
        phrase = "show_all" if len(wanted) == len(topic.facts) else "show_key_points"
        state.say(fixed(phrase, title=topic.title))
    elif facts:
        state.say(fixed("show_some", title=topic.title, points=counted("point", len(facts))))
    names = {fact.id for fact in facts}
    for block in plan.blocks:
        state.say(summaries.by_section(state, (it for it in plan.facts(block) if it.id in names)))
    for fact in facts:
        if not state.was_told(fact):
            introduce(state, fact)
    unfinished = {topic.block_of[fact.id].id for fact in wanted if fact.id not in levels}
    done = tuple(block.id for block in plan.blocks if block.id not in unfinished)
    lesson = state.lesson
    state.lesson = Lesson(
        topic.id,
        finished=lesson.finished,
        done=done,
        depth=lesson.depth,
        asked=lesson.asked,
        mistakes=lesson.mistakes,
    )
    if not unfinished:
        end(state)
        is_all = not topic.is_excerpt or len(wanted) == len(topic.facts)
        state.say(fixed("finished_shown" if is_all else "finished_key_points"))


def summarize(state: TurnState, feedback: Feedback) -> None:
    """List the key points of the topic or of a part, after which the lesson is where it was."""
    text = feedback.text
    if selection := selecting.selection(state, text):
        summaries.summary(state, selection.title, selection.facts)
    elif selecting.says_so_far(text):
        summaries.recap(state)
    else:
        selecting.say_if_not_found(state, text)
        summaries.summary(state, state.topic.title, state.topic.facts)
    checking.ask_again(state)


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
    """Pause the lesson. A test that is under way ends with its score so far."""
    if isinstance(quiz := state.lesson.side_trip, Quiz):
        quizzes.finish(state, quiz)
    covered, total = summaries.coverage(state)
    phrase = "paused_finished" if state.lesson.finished else "paused"
    state.say(fixed(phrase, title=state.topic.title, covered=covered, total=total))


def start_over(state: TurnState, feedback: Feedback) -> None:
    """Forget what the person knows of the topic, and begin it again."""
    has_finished = state.lesson.finished or state.lesson.finished_before
    state.beliefs.forget(state.beliefs.levels)
    opening.begin(state)
    state.lesson = replace(state.lesson, finished_before=has_finished)


def _retold(state: TurnState, fact: Fact) -> Fact:
    if fact.rewordings and has_fresh_wording(state, fact, Move.REPEAT):
        return replace(fact, text=deepen(state, fact, Move.REPEAT, lead=""), subject=None)
    state.record(fact, Move.REPEAT)
    return fact


def _meant(state: TurnState, feedback: Feedback) -> list[Fact]:
    if part := named(state, feedback):
        if state.at_hand() != [part]:
            state.turn_aside(part)
        return [part]
    return state.at_hand()
