"""The phrases of a document that could be terms, each with features for the term model."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from howcome.explainer.key_points.frames import Frame, frame_of, is_explained
from howcome.explainer.key_points.placed_fact import PlacedFact
from howcome.explainer.key_points.prose import TOKEN, is_nominal, is_verb, stems, tag
from howcome.explainer.language.dictionary import frequency
from howcome.explainer.language.words import stem

MAX_TERM_WORDS = 5
MAX_SENTENCE_TOKENS = 120
WINDOW = 150  # sentences. A term that has not been used for so long is introduced anew
NEARBY = 4  # sentences

_ARTICLES = ("a", "an", "the")
_QUOTES = frozenset("\"'\u201c\u201d\u2018\u2019*")


@dataclass(frozen=True)
class Sentence:
    """A sentence of the fact at the index `fact`. `number` counts through the document."""

    fact: int
    number: int
    text: str

    @cached_property
    def tokens(self) -> list[re.Match[str]]:
        """Its words and marks, without quotation marks."""
        found = [token for token in TOKEN.finditer(self.text) if token[0] not in _QUOTES]
        return found[:MAX_SENTENCE_TOKENS]

    @cached_property
    def words(self) -> list[str]:
        """The text of each token."""
        return [token[0] for token in self.tokens]

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """The stem of each token."""
        return tuple(stem(word.lower()) for word in self.words)


@dataclass(frozen=True, eq=False)
class Mention:
    """The tokens from `first` up to `last` of a sentence."""

    sentence: Sentence
    first: int
    last: int

    @property
    def key(self) -> tuple[str, ...]:
        """What all mentions of one phrase have in common."""
        return self.sentence.keys[self.first : self.last]

    @property
    def span(self) -> tuple[int, int]:
        """Its characters in the sentence."""
        tokens = self.sentence.tokens
        return tokens[self.first].start(), tokens[self.last - 1].end()

    @property
    def text(self) -> str:
        """The phrase as it is written."""
        return self.sentence.text[slice(*self.span)]

    @cached_property
    def frame(self) -> Frame:
        """How its sentence holds it."""
        start, end = self.span
        return frame_of(self.sentence.text[:start], self.sentence.text[end:], self.text)

    @cached_property
    def is_explained(self) -> bool:
        """Whether its sentence sets out to say what it is."""
        start, end = self.span
        return is_explained(self.sentence.text[:start], self.sentence.text[end:], self.text)


class Mentions:
    """All candidates for a term in some facts."""

    def __init__(self, facts: Sequence[PlacedFact]) -> None:
        self._facts = facts
        texts = [(index, text) for index, fact in enumerate(facts) for text in fact.sentences]
        self.all: list[Mention] = []
        self._uses: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for number, (index, text) in enumerate(texts):
            for mention in _phrases(Sentence(index, number, text)):
                self._uses[mention.key].append(number)
                if _is_whole(mention):
                    self.all.append(mention)

    def recurs(self, mention: Mention) -> bool:
        """Tell whether a mention's phrase is used again in the document."""
        return len(self._uses[mention.key]) > 1

    def features(self, mention: Mention) -> list[str]:
        """List what holds of a mention: its shape, the words around it, and its other uses."""
        left, right = _context(mention)
        use, shape, frame = self._use(mention), _shape(mention), f"frame={mention.frame}"
        return [
            frame,
            *(f"{frame} {other}" for other in (use[0], use[2], left[1], shape[1], shape[2])),
            *shape,
            *left,
            *right,
            *use,
            *self._headings(mention),
            f"{left[0]} {right[0]}",
            f"{left[0]} {left[1]} {right[1]}",
            f"{use[0]} {left[0]}",
            f"{use[0]} {right[0]}",
            f"{use[0]} {use[1]}",
            *_sentence_features(mention.sentence),
        ]

    def _use(self, mention: Mention) -> list[str]:
        number, key = mention.sentence.number, mention.key
        earlier = self._count(key, number - WINDOW, number)
        later = self._count(key, number + 1, number + WINDOW)
        keys, first, last = mention.sentence.keys, mention.first, mention.last
        longer = (keys[max(first - 1, 0) : last], keys[first : last + 1])
        within = max(
            (
                self._count(other, number - WINDOW, number + WINDOW)
                for other in longer
                if other != key
            ),
            default=0,
        )
        is_compound = len(key) > 1
        return [
            f"earlier={min(_bucket(earlier), 4)}",
            f"later={_bucket(later)} compound={is_compound}",
            f"soon={self._count(key, number + 1, number + NEARBY) > 0} compound={is_compound}",
            f"just_before={self._count(key, number - 2, number) > 0}",
            f"in_longer={round(2 * within / (earlier + later + 1))} once={not earlier + later}",
        ]

    def _count(self, key: tuple[str, ...], start: int, end: int) -> int:
        uses = self._uses.get(key, [])
        return bisect_left(uses, end) - bisect_left(uses, start)

    def _headings(self, mention: Mention) -> Iterator[str]:
        index = mention.sentence.fact
        fact, own = self._facts[index], stems(mention.text)
        heading = stems(fact.heading.rpartition(": ")[2])
        is_early = index < 2 or self._facts[index - 2].section != fact.section
        if own and own <= heading:
            yield f"heading={own == heading} early={is_early} compound={len(own) > 1}"
        yield f"opens_fact={mention.sentence.text == fact.sentences[0]}"


