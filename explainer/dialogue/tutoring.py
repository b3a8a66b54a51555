"""The adaptive profile's turns. This file says what can be done; the search picks from that."""

import heapq
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from howcome.explainer.dialogue import checking, parking, position, prospects, scaffolding
from howcome.explainer.dialogue.explaining import Message, count_attempt, discuss, next_wording
from howcome.explainer.dialogue.prospects import DEEPENING, Candidate
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.dialogue.wordings import continues
from howcome.explainer.language.words import word_count
from howcome.explainer.partner.evidence import Kind
from howcome.explainer.partner.model import CEILING, GROUNDED_ABOVE, LIKELY_ABOVE
from howcome.explainer.planning.belief_mdp import Audience, Phase, belief_mdp
from howcome.explainer.planning.block_mdp import ACTIONS, Action, Control
from howcome.explainer.planning.contents import section_title
from howcome.explainer.topic import Block, Fact, Move

MAX_SKIPS = 10  # in a turn, so that it stays quick
MAX_TURNS_UNCHECKED = 5
CHECK_AFTER_TURNS = 3  # without one, a check comes whatever the search makes of it
MAX_CHECKS_IN_A_ROW = 3

# Stopping to reply costs an expert this many words, and a novice next to none.
TURN_WORDS = 6
FACTS_PLANNED = 4
# Being asked for multiplies a fact's worth. That wears off with each attempt, and faster after
# other facts were given up.
COMPLAINT, WEARINESS = 3.0, 0.6


@dataclass(frozen=True)
class MessageSize:
    """A message goes on until it has `least_words`, and takes no fact beyond the other two."""

    least_words: int
    most_words: int
    most_facts: int


_SIZES = {
    -1: MessageSize(1, 45, 1),
    0: MessageSize(40, 90, 5),
    1: MessageSize(110, 190, 9),
    2: MessageSize(230, 340, 18),
}
_BRISK = MessageSize(70, 90, 5)  # after a streak of right answers
STREAK = 2


def message_size(state: TurnState) -> MessageSize:
    """Return the size that the person has chosen. One who is lost gets a fact at a time."""
    lesson = state.lesson
    if lesson.parked_in_a_row:
        return _SIZES[-1]
    latest = list(lesson.asked.values())[-STREAK:]
    is_on_streak = len(latest) == STREAK and all(latest)
    return _BRISK if is_on_streak and not lesson.chunk_size else _SIZES[lesson.chunk_size]


def repair(state: TurnState, focus: Fact, *, is_lost: bool) -> bool:
    """Stay with a fact that the person is lost at, or that was just corrected.

    Returns whether that ends the turn.
    """
    _drop(state, [focus])
    if not is_lost:
        return _after_correction(state, focus)
    wanted, message = _complaint(state, focus), Message(state)
    # After going back to a prerequisite, it takes a rewording to return.
    can_return = focus.rewordings and prospects.can_deepen(state, focus, Move.REPEAT)
    told = filter(state.was_told, state.facts(focus.requires) if can_return else ())
    required = _most_doubtful(state, told)
    earlier = [_earlier(state, fact, Move.VERIFY) for fact in required]
    waiting = replace(wanted, requires=tuple(range(1, len(earlier) + 1)))
    actions = _decide(state, [waiting, *earlier], message)
    move = actions[focus]
    if not isinstance(move, Move):
        return parking.give_up(state, focus)
    if wanted.scaffold:
        count_attempt(state, focus)
        return scaffolding.scaffold(state, focus)
    first = next(fact for fact, action in actions.items() if action is not Control.MOVE_ON)
    if first is not focus:
        message.deepen(first, Move.REPEAT, "lead_prerequisite")
        _drop(state, [first])
    if move is Move.PROVIDE:
        message.provide(focus)
    elif message.facts:
        message.deepen(focus, Move.REPEAT, "lead_then")
    else:
        is_in_view = state.at_hand() == [focus] or move is Move.REPEAT
        message.deepen(focus, move, None if is_in_view else "lead_point")
        # One sentence of a document seldom finishes an explanation.
        while state.topic.is_excerpt and move is Move.ADD and _has_room_for_detail(state, focus):
            message.deepen(focus, move)
    return message.send()


