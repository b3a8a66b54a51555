"""The adaptive profile's MDP, whose state is the probability that each fact is known.

Every cost is in words of the person's time. A telling costs its words, and raises the probability.
Listening and checking cost a turn or an answer, and split it by Bayes' rule, which is worth
something because a later telling then goes only where it is needed. Moving on costs the fact's
worth, times the chance that it is not known.
"""

from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from howcome.explainer.partner.tracing import FALSE_ALARM, SLIP
from howcome.explainer.planning.block_mdp import (
    ACTIONS,
    Action,
    BlockMDP,
    Control,
    Settled,
    Transition,
    build_mdp,
)
from howcome.explainer.topic import Move

HORIZON = 2  # tellings and checks of one fact that are planned ahead
TEDIUM = 0.3  # what going back to a fact adds to its words, if it was known
SURCHARGE = 0.3  # on a move, for each prerequisite that is still open
WORDS_A_UNIT = 10  # of reward, which sets the scale for the search's exploration


class Phase(Enum):
    UNTOLD = auto()
    JUST_TOLD = auto()  # in the message that is being written
    LOST = auto()  # the person has just said so
    TOLD = auto()  # and out of view, so that only a rewording says which fact is meant


# Straight after a sentence, the same in other words would sound like a stutter.
_MOVES = {
    Phase.UNTOLD: (Move.PROVIDE,),
    Phase.JUST_TOLD: (Move.ADD, Move.EXAMPLE, Move.COMPARE),
    Phase.LOST: (Move.REPEAT, Move.ADD, Move.EXAMPLE, Move.COMPARE),
    Phase.TOLD: (Move.REPEAT,),
}


class Telling(NamedTuple):
    move: Move
    chance: float
    words: float


class Check(NamedTuple):
    """`confirmation` is the chance that hearing "right" teaches someone who only guessed.

    After a wrong answer comes the `correction`, which tells the fact again.
    """

    words: float
    guess: float
    correction: Telling
    confirmation: float = 0


class Prospect(NamedTuple):
    """One fact, with all that can be done about it.

    Attributes:
        worth: How many words it is worth that the person knows the fact.
        barred: The actions that may not come first.
        tellings: The fresh wordings, one of each move.
        detour: What it costs, in words, to leave the thread and go back to it.
        requires: The places of its prerequisites among the prospects.
    """

    chance: float
    worth: float
    phase: Phase
    tellings: tuple[Telling, ...]
    check: Check | None = None
    barred: Collection[Action] = ()
    detour: float = 0
    requires: tuple[int, ...] = ()


class Audience(NamedTuple):
    """The chance that the person says so when lost, and that they follow the rest of a message.

    `follows_before` is for what the message holds already, and `follows_after` for what may come.
    `turn_words` is what it costs them to reply.
    """

    speaks_up: float
    turn_words: float
    follows_before: float = 1
    follows_after: float = 1


class _State(NamedTuple):
    place: int
    chance: float
    phase: Phase
    used: tuple[Move, ...] = ()
    is_start: bool = False


def belief_mdp(prospects: Sequence[Prospect], audience: Audience) -> BlockMDP:
    """Build the MDP over the facts in view, with the chances that they are known as its state."""

    def transitions(state: _State) -> Iterator[Transition[_State]]:
        return _Chain(prospects[state.place], audience).transitions(state)

    start = [
        _State(place, prospect.chance, prospect.phase, is_start=True)
        for place, prospect in enumerate(prospects)
    ]
    return build_mdp(
        start,
        transitions,
        requires=[prospect.requires for prospect in prospects],
        worth=0,
        surcharge=SURCHARGE,
        waiting_costs=False,
        actions=ACTIONS,
    )


class _Chain(NamedTuple):
    prospect: Prospect
    audience: Audience

    def transitions(self, state: _State) -> Iterator[Transition[_State]]:
        """After the first action, only the most efficient telling is considered."""
        prospect, audience = self
        barred = prospect.barred if state.is_start else ()
        tellings = [telling for telling in self._tellings(state) if telling.move not in barred]
        if tellings and not state.is_start:
            tellings = [max(tellings, key=lambda telling: telling.chance / telling.words)]
        for telling in tellings:
            after, loss = self._after(state, telling.move, _told(state.chance, telling))
            yield _certain(telling.move, after, telling.words + loss)
        if state.phase is Phase.JUST_TOLD:
            rest = audience.follows_before * audience.follows_after
            yield self._feedback(state, Control.MOVE_ON, rest, words=0)
            if state.is_start and Control.LISTEN not in barred:
                yield self._feedback(
                    state, Control.LISTEN, audience.follows_before, audience.turn_words
                )
            return
        if Control.MOVE_ON not in barred:
            yield _certain(Control.MOVE_ON, Settled.PARKED, prospect.worth * (1 - state.chance))
        if (
            prospect.check
            and state.phase is not Phase.LOST
            and Move.VERIFY not in (*barred, *state.used)
        ):
            yield self._check(state, prospect.check)

    def _tellings(self, state: _State) -> Iterator[Telling]:
        for telling in self.prospect.tellings:
            if telling.move not in _MOVES[state.phase] or telling.move in state.used:
                continue
            if state.phase is Phase.TOLD:
                words = telling.words * (1 + TEDIUM * state.chance) + self.prospect.detour
                yield telling._replace(words=words)
            else:
                yield telling

    def _after(self, state: _State, move: Move, chance: float) -> tuple[_State | Settled, float]:
        """The next state. At the horizon the fact is left, and that loss comes with it."""
        used = (*state.used, move)
        if len(used) >= HORIZON:
            return Settled.PARKED, self.prospect.worth * (1 - chance)
        phase = Phase.TOLD if move is Move.VERIFY else Phase.JUST_TOLD
        return _State(state.place, chance, phase, used), 0

    def _feedback(
        self, state: _State, action: Action, follows_rest: float, words: float
    ) -> Transition[_State]:
        """The person complains of the message, or does not."""
        speaks_up = self.audience.speaks_up
        if_known = 1 - speaks_up * (1 - follows_rest * (1 - FALSE_ALARM))
        content, known_then, known_else = _split(state.chance, if_known, 1 - speaks_up)
        return Transition(
            action,
            content,
            _State(state.place, known_then, Phase.TOLD, state.used),
            _State(state.place, known_else, Phase.LOST, state.used),
            words / WORDS_A_UNIT,
        )

    def _check(self, state: _State, check: Check) -> Transition[_State]:
        right, known_then, known_else = _split(
            state.chance, 1 - SLIP * (1 - check.guess), check.guess
        )
        known_then += (1 - known_then) * check.confirmation
        success, loss = self._after(state, Move.VERIFY, known_then)
        failure, other_loss = self._after(state, Move.VERIFY, _told(known_else, check.correction))
        words = check.words + self.prospect.detour
        words += right * loss + (1 - right) * (check.correction.words + other_loss)
        return Transition(Move.VERIFY, right, success, failure, words / WORDS_A_UNIT)


def _told(chance: float, telling: Telling) -> float:
    return chance + (1 - chance) * telling.chance


def _split(chance: float, if_known: float, if_not: float) -> tuple[float, float, float]:
    """The probability of a signal, and the fact's if the signal comes and if it does not."""
    signal = chance * if_known + (1 - chance) * if_not
    return signal, chance * if_known / signal, chance * (1 - if_known) / max(1 - signal, 1e-9)


def _certain(action: Action, after: _State | Settled, words: float) -> Transition[_State]:
    return Transition(action, 1.0, after, after, words / WORDS_A_UNIT)
