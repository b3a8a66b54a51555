"""What a world calls its actions, its agents and the things on its board."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import zip_longest

from howcome.explainer import Embed
from howcome.rl_explain import World
from howcome.rl_explain.model import State
from howcome.rl_explain.model.board import Cell
from howcome.service.skills.why.reading.english import normalised, stems
from howcome.service.skills.why.reading.lexicon import Lexicon, Mention
from howcome.service.skills.why.reading.syntax import cell_in

_JOINT = "+"
_EVERYONE = ("both", "all", "they", "everyone")


class Vocabulary:
    def __init__(self, world: World, embed: Embed) -> None:
        self._world = world
        self._players = [name.casefold() for name in world.players]
        phrases = {
            name: (name, action.phrase, *world.action_words.get(name, ()))
            for name, action in world.model.named.items()
        }
        self._actions = Lexicon(world.player_words or phrases, embed)
        board = world.board(world.model.start)
        marks = sorted(set(board.cells.values()) - {"."}) if board else []
        legend = board.legend if board else {}
        self._landmarks = Lexicon({mark: [legend.get(mark, mark)] for mark in marks}, embed)

    def without_names(self, sentence: str, names: Iterable[str]) -> str:
        """Without what only says which world is meant: "the fuel taxi" asks for no fuel."""
        world = self._world
        said = {normalised(each).removeprefix("the ") for each in (*names, world.agent_noun)}
        for name in sorted(said, key=len, reverse=True):
            if " " in name or self._is_only_a_name(name):
                named = rf"(?:the |my )?{re.escape(name)}s?(?: world)?"
                sentence = re.sub(rf"\b(?:(?:in|on|for) )?{named}\b", "", sentence)
        return " ".join(sentence.split())

    def actions(self, phrase: str) -> list[Mention]:
        """One mention for each step. With several agents, it fits all that the others may do."""
        return list(self._joint_actions(phrase)) if self._players else self._steps(phrase)

    def unknown(self, phrase: str) -> list[str]:
        return [word for word in self._actions.unknown(phrase) if word not in self._players]

    def cells(self, phrase: str, state: State) -> frozenset[Cell]:
        """Those that a phrase names, by row and column or by what is in them."""
        if cell := cell_in(phrase):
            return frozenset({cell})
        board, found = self._world.board(state), self._landmarks.mentions(phrase)
        marks = found[0].names if found else ()
        cells = board.cells if board else {}
        return frozenset(cell for cell, mark in cells.items() if mark in marks)

    @cached_property
    def own_stems(self) -> frozenset[str]:
        """Those of all that the world says of itself."""
        world = self._world
        board = world.board(world.model.start)
        texts = [world.title, world.agent_noun, world.description, *world.aliases, *world.players]
        texts += [action.phrase for action in world.model.named.values()]
        return stems(" ".join([*texts, *(board.legend.values() if board else ())]))

    def _is_only_a_name(self, word: str) -> bool:
        named = self._actions.mentions(word) or self._landmarks.mentions(word)
        return not named and word not in self._players

    def _joint_actions(self, phrase: str) -> Iterator[Mention]:
        plans: list[list[Mention | None]] = [[] for _ in self._players]
        unowned: list[Mention] = []
        for part in phrase.split(" then "):
            unowned += self._assign(part, plans)
            longest = max(map(len, plans))
            plans = [plan + [None] * (longest - len(plan)) for plan in plans]
        joint = {name: name.split(_JOINT) for name in self._world.model.named}
        for said in zip_longest(*plans):
            yield Mention(tuple(name for name, parts in joint.items() if _fits(parts, said)))
        for each in unowned:
            yield Mention(tuple(name for name, parts in joint.items() if {*parts} & {*each.names}))

    def _assign(self, phrase: str, plans: Sequence[list[Mention | None]]) -> list[Mention]:
        """Add each action to the plan of whoever is named before it. The rest is returned."""
        for place, name in enumerate(self._players, 1):  # "the second taxi"
            phrase = re.sub(rf"\bthe {place}(?:st|nd|rd|th)\b", name, phrase)
        subjects = "|".join(map(re.escape, [*self._players, *_EVERYONE]))
        lead, *rest = re.split(rf"\b({subjects})\b", phrase)
        unowned = self._steps(lead)
        acting: set[int] = set()
        for subject, words in zip(rest[::2], rest[1::2], strict=True):
            named = [at for at, name in enumerate(self._players) if subject in (name, *_EVERYONE)]
            acting |= {*named}
            if steps := self._steps(words):
                for player in acting:
                    plans[player] += steps
                acting = set()
        for player in acting:  # "north for Red"
            plans[player] += unowned
        return [] if acting else unowned

    def _steps(self, phrase: str) -> list[Mention]:
        return [each for each in self._actions.mentions(phrase) for _ in range(each.times)]


@lru_cache(maxsize=64)
def vocabulary_of(world: World, embed: Embed) -> Vocabulary:
    return Vocabulary(world, embed)


def _fits(parts: Sequence[str], said: Sequence[Mention | None]) -> bool:
    return all(each is None or part in each.names for part, each in zip(parts, said, strict=True))