def explain(state: TurnState) -> bool:
    """Tie up loose ends, then tell the next facts. Returns whether anything was said."""
    message = Message(state)
    reopened = state.facts(state.lesson.reopened[:FACTS_PLANNED])
    earlier = [_earlier(state, fact, Move.VERIFY) for fact in reopened]
    left = _compose(state, message, earlier, goes_on=True)
    _drop(state, [*left, *message.facts])
    doubtful = (fact for fact in left if state.beliefs.chance(fact.id) < LIKELY_ABOVE)
    parking.park(state, [it.id for it in doubtful if not checking.unasked_question(state, it)])
    while message.facts and (block := _block_to_fill_up_from(state)):
        if state.block and section_title(block) != section_title(state.block):
            message.send()
            message = Message(state)
        position.move_to(state, block)
        _compose(state, message, [], goes_on=True)
    if any(step.move is Move.PROVIDE for step in state.steps):
        state.lesson = replace(state.lesson, detours=0)
    return message.send() or bool(state.taught)


def verify(state: TurnState, *, is_last_chance: bool) -> bool:
    """Check or retell what is most in doubt, if that is worth the time or a check is due."""
    lesson = state.lesson
    has_room = lesson.detours < MAX_CHECKS_IN_A_ROW and not lesson.reopened
    is_detour = has_room and (checking.ask_comeback(state) or _look_back(state, is_last_chance))
    if not (is_detour or lesson.time_limit) and lesson.turns_unchecked >= CHECK_AFTER_TURNS:
        is_overdue = lesson.turns_unchecked > MAX_TURNS_UNCHECKED
        is_detour = checking.ask_any(state, may_repeat=is_overdue)
    state.lesson = replace(state.lesson, detours=lesson.detours + is_detour)
    return is_detour


def _look_back(state: TurnState, is_last_chance: bool) -> bool:
    """Let the search choose among the last blocks' facts. It may retell only between blocks."""
    lesson, plan, message = state.lesson, state.prepared.plan, Message(state)
    blocks = [plan.block_by_id[name] for name in lesson.unchecked]
    present = [state.block] if state.block else []
    # The last message is still before the person's eyes.
    in_view = (
        {lesson.aside} if is_last_chance or state.answered else {*lesson.current, lesson.aside}
    )
    told = {fact.id: fact for block in (*blocks, *present) for fact in block.facts}
    facts = (fact for fact in told.values() if fact.id not in in_view and state.was_told(fact))
    barred = (Move.REPEAT,) if any(state.untold(present)) else ()
    earlier = [_earlier(state, fact, *barred) for fact in _most_doubtful(state, facts)]
    _compose(state, message, earlier, goes_on=False)
    return message.send() or state.lesson.question_open


def _block_to_fill_up_from(state: TurnState) -> Block | None:
    """A short message goes on with the next block, but seldom with a part of another section."""
    is_short = state.taught_words < message_size(state).least_words
    if not is_short or state.block is None or any(state.untold([state.block])):
        return None
    block = position.next_block(state)
    fact = next(state.untold([block]), None) if block else None
    if block is None or fact is None or not _fits(state, fact):
        return None
    is_same_section = section_title(block) == section_title(state.block)
    if is_same_section or state.lesson.chunk_size > 0:
        return block
    size = message_size(state)
    is_too_short = 2 * state.taught_words < size.least_words
    words = sum(word_count(fact.text) for fact in state.untold([block]))
    fits_whole = state.taught_words + words <= size.most_words
    return block if state.topic.is_excerpt and (is_too_short or fits_whole) else None


