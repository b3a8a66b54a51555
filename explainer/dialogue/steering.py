"""Responses to the person's commands."""

from dataclasses import replace
from itertools import groupby

from howcome.explainer.dialogue import checking, opening, summaries
from howcome.explainer.dialogue.draft import Draft
from howcome.explainer.dialogue.explaining import deepen, explain, has_fresh_wording, introduce
from howcome.explainer.dialogue.flow import advance, end
from howcome.explainer.dialogue.understanding import awaiting_feedback, elaborate, hear, named
from howcome.explainer.feedback import Feedback, Signal
from howcome.explainer.language.grammar import bullets, counted, fixed
from howcome.explainer.lesson import Lesson
from howcome.explainer.partner import FADED_LEVEL
from howcome.explainer.retrieval.claims import names_whole_block
from howcome.explainer.retrieval.destinations import destination
from howcome.explainer.topic import Block, Fact, Move

MAX_FACTS_SHOWN = 150


def repeat(draft: Draft, feedback: Feedback) -> None:
    """The first words are still on the screen, so use others while there are any."""
    if draft.lesson.question_open:
        checking.ask_again(draft)
        return
    facts = _meant(draft, feedback)
    sentences = [_retell(draft, fact) for fact in facts]
    if sentences:
        draft.say(draft.lead("lead_verbatim", sentences[0]), *sentences[1:])
    else:
        summaries.recap(draft)


def _retell(draft: Draft, fact: Fact) -> str:
    if has_fresh_wording(draft, fact, Move.REPEAT):
        return deepen(draft, fact, Move.REPEAT, lead="")
    draft.record(fact, Move.REPEAT)
    return fact.text


def more(draft: Draft, feedback: Feedback) -> None:
    """More detail, or an example. While a question is open, that serves as a hint."""
    facts = _meant(draft, feedback)
    wants_example = feedback.signal is Signal.EXAMPLE
    moves = (Move.EXAMPLE, Move.ADD) if wants_example else (Move.ADD, Move.EXAMPLE)
    if facts:
        elaborate(draft, facts, (moves[0], Move.COMPARE, moves[1]))
    else:
        draft.say(fixed("nothing_at_hand"))
    checking.ask_again(draft)


def _meant(draft: Draft, feedback: Feedback) -> list[Fact]:
    if part := named(draft, feedback):
        if draft.at_hand() != [part]:
            draft.turn_aside(part)
        return [part]
    if question := checking.open_question(draft):
        draft.turn_aside(draft.topic.fact_by_id[question.fact])
    return draft.at_hand()


def skip(draft: Draft, feedback: Feedback) -> None:
    if block := destination(feedback.text, draft.course.plan.blocks):
        _jump(draft, block)
        return
    facts = [] if draft.lesson.question_open else _in_scope(draft, feedback)
    checking.close_question(draft)
    for fact in awaiting_feedback(draft) if facts else ():
        # Having been told is no sign of understanding in someone who skips.
        draft.beliefs.set_level(fact.id, min(draft.beliefs.levels.get(fact.id, 0), FADED_LEVEL))
    skipped = (*draft.lesson.skipped, *(fact.id for fact in draft.still_open(facts)))
    draft.lesson = replace(draft.lesson, skipped=skipped, quiz_left=0)
    if not draft.lesson.finished:
        draft.say(draft.phrase("skipped"))
    advance(draft)


def _jump(draft: Draft, block: Block) -> None:
    """The blocks before it count as left out, and are taken up in a second pass."""
    plan = draft.course.plan
    checking.close_question(draft)
    facts = list(draft.still_open(plan.facts(block)))
    if not facts:
        draft.lesson = replace(draft.lesson, current=(plan.facts(block)[0].id,))
        opening.restate(draft, "lead_back")
        return
    done = tuple(each.id for each in plan.blocks[: plan.blocks.index(block)])
    draft.lesson = replace(
        draft.lesson, block=block.id, done=done, finished=False, reopened=(), quiz_left=0
    )
    explain(draft, facts, None, summaries.place(draft, "part"))


def known(draft: Draft, feedback: Feedback) -> None:
    checking.close_question(draft)
    hear(draft, Signal.KNOWN, _in_scope(draft, feedback))
    draft.lesson = replace(draft.lesson, parked_in_a_row=0)
    if not draft.lesson.finished:
        draft.say(draft.phrase("known"))
    advance(draft)


