"""Finding things by the loose names that a person gives them in a sentence."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

import snowballstemmer
from rapidfuzz.distance import OSA

MAX_GAP = 3
"""Words that may stand between two words of a name: "pick the waiting passenger up"."""


@dataclass(frozen=True)
class Mention:
    """`positions` are those of the name's own words in the sentence."""

    name: str
    positions: tuple[int, ...]
    typos: int

    @property
    def start(self) -> int:
        return self.positions[0]

    @property
    def end(self) -> int:
        return self.positions[-1] + 1

    @property
    def rank(self) -> tuple[int, int, int]:
        """Lower is better: the fuller name, then the better spelt, then the more compact."""
        return -len(self.positions), self.typos, self.end - self.start


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def mentions(sentence: list[str], names: Mapping[str, Iterable[str]]) -> list[Mention]:
    """The things that these words name, in their order. "Pick up" is not also "up"."""
    candidates = [
        mention
        for name, phrases in names.items()
        for phrase in phrases
        for mention in _occurrences(name, words(phrase), sentence)
    ]
    found: list[Mention] = []
    for mention in sorted(candidates, key=lambda each: each.rank):
        if all(mention.end <= other.start or other.end <= mention.start for other in found):
            found.append(mention)
    return sorted(found, key=lambda mention: mention.start)


def best_match(text: str, names: Mapping[str, Iterable[str]]) -> str | None:
    """The one thing that a text names most fully; of equals, the first."""
    best = min(mentions(words(text), names), key=lambda each: each.rank, default=None)
    return best.name if best else None


def _occurrences(name: str, phrase: list[str], sentence: list[str]) -> Iterator[Mention]:
    for start, word in enumerate(sentence if phrase else []):
        typos = _typos(word, phrase[0])
        if typos is None:
            continue
        positions = [start]
        for wanted in phrase[1:]:
            within = range(positions[-1] + 1, min(positions[-1] + 2 + MAX_GAP, len(sentence)))
            fits = ((_typos(sentence[at], wanted), at) for at in within)
            fit = next(((slips, at) for slips, at in fits if slips is not None), None)
            if fit is None:
                break
            typos += fit[0]
            positions.append(fit[1])
        else:
            yield Mention(name, tuple(positions), typos)


@lru_cache(maxsize=100_000)
def _typos(written: str, wanted: str) -> int | None:
    """None if these are different words. In a short one, or a number, one character decides."""
    if written == wanted:
        return 0
    if written[0] != wanted[0] or not wanted.isalpha():
        return None
    stemmer = snowballstemmer.stemmer("english")
    if len(wanted) > 2 and stemmer.stemWord(written) == stemmer.stemWord(wanted):
        return 1
    forgiven = min(len(wanted) // 5, 2)
    typos = OSA.distance(written, wanted, score_cutoff=forgiven)
    return typos + 1 if typos <= forgiven else None
