"""Follows the plan to the next thing to say: a move, a question, an offer or the end."""

from dataclasses import replace

from howcome.explainer.dialogue import checking, summaries
from howcome.explainer.dialogue.explaining import explain
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language.grammar import counted, fixed
from howcome.explainer.lesson import Offer
from howcome.explainer.topic import Fact

# After this many facts parked in a row, another way is offered; and once more, much later.
CHANGE_COURSE_AT = (3, 15)
MAX_UNCHECKED_BLOCKS = 5


def advance(state: TurnState, focus: Fact | None = None) -> None:
    """Go on with the lesson, starting with the `focus` if there is still something to try."""
    state.lesson = replace(state.lesson, awaits_feedback=False)
    if _park_exhausted(state, focus):
        return
    facts = _open_facts(state)
    if focus in facts:
        explain(state, facts, focus, heading="")
    elif state.lesson.quiz_left and checking.ask_quiz(state):
        return
    elif facts:
        explain(state, facts, None, heading="")
    elif state.lesson.finished:
        state.say(fixed("what_next", title=state.topic.title))
    else:
        _next_block(state)


def reopen(state: TurnState, fact: Fact) -> None:
    """Put a fact back on the agenda, whichever block it is from."""
    lesson = state.lesson
    state.lesson = replace(
        lesson,
        reopened=tuple(dict.fromkeys((*lesson.reopened, fact.id))),
        parked=tuple(name for name in lesson.parked if name != fact.id),
        skipped=tuple(name for name in lesson.skipped if name != fact.id),
        attempts={name: count for name, count in lesson.attempts.items() if name != fact.id},
    )


def end(state: TurnState) -> None:
    state.finished = not state.lesson.finished
    state.lesson = replace(
        state.lesson, finished=True, block=None, current=(), awaits_feedback=False, aside=None
    )


def _open_facts(state: TurnState) -> list[Fact]:
    in_block = state.prepared.plan.facts(state.block) if state.block else ()
    facts = {fact.id: fact for fact in (*state.facts(state.lesson.reopened), *in_block)}
    return list(state.still_open(facts.values()))


def _park_exhausted(state: TurnState, focus: Fact | None) -> bool:
    """Set aside the facts that have had their moves. Returns whether that led to an offer."""
    # Giving up on a fact that the person complained of shortens the others' attempts too.
    gives_up = focus in _exhausted(state)
    streak = state.lesson.parked_in_a_row + gives_up
    lesson = state.lesson = replace(state.lesson, parked_in_a_row=streak)

    exhausted = [fact.id for fact in _exhausted(state)]
    parked = [name for name in lesson.parked if not state.beliefs.is_grounded(name)] + exhausted
    reopened = (fact.id for fact in state.still_open(state.facts(lesson.reopened)))
    still_reopened = tuple(name for name in reopened if name not in exhausted)
    state.lesson = replace(lesson, parked=tuple(parked), reopened=still_reopened)
    if not gives_up:
        return False
    if streak in CHANGE_COURSE_AT and not lesson.finished:
        state.say(state.phrase("offer_another_way", points=counted("point", len(parked))))
        state.lesson = replace(state.lesson, offer=Offer.ANOTHER_WAY)
        return True
    state.say(state.remark("park") or fixed("park_counted", count=len(parked)))
    return False


def _exhausted(state: TurnState) -> list[Fact]:
    profile, beliefs = state.prepared.profile, state.beliefs
    provided = (fact for fact in _open_facts(state) if fact.id in beliefs.levels)
    return [fact for fact in provided if profile.is_exhausted(fact, beliefs, state.lesson)]


def _next_block(state: TurnState) -> None:
    prepared = state.prepared
    _close_block(state)
    if prepared.profile.proactive and checking.ask_check(state):
        return
    while block := prepared.plan.next_block(state.lesson.done, state.beliefs):
        state.lesson = replace(state.lesson, block=block.id)
        _park_exhausted(state, None)
        if facts := _open_facts(state):
            heading = summaries.place(state, "part") if len(state.topic.blocks) > 1 else ""
            explain(state, facts, None, heading)
            return
        _close_block(state)
    if not (prepared.profile.proactive and checking.ask_exercise(state)):
        end(state)
        summaries.closing(state)


def _close_block(state: TurnState) -> None:
    if state.lesson.block is None:
        return
    lesson = state.prepared.profile.close_block(state.beliefs, state.lesson)
    block = state.lesson.block
    unchecked = (*lesson.unchecked, block)[-MAX_UNCHECKED_BLOCKS:]
    state.lesson = replace(lesson, block=None, done=(*lesson.done, block), unchecked=unchecked)
