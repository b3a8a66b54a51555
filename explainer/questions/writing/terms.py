"""Questions on a term or a command: its gap among rivals, its gap alone, or its meaning."""

import re
from collections.abc import Iterator

from howcome.explainer.key_points.commands import explained_command
from howcome.explainer.key_points.frames import Frame, defining_words, frame_of
from howcome.explainer.key_points.genres import is_example
from howcome.explainer.key_points.models import AuthoringModels
from howcome.explainer.key_points.prose import masked, plain_sentences, stems
from howcome.explainer.key_points.rivals import Rivals, Term
from howcome.explainer.key_points.terms import DEFINING_PROBE
from howcome.explainer.language.dictionary import is_plural
from howcome.explainer.questions.writing.options import as_option, is_singled_out, wrong_options
from howcome.explainer.questions.writing.proposals import GAP, Proposal, gap_prompt, say
from howcome.explainer.questions.writing.standalone import is_clear, points_back, stem_for, tidied
from howcome.explainer.topic import Fact

MIN_CLUES = 3  # words of a stem that carry meaning
MIN_MEANING_WORDS = 3
DEFINED_ABOVE = 0.0  # the reader's log-odds that a stem says what its term is

_DESCRIBING = (Frame.NAMED, Frame.DEFINED, Frame.GLOSSED, Frame.SUBJECT, Frame.SETTING)


class TermQuestions:
    """Writes on the terms of one topic."""

    def __init__(self, rivals: Rivals, models: AuthoringModels | None) -> None:
        self._rivals = rivals
        self._models = models
        self._entail = models.entail if models else None

    def on(self, term: Term) -> Proposal | None:
        """Ask for a term by what its key point says of it, or else for what the term means."""
        if term.is_code:
            return self._on_command(term)
        for number, found in _mentions(term.text, term.fact):
            stem = _with_sequel(stem_for(term.fact, number, *found.span()), term, number)
            if proposal := self._gap(stem, term) or _recall(term, found):
                return proposal
        return None

    def _gap(self, stem: str, term: Term) -> Proposal | None:
        answer = as_option(term)
        clues = stems(stem)
        if len(clues) < MIN_CLUES or stems(answer) <= clues or not self._is_defined(stem, answer):
            return None
        wrong = wrong_options(stem, answer, term, self._rivals.of(term), self._entail)
        if wrong and not is_singled_out(stem, answer, wrong):
            return Proposal(gap_prompt(_without_hint(stem, answer, *wrong)), answer, wrong)
        if _is_definition(stem, answer):
            return Proposal(gap_prompt(stem), answer, also_right=_abbreviations(term))
        return None

    def _is_defined(self, stem: str, answer: str) -> bool:
        """A stem must say what its term is or does, or other terms would fit as well."""
        if _frame(stem, answer) in _DESCRIBING:
            return True
        if self._models is None:
            return False
        passage = stem.replace(GAP, answer)
        [span] = self._models.reader.find_spans([(DEFINING_PROBE.format(term=answer), passage)])
        meaning = stems(passage[span.start : span.end]) - stems(answer)
        return span.margin > DEFINED_ABOVE and len(meaning) > 1

    def _on_command(self, term: Term) -> Proposal | None:
        for number, sentence in enumerate(plain_sentences(term.fact.text)):
            command = explained_command(sentence)
            if command is None or command.name != term.text:
                continue
            stem, answer = stem_for(term.fact, number, command.start, command.end), as_option(term)
            if (
                len(stems(masked(stem))) < MIN_CLUES - 1
                or term.text.strip("()") in stem.split("`")[1::2]
            ):
                return None
            wrong = wrong_options(stem, answer, term, self._rivals.of(term), self._entail)
            if wrong and not is_singled_out(stem, answer, wrong):
                return Proposal(gap_prompt(stem), answer, wrong)
            written = sentence[command.start : command.end]
            forms = dict.fromkeys((written, f"`{term.text.removesuffix('()')}`"))
            forms.pop(answer, None)
            if stem and not stems(answer) <= stems(stem):
                return Proposal(gap_prompt(stem), answer, also_right=tuple(forms))
        return None


def _mentions(term: str, fact: Fact) -> Iterator[tuple[int, re.Match[str]]]:
    """The first in each sentence, with the sentence's number. Definitions come first."""
    pattern = re.compile(rf"(?<![\w-]){re.escape(term)}(?![\w'\u2019-])", re.IGNORECASE)
    sentences = enumerate(plain_sentences(fact.text))
    found = [(number, pattern.search(text)) for number, text in sentences if not is_example(text)]
    mentions = [(number, match) for number, match in found if match]
    return iter(
        sorted(
            mentions, key=lambda mention: list(Frame).index(_frame(_with_gap(mention[1]), term))
        )
    )


def _with_sequel(stem: str, term: Term, number: int) -> str:
    """A sentence that only names a term leaves it to the next one to say what it is."""
    sequel = "".join(plain_sentences(term.fact.text)[number + 1 : number + 2])
    goes_on = re.match(r"(?:This|These|It|They|That is|In other words)\b", sequel)
    if not (stem and goes_on and is_clear(sequel)) or _is_definition(stem, term.text):
        return stem
    return stem if stems(term.text) <= stems(sequel) else f"{stem}. {sequel.rstrip('.')}"


def _frame(stem: str, term: str) -> Frame:
    before, _, after = stem.partition(GAP)
    return frame_of(before, after, term)


def _is_definition(stem: str, term: str) -> bool:
    return _frame(stem, term) in (Frame.NAMED, Frame.DEFINED)


def _with_gap(mention: re.Match[str]) -> str:
    return tidied(mention.string[: mention.start()] + GAP + mention.string[mention.end() :])


def _meaning(mention: re.Match[str]) -> str:
    """The words of the sentence that define the term, or all of it if they do not stand apart."""
    stem = _with_gap(mention)
    if GAP not in stem or not _is_definition(stem, mention[0]):
        return ""
    before, _, after = stem.partition(GAP)
    return defining_words(before, after, mention[0]) or stem.replace(GAP, mention[0])


def _recall(term: Term, mention: re.Match[str]) -> Proposal | None:
    meaning = _meaning(mention)
    if len(stems(meaning) - stems(term.text)) < MIN_MEANING_WORDS or points_back(meaning):
        return None
    if not is_clear(meaning):
        return None
    if term.form == "adjective":
        return Proposal(say("what_means", term=term.text), meaning)
    article = re.search(r"\b(?:an?|the) $", mention.string[: mention.start()], re.IGNORECASE)
    name = (article[0].lower() if article else "") + term.text
    is_many = is_plural(term.text.partition(" of ")[0].split()[-1])
    return Proposal(say("what_are" if is_many else "what_is", term=name), meaning)


def _abbreviations(term: Term) -> tuple[str, ...]:
    pattern = rf"(?i:{re.escape(term.text)}) \(([A-Z]\w{{1,6}})\)"
    return tuple(dict.fromkeys(re.findall(pattern, term.fact.text)))


def _without_hint(stem: str, *options: str) -> str:
    """An "an" before the gap would tell which options cannot fill it."""
    if len({option[0].lower() in "aeiou" for option in options}) == 1:
        return stem
    return re.sub(rf"\b([Aa])n? (?={GAP})", r"\1(n) ", stem)
