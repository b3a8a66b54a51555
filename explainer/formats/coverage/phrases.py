"""Texts as runs of words, in which another text can be found whatever its markup."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property

PHRASE_WORDS = 3
LONGEST_WORD = 60

_IDEOGRAPHS = "\u2e80-\ud7ff"  # of scripts that need no spaces, so each counts as a word
_WORD = re.compile(rf"[^\W\d_{_IDEOGRAPHS}]+|\d+|(?=\w)[{_IDEOGRAPHS}]")
_INVISIBLE = re.compile("[\xad\u200b\ufeff]")


def words_of(text: str) -> list[str]:
    """Split a text into words and numbers, in lower case."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    return _WORD.findall(text.casefold())


def splits(word: str) -> Iterator[tuple[str, str]]:
    """Yield the ways to cut a word in two."""
    return ((word[:at], word[at:]) for at in range(1, min(len(word), LONGEST_WORD)))


class Phrases:
    """The phrases of up to three words in some texts. `short_texts` are those with fewer."""

    def __init__(self, texts: Iterable[str]) -> None:
        runs = list(map(words_of, texts))
        self._words = [word for run in runs for word in run]
        self.short_texts = {tuple(run) for run in runs if 0 < len(run) < PHRASE_WORDS}
        self._by_length: dict[int, Counter[int]] = {}

    @cached_property
    def vocabulary(self) -> set[str]:
        """The single words."""
        return set(self._words)

    def counts(self, length: int = PHRASE_WORDS) -> Counter[int]:
        """Count the phrases of a length, by their hashes."""
        if length not in self._by_length:
            self._by_length[length] = Counter(phrases_in(self._words, length))
        return self._by_length[length]

    def has_all(self, words: Sequence[str]) -> bool:
        """Tell whether every phrase of the words is in the texts."""
        length = min(len(words), PHRASE_WORDS)
        return all(map(self.counts(length).__contains__, phrases_in(words, length)))

    def cover(self, words: Sequence[str], but_for: Container[int] = ()) -> list[bool]:
        """Tell of each word whether it is in the texts together with its neighbours."""
        length = min(len(words), PHRASE_WORDS)
        known, covered = self.counts(length), [False] * len(words)
        for start, phrase in enumerate(phrases_in(words, length)):
            if phrase in known and phrase not in but_for:
                covered[start : start + length] = [True] * length
        return covered

    def has_respelled(self, words: Sequence[str], at: int) -> bool:
        """Tell whether a word is here only as two words, or joined to its neighbour."""
        if words[at] in self.vocabulary:
            return False
        joined = ("".join(words[max(at - 1, 0) : at + 1]), "".join(words[at : at + 2]))
        is_joined = not self.vocabulary.isdisjoint(joined)
        return is_joined or any(self.cover(parts)[0] for parts in splits(words[at]))


def phrases_in(words: Sequence[str], length: int = PHRASE_WORDS) -> Iterator[int]:
    """Yield the hash of each run of so many words."""
    return map(hash, zip(*(words[start:] for start in range(length)), strict=False))
