"""A small weighted grammar for all that the explainer says around the facts."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

import numpy as np

from howcome.explainer.language.words import FUNCTION_WORDS, NEGATIONS, stem, word_class
from howcome.explainer.topic import Fact, Subject
from howcome.phrases.phrasebook import Phrasebook, Wording

MAX_UNASKED_USES = 2
STALENESS = 0.1  # what is left of a wording's weight after each use


_PHRASES = Phrasebook("explainer/language/phrases.yaml")
fixed = _PHRASES.say
wordings = _PHRASES.wordings


def counted(noun: str, count: int) -> str:
    """A count with its noun, such as "one point" or "2 points"."""
    return fixed(f"one_{noun}") if count == 1 else fixed(f"{noun}s", count=count)


def choose(
    choices: Sequence[Wording],
    used: Mapping[str, int],
    briskness: float,
    rng: np.random.Generator,
) -> Wording:
    """Favours the partner's style, and what has been said least."""
    uses = np.array([used.get(choice.id, 0) for choice in choices])
    weights = np.array([_weight(choice, briskness) for choice in choices])
    weights *= STALENESS ** (uses - uses.min())
    return choices[rng.choice(len(choices), p=weights / weights.sum())]


def _weight(wording: Wording, briskness: float) -> float:
    return {"brisk": 2 * briskness, "gentle": 2 * (1 - briskness), "any": 1}[wording.style] + 0.01


def common_words(texts: Iterable[str], title: str) -> frozenset[str]:
    """The stems of the words that are no names, since they also occur in lower case."""
    found = {word for text in texts for word in re.findall(r"\b[a-z]+\b", text)}
    found -= set(title.lower().split())
    return frozenset(map(stem, found | FUNCTION_WORDS | NEGATIONS | word_class("openers"))) - {"i"}


def continuing(sentence: str, common: frozenset[str]) -> str:
    """A sentence as it reads after a lead-in."""
    first = re.match(r"[A-Z][a-z]*\b", sentence)
    is_common = first is not None and stem(first[0].lower()) in common
    is_title = re.match(r"([A-Z][\w-]* )+[A-Z][\w-]*:", sentence)  # as in "Air Core: ..."
    return sentence[0].lower() + sentence[1:] if is_common and not is_title else sentence


def starts_with_block(markdown: str) -> bool:
    """Whether it opens with code, a list, a table, a formula or a quotation."""
    return re.match(r"```|~~~|\$\$|\||([-*+>]|\d+[.)]) ", markdown) is not None


def bullets(lines: Iterable[str]) -> str:
    return "\n".join("- " + line.replace("\n", "\n  ") for line in lines)


def paragraph(sentences: Sequence[str]) -> str:
    """Sentences run together, unless one is a list, code or lacks its full stop."""
    flows = all("\n" not in text and re.search(r"[.!?:]\W?$", text) for text in sentences)
    flows &= not any(text.startswith("**") for text in sentences[1:])  # a card
    return (" " if flows else "\n\n").join(sentences)


def aggregated(facts: Sequence[Fact]) -> list[str]:
    """The facts' sentences, with neighbours on one subject joined by its pronoun or verb."""
    sentences = []
    for subject, run in groupby(facts, key=_simple_subject):
        first, *rest = (fact.text for fact in run)
        if subject is None or not rest:
            sentences += [first, *rest]
            continue
        predicates = [text[len(subject.name) + 1 :] for text in (first, *rest)]
        verbs = {predicate.split()[0] for predicate in predicates}
        if len(rest) > 1 and verbs in ({"is"}, {"are"}):
            clauses = [first, *(predicate.partition(" ")[2] for predicate in predicates[1:])]
        else:
            clauses = [first, *(f"{subject.pronoun} {predicate}" for predicate in predicates[1:])]
        start = ", ".join(clause.removesuffix(".") for clause in clauses[:-1])
        sentences.append(fixed("and_clause", first=start, last=clauses[-1]))
    return sentences


def _simple_subject(fact: Fact) -> Subject | None:
    """The fact's subject, if its text is a single clause that starts with it."""
    if fact.subject is None:
        return None
    clause = rf"{re.escape(fact.subject.name)} [^,:;.\n]+\."
    return fact.subject if re.fullmatch(clause, fact.text, re.IGNORECASE) else None
