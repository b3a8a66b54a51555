"""Finds the facts of a new edition that were in the last one, but cut or marked up otherwise."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from howcome.explainer.authoring.passages import without_links
from howcome.explainer.language.sentences import sentences
from howcome.explainer.language.words import FUNCTION_WORDS
from howcome.explainer.topic import Descent, Topic

PLACES_TRIED = 20  # of those at which a fact's first sentence stood
SHARED_SENTENCES = 1 / 2  # of the shorter of two topics, above which they are editions of one
SHARED_PHRASES = 1 / 3  # likewise, of the pairs of words in two topics with the same title

_MARKUP = re.compile(r"^\s*(?:(?:[-*+]|\d+[.)]) |(?:```|~~~|:::).*|[-|: ]+$)")


def is_edition(topic: Topic, previous: Topic) -> bool:
    """Tell whether a topic comes from the same file as another, or says much the same."""
    if topic.origin and topic.origin == previous.origin:
        return True
    if _overlap(_sentences(topic), _sentences(previous)) > SHARED_SENTENCES:
        return True
    has_same_title = topic.title.casefold() == previous.title.casefold()
    return has_same_title and _overlap(_phrases(topic), _phrases(previous)) > SHARED_PHRASES


def _overlap(first: set[str], second: set[str]) -> float:
    return len(first & second) / max(1, min(len(first), len(second)))


def _sentences(topic: Topic) -> set[str]:
    return {piece for fact in topic.facts for piece in _pieces(fact.text)}


def _phrases(topic: Topic) -> set[str]:
    texts = (re.findall(r"\w+", fact.text.casefold()) for fact in topic.facts)
    telling = ([word for word in words if word not in FUNCTION_WORDS] for words in texts)
    return {" ".join(pair) for words in telling for pair in pairwise(words)}


def succeeding(topic: Topic, previous: Topic) -> Topic:
    """The topic with its lineage, so that learners keep what they know of any earlier edition."""
    lineage = [*previous.lineage, *_descents(topic, previous)]
    wanted, kept = set(topic.checksums.items()), []
    for descent in reversed(dict.fromkeys(lineage)):
        if descent.fact in wanted:
            wanted.update(descent.parents)
            kept.append(descent)
    return replace(topic, lineage=tuple(reversed(kept)))


def _descents(topic: Topic, previous: Topic) -> Iterator[Descent]:
    before, now = previous.checksums, topic.checksums
    changed = [fact for fact in topic.facts if before.get(fact.id) != now[fact.id]]
    if not changed:
        return
    old = [_pieces(fact.text) for fact in previous.facts]
    places: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for number, pieces in enumerate(old):
        for at, piece in enumerate(pieces):
            places[piece].append((number, at))
    for fact in changed:
        pieces = _pieces(fact.text)
        starts = places.get(pieces[0], [])[:PLACES_TRIED] if pieces else []
        if span := next(filter(None, (_span(pieces, old, *start) for start in starts)), None):
            parents = (previous.facts[number].id for number in span)
            yield Descent((fact.id, now[fact.id]), tuple((name, before[name]) for name in parents))


def _span(pieces: Sequence[str], old: Sequence[list[str]], first: int, at: int) -> range | None:
    """The old facts in which the pieces stood in this order, from a place in the `first` on.

    Within a fact some may have stood between them, but from one fact to the next none.
    """
    number = first
    for piece in pieces:
        if piece in old[number][at:]:
            at = old[number].index(piece, at) + 1
        elif at == len(old[number]) and number + 1 < len(old) and old[number + 1][:1] == [piece]:
            number, at = number + 1, 1
        else:
            return None
    return range(first, number + 1)


def _pieces(text: str) -> list[str]:
    """Its sentences and lines, without the markup and spacing that a reader may change."""
    lines = (_MARKUP.sub("", line) for line in without_links(text).split("\n"))
    bare = (re.sub(r"[\s`\\]", "", sentence) for line in lines for sentence in sentences(line))
    return [unicodedata.normalize("NFC", piece) for piece in bare if piece]
