"""Finds the terms that facts define: by the words around each phrase, and then by the reader."""

import math
import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from howcome.explainer.key_points.frames import Frame
from howcome.explainer.key_points.genres import is_example, is_past
from howcome.explainer.key_points.mentions import WINDOW, Mention, Mentions
from howcome.explainer.key_points.models import Span, SpanReader
from howcome.explainer.key_points.placed_fact import PlacedFact
from howcome.explainer.key_points.prose import TOKEN, stems, tag
from howcome.explainer.key_points.rules import has_rule_figure, is_duty, is_general, is_policy
from howcome.explainer.key_points.weights import log_odds
from howcome.explainer.language.dictionary import (
    frequency,
    is_plural,
    lemmas,
    singular,
    verb_forms,
)
from howcome.explainer.language.words import word_class

PROMISING_ABOVE = -3.5  # the log-odds from which the reader is asked about a phrase
POSSIBLE_ABOVE, LIKELY_ABOVE, SURE_ABOVE, CERTAIN_ABOVE = 0.05, 0.09, 0.15, 0.25  # chances
RARE_BELOW, COMMON_ABOVE = 1.0, 25.0  # uses of a word in a million
MAX_READ = 1500  # phrases, so that a long book is added in time
EMPHASIS = 2.5  # what bold type or italics add to the log-odds
NAMING_PROBE = "What is it called?"
DEFINING_PROBE = "What is {term}?"

