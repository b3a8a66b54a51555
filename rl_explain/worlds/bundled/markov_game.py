"""Markov games: several agents on a grid act at once, and may collide."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import combinations, product
from operator import and_

from howcome.rl_explain.model import Action, Condition, Outcome, Precondition, Rule, State, where
from howcome.rl_explain.model.board import EMPTY, Board
from howcome.rl_explain.phrases import listed, say
from howcome.rl_explain.worlds.grid import COMPASS, Cell, Position

WAIT = Action("wait", "wait", (Outcome(),))
WAIT_WORDS = {"wait": ("wait", "stay", "stop")}


@dataclass(frozen=True)
class Player:
    """One agent with its own actions, of which those named after the compass move it."""

    name: str
    position: Position
    actions: tuple[Action, ...]


def joint_actions(
    players: Sequence[Player], step: Outcome, collision: Rule, crash: Outcome
) -> tuple[Action, ...]:
    """One action for each player: `north+east`. It can be chosen if each part can.

    Args:
        step: Comes with every joint action that succeeds.
        collision: The rule against entering one cell, or swapping cells.
        crash: What happens instead.
    """
    apart = cache(_apart)
    actions = []
    for parts in product(*(player.actions for player in players)):
        moves = [
            (player.position, COMPASS.get(part.name, (0, 0)))
            for player, part in zip(players, parts, strict=True)
        ]
        needs = [need for part in parts for need in part.preconditions]
        needs += [Precondition(collision, apart(*two), crash) for two in combinations(moves, 2)]
        outcomes = (reduce(and_, each, step) for each in product(*(p.outcomes for p in parts)))
        name = "+".join(part.name for part in parts)
        actions.append(Action(name, _phrase(players, parts), tuple(outcomes), tuple(needs)))
    return tuple(actions)


def joint_words(
    players: Sequence[Player], words: Mapping[str, tuple[str, ...]]
) -> dict[str, tuple[str, ...]]:
    """The phrases for each joint action, from those for the actions of one player."""
    joint = {}
    for names in product(words, repeat=len(players)):
        phrases = []
        for said in product(*(words[name] for name in names)):
            named = [f"{p.name.lower()} {word}" for p, word in zip(players, said, strict=True)]
            phrases += [listed(named), " ".join(named), listed(named[::-1]), "+".join(said)]
            phrases += [say("joint.both", action=said[0])] if len(set(said)) == 1 else []
        joint["+".join(names)] = tuple(phrases)
    return joint


def board(
    players: Sequence[Player],
    marks: Mapping[Cell, str],
    state: State,
    legend: Mapping[str, str],
    caption: str = "",
) -> Board:
    """Each player is drawn as its initial."""
    rows, columns = (range(len(each.values)) for each in players[0].position.features)
    ground = tuple("".join(marks.get((r, c), EMPTY) for c in columns) for r in rows)
    movers = {player.name[0]: player.position.cell(state) for player in players}
    return Board(ground, movers, legend, caption=caption)


def _apart(one: tuple[Position, Cell], other: tuple[Position, Cell]) -> Condition:
    (first, (down, right)), (second, (other_down, other_right)) = one, other

    def miss(row: int, column: int, other_row: int, other_column: int) -> bool:
        target = (row + down, column + right)
        other_target = (other_row + other_down, other_column + other_right)
        swap = target == (other_row, other_column) and other_target == (row, column)
        return target != other_target and not swap

    return where([*first.features, *second.features], miss)


def _phrase(players: Sequence[Player], parts: Sequence[Action]) -> str:
    if len({part.name for part in parts}) == 1:
        return say("joint.have", parts=say("joint.both", action=parts[0].phrase))
    pairs = zip(players, parts, strict=True)
    return say("joint.have", parts=listed([f"{who.name} {part.phrase}" for who, part in pairs]))
