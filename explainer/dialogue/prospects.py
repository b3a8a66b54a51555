"""What the tutor can do about a fact at this point of a lesson, and at what price in words."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from howcome.explainer.dialogue import checking
from howcome.explainer.dialogue.explaining import has_fresh_wording, next_wording
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language.words import word_count
from howcome.explainer.lesson import Depth
from howcome.explainer.partner.model import GROUNDED_ABOVE
from howcome.explainer.planning import time_limit
from howcome.explainer.planning.belief_mdp import Check, Phase, Prospect, Telling
from howcome.explainer.planning.block_mdp import Action
from howcome.explainer.planning.profiles.adaptive import p_learn
from howcome.explainer.questions.grading import options
from howcome.explainer.questions.hints import guess_rate
from howcome.explainer.topic import Fact, Move

DEEPENING = (Move.REPEAT, Move.ADD, Move.EXAMPLE, Move.COMPARE)
MAX_ATTEMPTS = 4

# Knowing a fact is worth so many times the words that it takes to tell it; more if it is
# essential, and for each fact that rests on it.
WORTH = 8.0
LEAST_WORDS = 8  # that a fact counts as, however briefly it is put
ESSENTIAL = 0.15
DEPENDANT, MAX_DEPENDANTS = 0.1, 4

# Prices, in words, beside those that are said.
LEAD_WORDS = 2
ANSWER_WORDS = 4  # of thinking and typing; as much again for each question just declined
DETOUR_WORDS = 1.5  # of going back; as much again for each turn in a row that did so
# An answer also shows what the person's "got it" is worth. This is for each unit of its variance.
INSIGHT_WORDS = 90
# To recall a fact makes it last, which is worth this share of the fact if it is new to the person.
PRACTICE = 0.25
FATIGUE = 0.1  # of its worth, for each question since the last new fact
CONDESCENSION = 4  # multiplies the words of teaching someone what they likely know
WELCOME_COMPARISON = 0.2  # the share of its words that count, since the person asked for them


@dataclass(frozen=True)
class Candidate:
    """A fact to decide on.

    Attributes:
        barred: What may not be done first.
        urgency: Multiplies its worth.
        scaffold: What a repetition would say, if not the fact's own wording.
    """

    fact: Fact
    phase: Phase
    barred: Collection[Action] = ()
    urgency: float = 1
    scaffold: str = ""
    requires: tuple[int, ...] = ()


def prospect(state: TurnState, candidate: Candidate) -> Prospect:
    """Work out what it would gain and cost to teach a fact now."""
    fact, patience = candidate.fact, _patience(state)
    length = max(word_count(fact.text), state.prepared.mean_length, LEAST_WORDS)
    worth = WORTH * length * stake(state, fact) * candidate.urgency * patience
    return Prospect(
        chance=state.beliefs.chance(fact.id),
        worth=worth,
        phase=candidate.phase,
        tellings=tuple(_tellings(state, candidate)),
        check=_check(state, fact, patience, worth),
        barred=candidate.barred,
        detour=DETOUR_WORDS * (1 + state.lesson.detours),
        requires=candidate.requires,
    )


def stake(state: TurnState, fact: Fact) -> float:
    """Weigh a fact by whether it is essential, and by how many others rest on it."""
    dependants = min(state.prepared.plan.dependants[fact.id], MAX_DEPENDANTS)
    return 1 + ESSENTIAL * fact.essential + DEPENDANT * dependants


def landing(state: TurnState, fact: Fact, move: Move) -> float:
    """The chance that a move lands with this person."""
    uses = state.lesson.deepened.get(fact.id, ()).count(move)
    return float(1 - (1 - p_learn(fact, move, uses, state.beliefs)) ** state.beliefs.aptitude)


def can_deepen(state: TurnState, fact: Fact, move: Move) -> bool:
    """Tell whether a move can still be made on a fact."""
    has_attempts = state.lesson.attempts.get(fact.id, 0) < MAX_ATTEMPTS
    return has_attempts and has_fresh_wording(state, fact, move)


def _tellings(state: TurnState, candidate: Candidate) -> Iterator[Telling]:
    fact = candidate.fact
    if candidate.phase is Phase.UNTOLD:
        words = word_count(fact.text) * (
            CONDESCENSION if state.beliefs.chance(fact.id) > GROUNDED_ABOVE else 1
        )
        yield Telling(Move.PROVIDE, landing(state, fact, Move.PROVIDE), words)
    if candidate.scaffold:
        yield Telling(
            Move.REPEAT, landing(state, fact, Move.REPEAT), word_count(candidate.scaffold)
        )
        return
    for move in DEEPENING:
        if can_deepen(state, fact, move) and _is_called_for(state, candidate, move):
            words = LEAD_WORDS + word_count(next_wording(state, fact, move))
            share = WELCOME_COMPARISON if move is Move.COMPARE and fact.comparisons else 1
            yield Telling(move, landing(state, fact, move), words * share)


def _is_called_for(state: TurnState, candidate: Candidate, move: Move) -> bool:
    """A document's details and rivals wait for someone who is lost, and so do its very words."""
    fact = candidate.fact
    if move is Move.REPEAT and not fact.rewordings:
        has_other = any(can_deepen(state, fact, other) for other in DEEPENING[1:])
        if candidate.phase is Phase.LOST:
            return not has_other
        return fact.id in state.lesson.reopened and not checking.unasked_question(state, fact)
    if candidate.phase is Phase.LOST or fact.wordings(move, state.beliefs.familiar):
        return True
    return move is Move.EXAMPLE and state.lesson.depth is Depth.KEY_POINTS


def _check(state: TurnState, fact: Fact, patience: float, worth: float) -> Check | None:
    question = checking.unasked_question(state, fact)
    if question is None or state.lesson.questions_held:
        return None
    said = (
        2 * LEAD_WORDS
        + word_count(question.prompt)
        + sum(1 + word_count(it) for it in options(question))
    )
    effort = ANSWER_WORDS * (1 + state.lesson.declined_in_a_row)
    insight = INSIGHT_WORDS * state.beliefs.reliability_variance * patience
    # The answer and the reason behind it tell the fact twice over.
    confirmation = landing(state, fact, Move.VERIFY)
    missed = (1 - confirmation) * (1 - landing(state, fact, Move.REPEAT))
    words = ANSWER_WORDS + word_count(question.answer) + word_count(question.reason or fact.text)
    correction = Telling(Move.VERIFY, 1 - missed, words)
    practice = PRACTICE * worth * (1 - state.beliefs.prior_knowledge)
    fatigue = FATIGUE * worth * state.lesson.detours
    cost = max(said + effort - insight - practice, LEAD_WORDS) + fatigue
    return Check(cost, guess_rate(question), correction, confirmation)


def _patience(state: TurnState) -> float:
    limit = state.lesson.time_limit
    if limit is None:
        return 1
    ahead = (name for name in limit.facts if name not in state.beliefs.levels)
    return time_limit.patience(limit, state.facts(ahead))
