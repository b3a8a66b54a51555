"""Finds the terms that facts define: by the words around each phrase, and then by the reader."""

import math
import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass

from howcome.explainer.key_points.frames import Frame
from howcome.explainer.key_points.mentions import WINDOW, Mention, Mentions
from howcome.explainer.key_points.models import Span, SpanReader
from howcome.explainer.key_points.placed_fact import PlacedFact
from howcome.explainer.key_points.prose import TOKEN, stems, tag
from howcome.explainer.key_points.weights import log_odds

PROMISING_ABOVE = -3.5  # the log-odds from which the reader is asked about a phrase
MAX_READ = 1500  # phrases, so that a long book is added in time
EMPHASIS = 2.5  # what bold type or italics add to the log-odds
NAMING_PROBE = "What is it called?"
DEFINING_PROBE = "What is {term}?"


@dataclass(frozen=True)
class Definition:
    """A term, and the chance that the fact at the index `fact` is the one that defines it."""

    fact: int
    term: str
    chance: float


def find_definitions(facts: Sequence[PlacedFact], reader: SpanReader | None) -> list[Definition]:
    """Find each likely term once, in the fact that most likely defines it, the surest first."""
    scores = promising_mentions(facts)
    if reader:
        read = dict(list(scores.items())[:MAX_READ])
        for mention, features in reader_features(read, reader).items():
            scores[mention] = log_odds("read_term", features)
    within = {
        word for fact in facts for text in fact.sentences for word in TOKEN.findall(text)[1:]
    }
    return [
        Definition(
            mention.sentence.fact, _spelling(mention, within), 1 / (1 + math.exp(-scores[mention]))
        )
        for mention in _best_mentions(scores)
        if not _is_person(mention, within)
    ]


def promising_mentions(facts: Sequence[PlacedFact]) -> dict[Mention, float]:
    """Score every phrase without the reader, and keep the promising ones, the best first."""
    mentions = Mentions(facts)
    scores = {}
    for mention in mentions.all:
        score = log_odds("term", dict.fromkeys(mentions.features(mention), 1)) + _emphasis(
            mention, facts
        )
        if score > PROMISING_ABOVE:
            scores[mention] = score
    return dict(sorted(scores.items(), key=lambda item: -item[1]))


def reader_features(
    scores: Mapping[Mention, float], reader: SpanReader
) -> dict[Mention, dict[str, float]]:
    """Ask the reader what each sentence names, and whether it says what each phrase is."""
    texts = list(dict.fromkeys(mention.sentence.text for mention in scores))
    names = reader.find_spans([(NAMING_PROBE, text) for text in texts])
    name_in = dict(zip(texts, names, strict=True))
    meanings = reader.find_spans(
        [(DEFINING_PROBE.format(term=mention.text), mention.sentence.text) for mention in scores]
    )
    best_in_sentence: dict[int, float] = {}
    best_of_phrase: dict[tuple[str, ...], float] = {}
    for mention, score in scores.items():
        best_in_sentence.setdefault(mention.sentence.number, score)
        best_of_phrase.setdefault(mention.key, score)
    return {
        mention: {
            "score": score,
            "behind_in_sentence": best_in_sentence[mention.sentence.number] - score,
            "behind_in_document": min(best_of_phrase[mention.key] - score, 2),
            **_agreement(mention, name_in[mention.sentence.text], meaning),
        }
        for (mention, score), meaning in zip(scores.items(), meanings, strict=True)
    }


def _agreement(mention: Mention, name: Span, meaning: Span) -> dict[str, float]:
    start, end = mention.span
    text = mention.sentence.text
    is_named = stems(re.sub(r"\(.*", "", text[name.start : name.end])) == stems(mention.text)
    overlaps = name.start < end and start < name.end
    is_circular = meaning.start < end and start < meaning.end
    name_margin = max(min(name.margin, 10), -10) / 10
    return {
        "named": is_named,
        "named_margin": is_named * name_margin,
        "partly_named": overlaps and not is_named,
        "other_margin": (not overlaps) * name_margin,
        "meaning_margin": max(min(meaning.margin, 12), -12) / 10,
        "meaning_length": math.log(1 + len(text[meaning.start : meaning.end].split())),
        "circular": is_circular,
    }


def _spelling(mention: Mention, within_sentences: Container[str]) -> str:
    """A term loses the capital that only began its sentence."""
    if mention.first > 0 or _is_name(mention, within_sentences):
        return mention.text
    return mention.text[0].lower() + mention.text[1:]


def _is_name(mention: Mention, within_sentences: Container[str]) -> bool:
    first, *others = mention.text.split()
    is_always_capital = first in within_sentences and first.lower() not in within_sentences
    has_inner_capital = first[1:] != first[1:].lower() or any(map(str.istitle, others))
    return first[0].isupper() and (is_always_capital or has_inner_capital or tag(first) == "OWNER")


def _is_person(mention: Mention, within_sentences: Container[str]) -> bool:
    """A name that is no word counts as a term only where it is defined outright."""
    head = mention.text.split()[-1]
    is_surname = head.istitle() and tag(head).startswith("UNKNOWN")
    is_defined = mention.frame in (Frame.NAMED, Frame.DEFINED)
    return is_surname and not is_defined and _is_name(mention, within_sentences)


def _emphasis(mention: Mention, facts: Sequence[PlacedFact]) -> float:
    emphasised = facts[mention.sentence.fact].typesetting.emphasised
    return EMPHASIS * (bool(emphasised) and mention.text in emphasised)


def _best_mentions(scores: Mapping[Mention, float]) -> Iterator[Mention]:
    """Of overlapping phrases only the best is a term, and a term is defined only once nearby."""
    places: dict[tuple[str, ...], list[int]] = defaultdict(list)
    taken: set[tuple[int, int]] = set()
    for mention in sorted(scores, key=lambda mention: -scores[mention]):
        number = mention.sentence.number
        tokens = {(number, token) for token in range(mention.first, mention.last)}
        is_defined = any(abs(number - place) < WINDOW for place in places[mention.key])
        if not is_defined and taken.isdisjoint(tokens):
            places[mention.key].append(number)
            taken |= tokens
            yield mention
