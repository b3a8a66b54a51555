"""The adaptive profile's turns. This file says what can be done; the search picks from that."""

import heapq
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from howcome.explainer.dialogue import checking, parking, prospects, scaffolding
from howcome.explainer.dialogue.explaining import Message, count_attempt, discuss
from howcome.explainer.dialogue.prospects import DEEPENING, Candidate
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language.words import word_count
from howcome.explainer.partner.evidence import Kind
from howcome.explainer.partner.model import CEILING, GROUNDED_ABOVE, LIKELY_ABOVE
from howcome.explainer.planning.belief_mdp import Audience, Phase, belief_mdp
from howcome.explainer.planning.block_mdp import ACTIONS, Action, Control
from howcome.explainer.topic import Fact, Move

# What fits in a message. A verdict or a welcome before the facts counts too.
MAX_TURN_WORDS = 35
MAX_TURN_FACTS = 4
MAX_SKIPS = 10  # in a turn, so that it stays quick

# Stopping to reply costs an expert this many words, and a novice next to none.
TURN_WORDS = 6
FACTS_PLANNED = 4
# Being asked for multiplies a fact's worth. That wears off with each attempt, and faster after
# other facts were given up.
COMPLAINT, WEARINESS = 3.0, 0.6


def repair(state: TurnState, focus: Fact, *, is_lost: bool) -> bool:
    """Stay with a fact that the person is lost at, or that was just corrected.

    Returns whether that ends the turn.
    """
    _drop(state, [focus])
    if not is_lost:
        return _after_correction(state, focus)
    wanted, message = _complaint(state, focus), Message(state)
    # After going back to a prerequisite, it takes a rewording to return.
    can_return = not wanted.scaffold and prospects.can_deepen(state, focus, Move.REPEAT)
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
        message.deepen(focus, move)
    return message.send()


def explain(state: TurnState, heading: str = "") -> bool:
    """Tie up loose ends, then tell the block's next facts. Returns whether anything was said."""
    message = Message(state)
    reopened = state.facts(state.lesson.reopened[:FACTS_PLANNED])
    earlier = [_earlier(state, fact, Move.VERIFY) for fact in reopened]
    left = _compose(state, message, earlier, goes_on=True)
    _drop(state, [*left, *message.facts])
    parking.park(state, [it.id for it in left if state.beliefs.chance(it.id) < LIKELY_ABOVE])
    if any(step.move is Move.PROVIDE for step in state.steps):
        state.lesson = replace(state.lesson, detours=0)
    return message.send(heading)


def verify(state: TurnState) -> bool:
    """Between blocks: check or retell what is most in doubt, if that is worth the time."""
    lesson, plan, message = state.lesson, state.prepared.plan, Message(state)
    told = (fact for name in lesson.unchecked for fact in plan.block_by_id[name].facts)
    # The last message is still before the person's eyes.
    in_view = {*lesson.current, lesson.aside}
    facts = _most_doubtful(state, (fact for fact in told if fact.id not in in_view))
    _compose(state, message, [_earlier(state, it) for it in facts], goes_on=False)
    is_detour = message.send() or state.lesson.question_open
    state.lesson = replace(state.lesson, detours=lesson.detours + is_detour)
    return is_detour


def _compose(
    state: TurnState, message: Message, earlier: Sequence[Candidate], *, goes_on: bool
) -> list[Fact]:
    """Add moves until it is the person's turn. Returns the `earlier` facts that need none."""
    waiting = list(earlier)
    left: list[Fact] = []
    just_told: list[Candidate] = []
    while True:
        fresh = _next_fact(state) if goes_on else []
        fitting = [each for each in (*waiting, *fresh) if _fits(state, message, each.fact)]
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
        waiting = [each for each in waiting if each.fact not in (*left, chosen)]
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
    ahead = next((each.fact for each in candidates if each.phase is not Phase.JUST_TOLD), then)
    audience = Audience(
        speaks_up=beliefs.attentiveness * beliefs.reliability,
        turn_words=TURN_WORDS * beliefs.expertise**2,
        follows_before=math.prod(beliefs.chance(fact.id) for fact in message.facts[:-1]),
        follows_after=prospects.landing(state, ahead, Move.PROVIDE) if ahead else 1,
    )
    mdp = belief_mdp([prospects.prospect(state, each) for each in candidates], audience)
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
    return Candidate(fact, Phase.JUST_TOLD, () if message.words < _room(state) else DEEPENING)


def _next_fact(state: TurnState) -> list[Candidate]:
    """Facts come in order. One can be skipped only if it would count as understood."""
    in_block = state.prepared.plan.facts(state.block) if state.block else ()
    untold = (it for it in in_block if not (state.was_told(it) or it.id in state.lesson.reopened))
    fact = next(state.still_open(untold), None)
    if fact is None:
        return []
    may_skip = state.skips < MAX_SKIPS
    is_known = may_skip and CEILING * state.beliefs.chance(fact.id) > GROUNDED_ABOVE + 0.01
    barred = (Move.VERIFY,) if is_known else (Move.VERIFY, Control.MOVE_ON)
    return [Candidate(fact, Phase.UNTOLD, barred)]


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
            prospects.can_deepen(state, fact, Move.REPEAT)
            or checking.unasked_question(state, fact)
        )
    )
    return heapq.nlargest(
        FACTS_PLANNED,
        open_to_moves,
        key=lambda it: (1 - beliefs.chance(it.id)) * prospects.stake(state, it),
    )


def _fits(state: TurnState, message: Message, fact: Fact) -> bool:
    has_room = message.words + word_count(fact.text) <= _room(state)
    return not message.facts or (has_room and len(message.facts) < MAX_TURN_FACTS)


def _room(state: TurnState) -> int:
    return MAX_TURN_WORDS - state.words


def _presume(state: TurnState, fact: Fact) -> None:
    state.skips += 1
    state.beliefs.observe(Kind.TOLD, [fact.id], 0)
    state.lesson = replace(state.lesson, presumed=(*state.lesson.presumed, fact.id))


def _drop(state: TurnState, facts: Iterable[Fact]) -> None:
    names = {fact.id for fact in facts}
    reopened = tuple(name for name in state.lesson.reopened if name not in names)
    state.lesson = replace(state.lesson, reopened=reopened)