def _compose(
    state: TurnState, message: Message, earlier: Sequence[Candidate], *, goes_on: bool
) -> list[Fact]:
    """Add moves until it is the person's turn. Returns the `earlier` facts that need none."""
    waiting = list(earlier)
    left: list[Fact] = []
    just_told: list[Candidate] = []
    while True:
        fresh = _next_fact(state) if goes_on else []
        fitting = [candidate for candidate in (*waiting, *fresh) if _fits(state, candidate.fact)]
        actions = _decide(state, [*just_told, *fitting], message)
        if just_told:
            fact = just_told[0].fact
            if isinstance(action := actions.pop(fact), Move):
                message.deepen(fact, action)
                just_told = [_just_told(state, message, fact)]
                continue
            if action is Control.LISTEN:
                return left
        left += (it.fact for it in waiting if actions.get(it.fact) is Control.MOVE_ON)
        moves = [(fact, move) for fact, move in actions.items() if isinstance(move, Move)]
        chosen, move = moves[0] if moves else (None, None)
        waiting = [candidate for candidate in waiting if candidate.fact not in (*left, chosen)]
        if chosen and move:
            if not _make(state, message, chosen, move):
                return left
            just_told = [_just_told(state, message, chosen)]
        elif fresh and fresh[0].fact in actions:
            _presume(state, fresh[0].fact)
        else:
            return left


def _make(state: TurnState, message: Message, fact: Fact, move: Move) -> bool:
    """Returns whether the message can go on. A question waits until it has a turn of its own."""
    if move is Move.PROVIDE:
        message.provide(fact)
    elif move is not Move.VERIFY:
        lead = "lead_return" if fact.rewordings else "lead_look_again"
        message.deepen(fact, move, "" if message.facts else lead)
    elif not message.facts and (question := checking.unasked_question(state, fact)):
        checking.ask(state, question)
    return move is not Move.VERIFY


def _decide(
    state: TurnState, candidates: Sequence[Candidate], message: Message, then: Fact | None = None
) -> dict[Fact, Action]:
    """The best action on each fact, with the fact to begin at first.

    `then` stands for what the turn goes on with, if that is none of the candidates.
    """
    if not candidates:
        return {}
    beliefs = state.beliefs
    ahead = next(
        (candidate.fact for candidate in candidates if candidate.phase is not Phase.JUST_TOLD),
        then,
    )
    audience = Audience(
        speaks_up=beliefs.attentiveness * beliefs.reliability,
        turn_words=TURN_WORDS * beliefs.expertise**2,
        follows_before=math.prod(beliefs.chance(fact.id) for fact in message.facts[:-1]),
        follows_after=prospects.landing(state, ahead, Move.PROVIDE) if ahead else 1,
    )
    mdp = belief_mdp([prospects.prospect(state, candidate) for candidate in candidates], audience)
    # Rounding leaves a tie to the author's order, and not to floating-point noise.
    values = state.prepared.planner(mdp, state.rng).round(6)
    order = (-values.max(axis=1)).argsort(kind="stable")
    return {candidates[place].fact: ACTIONS[values[place].argmax()] for place in order}


def _after_correction(state: TurnState, fact: Fact) -> bool:
    message = Message(state)
    action = _decide(state, [_just_told(state, message, fact)], message, then=fact)[fact]
    if isinstance(action, Move):
        message.deepen(fact, action)
    elif action is Control.LISTEN:
        discuss(state, [fact])
        return True
    return message.send()


def _complaint(state: TurnState, fact: Fact) -> Candidate:
    """The first always gets a reply, if there is anything left to say."""
    if not state.was_told(fact):
        return Candidate(fact, Phase.UNTOLD, (Move.VERIFY, Control.MOVE_ON))
    attempts = state.lesson.attempts.get(fact.id, 0)
    scaffold = scaffolding.next_way(state, fact)
    has_reply = scaffold or any(prospects.can_deepen(state, fact, move) for move in DEEPENING)
    barred = (Control.MOVE_ON,) if has_reply and not attempts else ()
    urgency = COMPLAINT / (1 + attempts * (WEARINESS + state.lesson.parked_in_a_row))
    return Candidate(fact, Phase.LOST, barred, urgency, scaffold)