def _phrases(sentence: Sentence) -> Iterator[Mention]:
    """Runs of words that can stand in a noun phrase, with one "of" at most between them."""
    words = sentence.words
    nominal = list(map(is_nominal, words))
    for first in (index for index, fits in enumerate(nominal) if fits):
        for last in range(first, min(first + MAX_TERM_WORDS, len(words))):
            if nominal[last]:
                yield Mention(sentence, first, last + 1)
            elif words[last] != "of" or "of" in words[first:last]:
                break


def _is_whole(mention: Mention) -> bool:
    """A phrase that stops just before a sure noun, or starts just after one, is only a part."""
    words = ["|", *mention.sentence.words, "|"]
    before, head, after = words[mention.first], words[mention.last], words[mention.last + 1]
    is_cut = tag(before) == "NOUN" and tag(after) == "NOUN"
    is_cut |= not _QUOTES.isdisjoint(mention.text.replace("\u2019", "").replace("'", ""))
    return len(mention.text) > 1 and tag(head) != "OWNER" and not is_cut


def _shape(mention: Mention) -> list[str]:
    words = mention.sentence.words[mention.first : mention.last]
    rarities = [_bucket(frequency(word)) for word in words]
    capitals = "".join("X" if word[0].isupper() else "x" for word in words[:2])
    return [
        f"length={len(words)} of={'of' in words}",
        f"head={tag(words[-1])} compound={len(words) > 1}",
        f"rarest={min(rarities) // 2} compound={len(words) > 1}",
        f"first={tag(words[0])} compound={len(words) > 1}",
        f"first_word={words[0].lower()}",
        f"head_word={mention.key[-1]} compound={len(words) > 1}",
        f"suffix={words[-1].removesuffix('s')[-3:]}",
        f"first_rarity={rarities[0]} compound={len(words) > 1}",
        f"capitals={capitals} opening={mention.first == 0} acronym={words[-1].isupper()}",
        *(f"inner={tag(word)}" for word in words[1:-1]),
    ]


def _context(mention: Mention) -> tuple[list[str], list[str]]:
    """The words on each side. An article before and a bracket after are noted and passed over."""
    words = [word.lower() for word in mention.sentence.words]
    before = ["^", "^", *words[: mention.first]]
    article = before.pop() if before[-1] in _ARTICLES else "none"
    after = [*words[mention.last :], "$", "$", "$"]
    bracket = "none"
    if after[0] == "(" and ")" in after:
        inside = mention.sentence.words[mention.last + 1]
        bracket = "acronym" if inside[:2].isupper() else "words"
        after = after[after.index(")") + 1 :]
    left = [
        f"before={before[-1]}",
        f"article={article.replace('an', 'a')}",
        f"before_tag={tag(before[-1])} article={article != 'none'}",
        f"before={before[-2]} {before[-1]}",
        f"before_tags={tag(before[-2])} {tag(before[-1])}",
        f"position={_bucket(len(before) - 2)} verb_before={any(map(is_verb, before))}",
        f"opener={words[0]} early={len(before) < 6}",
    ]
    right = [
        f"after={after[0]}",
        f"after_tag={tag(after[0])}",
        f"after={after[0]} {after[1]}",
        f"after_tags={tag(after[0])} {tag(after[1])}",
        f"after_tags={tag(after[0])} {tag(after[1])} {tag(after[2])}",
        f"bracket={bracket}",
        f"rest={_bucket(len(after) - 3)}",
        f"clause_after={not {'that', 'which', 'when'}.isdisjoint(after[:9])}",
    ]
    return left, right


def _sentence_features(sentence: Sentence) -> list[str]:
    telling = (
        "example",
        "you",
        "we",
        "i",
        "was",
        "were",
        "?",
        "also",
        "not",
        "may",
        "call",
        "term",
    )
    return [f"has={word}" for word in telling if stem(word) in sentence.keys]


def _bucket(count: float) -> int:
    """0, 1, 2 to 3, 4 to 7, and so on."""
    return min(int(math.log2(count)) + 1, 8) if count >= 1 else 0
