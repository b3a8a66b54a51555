"""Wrong options for a gap: rivals that are surely wrong in it, and that look like the answer."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from howcome.explainer.key_points.prose import may_be_latin_plural, plain_sentences, stems
from howcome.explainer.key_points.rivals import Term, may_be_same
from howcome.explainer.language.dictionary import is_plural, plural, singular
from howcome.explainer.questions.writing.proposals import GAP
from howcome.explainer.retrieval.models import Entail

MAX_OPTIONS = 3
MIN_OPTIONS = 2
RELATED_SHARE = 0.25  # of a stem's words in a rival's fact, from which the rival could fit
SAME_CLAIM_SHARE = 0.6  # from which it is taken to fit, with no model
FITS_ABOVE = 0.3  # the chance that a rival's fact entails the stem with that rival in the gap


def wrong_options(
    stem: str, answer: str, term: Term, rivals: Sequence[Term], entail: Entail | None
) -> tuple[str, ...]:
    """Choose the wrong options for a stem whose `answer` is a form of `term`, or none."""
    options = tuple(islice(_options(stem, answer, term, rivals, entail), MAX_OPTIONS))
    return options if len(options) >= MIN_OPTIONS else ()


def is_singled_out(stem: str, answer: str, wrong: Sequence[str]) -> bool:
    """Tell whether the answer alone echoes the stem, or alone lacks the noun of all the others."""
    echoes = [len(stems(option) & stems(stem)) for option in (answer, *wrong)]
    own_noun, *nouns = (singular(option.split()[-1].lower()) for option in (answer, *wrong))
    is_odd_one_out = len(set(nouns)) == 1 and own_noun not in nouns
    return is_odd_one_out or echoes[0] > max(echoes[1:], default=0)


def as_option(term: Term) -> str:
    """Write a term as an answer or an option."""
    if term.is_code:
        return f"`{term.text}`"
    return term.text


def _options(
    stem: str, answer: str, term: Term, rivals: Sequence[Term], entail: Entail | None
) -> Iterator[str]:
    taken: list[Term] = []
    for rival in rivals:
        option = _agreeing(rival, answer)
        is_new = option and not any(may_be_same(rival, other) for other in taken)
        if is_new and not _may_fit(stem, option, term, rival, entail):
            taken.append(rival)
            yield option


def _agreeing(rival: Term, answer: str) -> str:
    """The rival in the number of the answer. Empty if it may have no plural."""
    option = as_option(rival)
    if rival.form != "noun" or " of " in option:
        return option
    rest, space, head = option.rpartition(" ")
    answers_head = answer.partition(" of ")[0].split()[-1]
    wants_plural = is_plural(answers_head)
    if is_plural(head) == wants_plural or any(map(may_be_latin_plural, (head, answers_head))):
        return option
    if not wants_plural:
        return rest + space + singular(head)
    is_countable = re.search(
        rf"\b(?:an?|each) {re.escape(option)}", rival.fact.text, re.IGNORECASE
    )
    return rest + space + plural(head) if is_countable else ""


def _may_fit(stem: str, option: str, term: Term, rival: Term, entail: Entail | None) -> bool:
    """A rival may fit if the stem names it, it is the broader kind, or its fact says the same."""
    claim, told = stems(stem), stems(rival.fact.text)
    if stems(option) <= claim or _is_kind_of(term, rival) or _is_kind_of(rival, term):
        return True
    if rival.fact is term.fact:
        return False
    shared = len(claim & told) / max(len(claim), 1)
    if entail is None or shared < RELATED_SHARE:
        return shared >= SAME_CLAIM_SHARE
    premise = " ".join(plain_sentences(rival.fact.text))
    return bool(entail(stem.replace(GAP, option), [premise])[0, 1] > FITS_ABOVE)


def _is_kind_of(term: Term, other: Term) -> bool:
    """As in "A stroke is a kind of injury"."""
    link = r"\w*,? (?:is |are )?(?:an? |the |one )(?:\w+ ){0,3}"
    pattern = re.escape(term.text) + link + re.escape(other.text.removesuffix("s"))
    return re.search(pattern, term.fact.text, re.IGNORECASE) is not None
