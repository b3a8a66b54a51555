"""Setting a fact aside, and taking it up again."""

from collections.abc import Collection
from dataclasses import replace

from howcome.explainer.awaiting import AwaitsDecision, Offer
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language.grammar import counted, fixed
from howcome.explainer.topic import Fact

# After this many facts parked in a row, another way is offered; and once more, much later.
CHANGE_COURSE_AT = (3, 15)


def park(state: TurnState, names: Collection[str]) -> None:
    """Without a word. Those parked earlier that have since become clear are so no longer."""
    lesson = state.lesson
    still_parked = (name for name in lesson.parked if not state.beliefs.is_grounded(name))
    state.lesson = replace(
        lesson,
        parked=tuple(dict.fromkeys((*still_parked, *names))),
        reopened=tuple(name for name in lesson.reopened if name not in names),
    )


def give_up(state: TurnState, fact: Fact) -> bool:
    """Park a fact that the person is lost at, and say so. Returns whether that led to an offer."""
    park(state, [fact.id])
    lesson = state.lesson = replace(state.lesson, parked_in_a_row=state.lesson.parked_in_a_row + 1)
    is_stuck = lesson.parked_in_a_row in CHANGE_COURSE_AT
    if is_stuck and not (lesson.finished or lesson.side_trip) and (offer := _another_way(state)):
        state.say(offer)
        state.wait_for(AwaitsDecision(Offer.ANOTHER_WAY))
        return True
    state.say(state.remark("park") or fixed("park_counted", count=len(lesson.parked)))
    return False


def _another_way(state: TurnState) -> str:
    """Word the offer, which is made at most twice in a lesson."""
    ways = "ways_shorter" if state.prepared.can_shorten(state.lesson) else "ways"
    points = counted("point", len(state.lesson.parked))
    return state.remark("offer_another_way").format(points=points, ways=fixed(ways))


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
