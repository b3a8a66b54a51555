"""Whether a source supports a text that a language model has written from it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from howcome.explainer.language.edits import has_word_replaced
from howcome.explainer.language.sentences import UNBROKEN, is_finished, sentences
from howcome.explainer.language.words import (
    FUNCTION_WORDS,
    is_number,
    keywords,
    stem,
    word_class,
    words,
)
from howcome.explainer.retrieval.models import Entail

ENTAILED_ABOVE = 0.9
MAX_NEW_SHARE = 0.35  # of a sentence's keywords; the entailment model takes too much for entailed
MAX_SENTENCE_WORDS = 40  # in a longer one, the entailment model overlooks too much

# Such as a file's name, an address, a flag or an identifier, written without backticks.
_CODE_LIKE = re.compile(r"\S*\w[./_@=:\\]+\w[^\s,;)]*(?<![.?!:'\"])|(?<!\S)--?[a-z][\w-]*")
_MARKUP = re.compile(r"[\x00-\x1f<>\[\]{}`*#|\\]")
_CAPITALISED = re.compile(r"\b[^\W\d_a-z][^\W_]*")


def is_supported(text: str, sources: Sequence[str], entail: Entail) -> bool:
    """Each sentence follows from a source, or from two together, and brings few new words."""
    whole = " ".join(sources)
    if not (is_finished(text) and adds_no_literals(text, whole)):
        return False
    known = set(keywords(whole))
    parts = [sentence for source in sources for sentence in sentences(source)]
    premises = list(dict.fromkeys([*parts, *map(" ".join, pairwise(parts))]))
    for sentence in sentences(text):
        said = set(keywords(sentence))
        is_too_new = not said or len(said - known) > MAX_NEW_SHARE * len(said)
        if is_too_new or len(sentence.split()) > MAX_SENTENCE_WORDS:
            return False
        # Only a premise with the sentence's own numbers, names and code can vouch for them.
        fitting = [premise for premise in premises if _literals(sentence) <= _all_of(premise)]
        # The entailment model takes "it is" to follow from "it may be".
        fitting = [
            premise for premise in fitting if _is_hedged(sentence) or not _is_hedged(premise)
        ]
        fitting = [premise for premise in fitting if not has_word_replaced(premise, sentence)]
        if not fitting or entail(sentence, fitting)[:, 1].max() < ENTAILED_ABOVE:
            return False
    return True


def adds_no_literals(text: str, source: str) -> bool:
    """Whether it is one line, with no number, name, code, link or markup that the source lacks."""
    return is_plain(text, source) and _literals(text) <= _all_of(source)


def keeps_literals(text: str, source: str) -> bool:
    """Whether all of the source's numbers, names and code are still there."""
    return _literals(source) <= _all_of(text)


def is_plain(text: str, source: str) -> bool:
    """Whether it is text and code spans alone. Links and addresses must be the source's."""
    spans = [span[0] for span in UNBROKEN.finditer(text) if not span[1]]
    addresses = re.findall(r"(?:://|www\.|@)[^\s`]*\w|!\[", text)
    is_own = all(span in source for span in spans + addresses)
    return is_own and text.isprintable() and not _MARKUP.search(UNBROKEN.sub("", text))


def _is_hedged(text: str) -> bool:
    return not word_class("uncertain").isdisjoint(words(text))


def _literals(text: str) -> set[str]:
    """A capital that opens a sentence makes a name only of a word that no dictionary has."""
    from howcome.explainer.language.dictionary import is_word  # slow to import

    prose = UNBROKEN.sub("x", text)
    names = {
        stem(found[0].lower())
        for sentence in sentences(prose)
        for found in _CAPITALISED.finditer(sentence)
        if found[0].lower() not in FUNCTION_WORDS
        and (found.start() or not is_word(found[0].lower()))
    }
    # "One" is more often a pronoun than a count.
    numbers = filter(is_number, words(re.sub(r"(?i)\b(one|first)\b", "", prose)))
    return {*names, *numbers, *_code(text)}


def _code(text: str) -> set[str]:
    spans = {span[0].strip("`") for span in UNBROKEN.finditer(text)}
    bare = set(_CODE_LIKE.findall(UNBROKEN.sub("", text))) - {"e.g", "i.e"}
    return {f"`{span}" for span in spans | bare if not is_number(span.strip("($"))}


def _all_of(source: str) -> set[str]:
    tokens = {f"`{token.strip('`,;:()').rstrip('.')}" for token in source.split()}
    return {*map(stem, words(source)), *words(source), *_code(source), *tokens}