def _earlier(state: TurnState, fact: Fact, *barred: Action) -> Candidate:
    return Candidate(fact, Phase.TOLD if state.was_told(fact) else Phase.UNTOLD, barred)


def _just_told(state: TurnState, message: Message, fact: Fact) -> Candidate:
    size = message_size(state)
    too_long = [
        move
        for move in DEEPENING
        if prospects.can_deepen(state, fact, move)
        and state.taught_words + word_count(next_wording(state, fact, move)) > size.most_words
    ]
    is_short = state.taught_words < size.least_words
    following = next(state.untold([state.block] if state.block else []), None)
    goes_on = following is not None and continues(following, fact)
    is_unfinished = message.facts and (is_short or goes_on or _is_one_left(state))
    return Candidate(
        fact, Phase.JUST_TOLD, (*too_long, *([Control.LISTEN] if is_unfinished else []))
    )


def _next_fact(state: TurnState) -> list[Candidate]:
    """Facts come in order. One can be skipped only if it would count as understood."""
    in_block = state.prepared.plan.facts(state.block) if state.block else ()
    untold = (it for it in in_block if not (state.was_told(it) or it.id in state.lesson.reopened))
    fact = next(state.still_open(untold), None)
    if fact is None:
        return []
    is_owed = fact.id in state.lesson.retold or state.was_missed_untold(fact)
    may_skip = state.skips < MAX_SKIPS and not is_owed
    is_known = may_skip and CEILING * state.beliefs.chance(fact.id) > GROUNDED_ABOVE + 0.01
    barred = (Move.VERIFY,) if is_known else (Move.VERIFY, Control.MOVE_ON)
    return [Candidate(fact, Phase.UNTOLD, barred)]


def _has_room_for_detail(state: TurnState, fact: Fact) -> bool:
    if not prospects.can_deepen(state, fact, Move.ADD):
        return False
    words = state.taught_words + word_count(next_wording(state, fact, Move.ADD))
    return words <= _SIZES[0].most_words


def _most_doubtful(state: TurnState, facts: Iterable[Fact]) -> list[Fact]:
    """Among those that have come up, and about which something can still be done."""
    lesson, beliefs = state.lesson, state.beliefs
    set_aside = {*lesson.parked, *lesson.skipped}
    open_to_moves = (
        fact
        for fact in facts
        if fact.id in beliefs.levels
        and fact.id not in set_aside
        and (
            (fact.rewordings and prospects.can_deepen(state, fact, Move.REPEAT))
            or checking.unasked_question(state, fact)
        )
    )
    return heapq.nlargest(
        FACTS_PLANNED,
        open_to_moves,
        key=lambda it: (1 - beliefs.chance(it.id)) * prospects.stake(state, it),
    )


def _fits(state: TurnState, fact: Fact) -> bool:
    size, limit = message_size(state), state.lesson.time_limit
    room = min(size.most_words, limit.words - state.words) if limit else size.most_words
    if state.taught and not limit and continues(fact, state.taught[-1]):
        return state.taught_words + word_count(fact.text) <= 2 * room  # a thought stays whole
    has_room = state.taught_words + word_count(fact.text) <= room
    most_facts = size.most_facts + (size.most_facts > 1 and _is_one_left(state))
    return not state.taught or (has_room and len(state.taught) < most_facts)


def _is_one_left(state: TurnState) -> bool:
    """A block's last fact joins the message before it, and does not make a turn of its own."""
    return len(list(islice(state.untold([state.block] if state.block else []), 2))) == 1


def _presume(state: TurnState, fact: Fact) -> None:
    state.skips += 1
    state.beliefs.observe(Kind.TOLD, [fact.id], 0)
    state.lesson = replace(state.lesson, presumed=(*state.lesson.presumed, fact.id))


def _drop(state: TurnState, facts: Iterable[Fact]) -> None:
    names = {fact.id for fact in facts}
    reopened = tuple(name for name in state.lesson.reopened if name not in names)
    state.lesson = replace(state.lesson, reopened=reopened)