_CONTRACTIONS = tuple(mark + end for mark in "'\u2019" for end in ("ll", "re", "ve", "d", "t"))
# Advice to the reader sets off many everyday phrases with commas, and defines none of them.
_CHATTY = re.compile(r"\b(?:you|your|our|should|could|might|please|it['\u2019]s)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Definition:
    """A term, and the chance that the fact at the index `fact` is the one that defines it.

    It `is_accepted` if that chance, or else the form of its sentence, is good enough to say so.
    """

    fact: int
    term: str
    chance: float
    is_accepted: bool


def find_definitions(facts: Sequence[PlacedFact], reader: SpanReader | None) -> list[Definition]:
    """Find each likely term once, in the fact that most likely defines it, the surest first."""
    mentions = Mentions(facts)
    scores = promising_mentions(mentions, facts)
    if reader:
        read = dict(list(scores.items())[:MAX_READ])
        for mention, features in reader_features(read, reader).items():
            scores[mention] = log_odds("read_term", features)
    within = {
        word for fact in facts for text in fact.sentences for word in TOKEN.findall(text)[1:]
    }
    framed = {
        (mention.sentence.number, mention.key): mention
        for mention in scores
        if mention.frame is Frame.DEFINED
    }
    definitions = []
    for mention in _best_mentions(scores):
        if _is_person(mention, within):
            continue
        chance = 1 / (1 + math.exp(-scores[mention]))
        defining = mention
        if mention.frame is not Frame.DEFINED:  # a text may name a term, and only then define it
            defining = framed.get((mention.sentence.number + 1, mention.key), mention)
        term = _spelling(defining, within)
        heading = facts[defining.sentence.fact].heading
        is_accepted = _is_accepted(defining, chance, heading, recurs=mentions.recurs(mention))
        definitions.append(Definition(defining.sentence.fact, term, chance, is_accepted))
    return definitions


def technical_subjects(facts: Sequence[PlacedFact]) -> list[Definition]:
    """Find the rare nouns that open a statement. In notes, they are what is to be learned."""
    subjects: dict[int, Definition] = {}
    for mention in filter(_may_be_term, Mentions(facts).all):
        sentence, words = mention.sentence, mention.text.split()
        opens = sentence.words[: mention.first] in ([], ["The"])
        opens &= sentence.text == facts[sentence.fact].opening
        is_rare = any(frequency(singular(word.lower())) < RARE_BELOW for word in words)
        if opens and is_rare and mention.frame is Frame.SUBJECT and is_general(sentence.text):
            term = _spelling(mention, ())
            subjects.setdefault(sentence.fact, Definition(sentence.fact, term, LIKELY_ABOVE, True))
    return list(subjects.values())


def promising_mentions(mentions: Mentions, facts: Sequence[PlacedFact]) -> dict[Mention, float]:
    """Score every phrase without the reader, and keep the promising ones, the best first."""
    scores = {}
    for mention in filter(_may_be_term, mentions.all):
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


def _may_be_term(mention: Mention) -> bool:
    """Neither "person's genotype", "second argument", "result" nor a formula is a term."""
    words = mention.text.split()
    is_owned = any(tag(word) == "OWNER" and lemmas(word[:-2]) for word in words)
    is_vague = any(singular(word.lower()) in word_class("not_in_terms") for word in words)
    is_vague |= any(word.endswith(_CONTRACTIONS) for word in words)
    is_vague |= len(words) > 1 and words[0].lower() in ("package", "function", "module")
    is_relational = singular(mention.text.lower()) in word_class("relational_nouns")
    follows_code = mention.sentence.text[: mention.span[0]].endswith("`")
    is_formula = follows_code or words[0][0].isdigit() or all(len(word) == 1 for word in words)
    follows_to = mention.sentence.words[mention.first - 1] == "to"
    is_action = follows_to and len(words) > 1 and "VB" in verb_forms(words[0])
    is_action |= any(  # as in "basophils release heparin"
        is_plural(noun) and "VB" in verb_forms(verb) for noun, verb in pairwise(words[:-1])
    )
    before = mention.sentence.words[max(mention.first - 2, 1) : mention.first]
    # As in "the Morbidity and Mortality Weekly Report".
    is_vague |= (
        words[1:] != [] and words[-1].istitle() and before[1:] == ["and"] and before[0].istitle()
    )
    return not (is_owned or is_action or is_vague or is_relational or is_formula)


def _is_accepted(mention: Mention, chance: float, heading: str, *, recurs: bool) -> bool:
    """The less sure the model is of a term, the more plainly its sentence must explain it."""
    words, sentence = mention.text.split(), mention.sentence.text
    rarest = min(frequency(singular(word.lower())) for word in words)
    if rarest > RARE_BELOW and _is_incidental(mention):
        return False
    is_one_off = mention.frame in (Frame.DEFINED, Frame.SUBJECT) and not recurs
    if is_one_off and _is_name(mention, ()):
        return False
    if _CHATTY.search(sentence):
        chance /= 2
    if chance > CERTAIN_ABOVE or (mention.is_explained and chance > SURE_ABOVE):
        return True
    if (len(words) == 1 and rarest > COMMON_ABOVE) or is_example(sentence):
        return False
    is_plain = (recurs or rarest < RARE_BELOW) and is_general(sentence)
    if mention.is_explained:
        return chance > (POSSIBLE_ABOVE if is_plain else LIKELY_ABOVE)
    if not is_plain or has_rule_figure(sentence) or is_duty(sentence) or is_policy(sentence):
        return False
    if stems(mention.text) == stems(heading.rpartition(": ")[2]):
        return mention.frame is not Frame.MENTIONED and chance > POSSIBLE_ABOVE
    is_rare_subject = mention.frame is Frame.SUBJECT and rarest < RARE_BELOW and recurs
    return chance > (LIKELY_ABOVE if is_rare_subject else SURE_ABOVE)


def _is_incidental(mention: Mention) -> bool:
    """Whether an everyday phrase only happens to stand where a term might."""
    if mention.frame not in (Frame.GLOSSED, Frame.MENTIONED):
        return False
    start, end = mention.span
    text = mention.sentence.text
    is_before_pause = " " not in mention.text and re.match(r" ?[:\u2014]", text[end:])
    return bool(is_before_pause or _CHATTY.search(text[:start]))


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
    """A name counts as a term only where it is defined outright, and not as someone's."""
    *others, head = mention.text.split()
    is_unknown = tag(head).startswith("UNKNOWN")
    if mention.frame is Frame.NAMED or not head.istitle() or (others and not is_unknown):
        return False
    if not _is_name(mention, within_sentences):  # its capital may only have opened the sentence
        text = mention.sentence.text
        is_told_of = is_past(text) or re.search(r"\b(?:he|she|his|her|who)\b", text) is not None
        return is_unknown and is_told_of and head.lower() not in within_sentences
    return mention.frame is not Frame.DEFINED or (bool(others) and mention.text.istitle())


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