def _in_scope(draft: Draft, feedback: Feedback) -> list[Fact]:
    """The facts just told, or with words like "this section" all that is left of the block."""
    if draft.block and names_whole_block(feedback.text):
        return list(draft.course.plan.facts(draft.block))
    return awaiting_feedback(draft)


def back(draft: Draft, feedback: Feedback) -> None:
    lesson = draft.lesson
    part = named(draft, feedback)
    if part and part.id in draft.beliefs.levels:
        draft.lesson = replace(lesson, current=(part.id,))
    elif lesson.trail and (lesson.awaits_feedback or not lesson.current):
        draft.lesson = replace(lesson, current=lesson.trail[-1], trail=lesson.trail[:-1])
    elif lesson.awaits_feedback or not lesson.current:
        draft.say(fixed("no_further_back"))
        return
    _unsay(draft, lesson.current if lesson.awaits_feedback else ())
    checking.close_question(draft)
    opening.restate(draft, "lead_back")


def _unsay(draft: Draft, names: tuple[str, ...]) -> None:
    """What the person turned away from is told afresh when the lesson gets there again."""
    for fact in draft.facts(names):
        just_told = (
            draft.lesson.attempts.get(fact.id, 0) <= 1 and fact.id not in draft.lesson.current
        )
        if just_told and draft.topic.block_of[fact.id] is draft.block:
            draft.beliefs.levels.pop(fact.id, None)


def quiz(draft: Draft, feedback: Feedback) -> None:
    if draft.lesson.question_open:
        checking.ask_again(draft)
        return
    draft.lesson = replace(draft.lesson, quiz_left=checking.QUIZ_LENGTH, declined_in_a_row=0)
    if checking.ask_quiz(draft):
        draft.lesson = replace(draft.lesson, awaits_feedback=False)
    else:
        phrase = "no_questions_yet" if draft.topic.questions else "no_questions"
        draft.say(fixed(phrase, title=draft.topic.title))


def essentials(draft: Draft, feedback: Feedback) -> None:
    checking.close_question(draft)
    draft.lesson = replace(draft.lesson, essentials_only=True, parked_in_a_row=0, quiz_left=0)
    done = set(draft.lesson.done)
    ahead = (fact for block in draft.topic.blocks if block.id not in done for fact in block.facts)
    left = sum(1 for _ in draft.still_open(ahead))
    if draft.lesson.finished:
        summaries.recap(draft)
        return
    if left:
        draft.say(fixed("essentials", points=counted("point", left)))
    advance(draft)


def show_all(draft: Draft, feedback: Feedback) -> None:
    """Print the topic block by block and end the lesson; a long one comes in instalments."""
    topic, plan, levels = draft.topic, draft.course.plan, draft.beliefs.levels
    checking.close_question(draft)
    facts = [fact for block in plan.blocks for fact in plan.facts(block)]
    if len(facts) > MAX_FACTS_SHOWN:
        facts = [fact for fact in facts if fact.id not in levels][:MAX_FACTS_SHOWN]
    whole = len(facts) == len(topic.facts)
    points = counted("point", len(facts))
    if facts:
        draft.say(fixed("show_all" if whole else "show_some", title=topic.title, points=points))
    for block, shown in groupby(facts, key=lambda fact: topic.block_of[fact.id]):
        draft.say(block.title + "\n" + bullets(fact.text for fact in shown))
    for fact in facts:
        if fact.id not in levels:
            introduce(draft, fact)
    done = tuple(block.id for block in plan.blocks if all(f.id in levels for f in block.facts))
    draft.lesson = Lesson(
        topic.id,
        finished=draft.lesson.finished,
        done=done,
        asked=draft.lesson.asked,
        pace=draft.lesson.pace,
    )
    if len(done) == len(plan.blocks):
        end(draft)
        draft.say(fixed("finished_shown"))


def look_around(draft: Draft, feedback: Feedback) -> None:
    """An overview, a recap or the progress so far, after which the lesson is where it was."""
    views = {
        Signal.OVERVIEW: summaries.overview,
        Signal.RECAP: summaries.recap,
        Signal.PROGRESS: summaries.progress,
    }
    views[feedback.signal](draft)
    checking.ask_again(draft)


def stop(draft: Draft, feedback: Feedback) -> None:
    phrase = "paused_finished" if draft.lesson.finished else "paused"
    covered, total = len(draft.beliefs.levels), len(draft.topic.facts)
    draft.say(fixed(phrase, title=draft.topic.title, covered=covered, total=total))


def start_over(draft: Draft, feedback: Feedback) -> None:
    draft.beliefs.levels.clear()
    opening.begin(draft)
