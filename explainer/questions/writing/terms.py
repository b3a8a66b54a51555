"""Questions on a term or a command: its gap among rivals, its gap alone, or its meaning."""

import re
from collections.abc import Iterator
from dataclasses import replace

from howcome.explainer.key_points.commands import explained_command
from howcome.explainer.key_points.frames import (
    Frame,
    defining_words,
    frame_of,
    is_explained,
)
from howcome.explainer.key_points.genres import is_example
from howcome.explainer.key_points.models import AuthoringModels, SpanReader
from howcome.explainer.key_points.prose import CODE, is_verb, masked, plain_sentences, stems
from howcome.explainer.key_points.references import points_back
from howcome.explainer.key_points.rivals import Rivals, Term
from howcome.explainer.key_points.rules import is_order
from howcome.explainer.key_points.terms import COMMON_ABOVE, DEFINING_PROBE, RARE_BELOW
from howcome.explainer.language.dictionary import frequency, is_plural, verb_forms
from howcome.explainer.language.words import any_of, word_class
from howcome.explainer.questions.writing.options import as_option, is_singled_out, wrong_options
from howcome.explainer.questions.writing.proposals import (
    GAP,
    Proposal,
    context_for,
    gap_prompt,
    say,
)
from howcome.explainer.questions.writing.standalone import is_clear, main_clause, stem_for, tidied
from howcome.explainer.topic import Fact

MIN_CLUES = 3  # words of a stem that carry meaning
MIN_CLUES_TO_TYPE = 4  # likewise, if the stem is no outright definition and has no options
MAX_CLUES_IN_PRAISE = 7  # up to which "an important part of ..." is all that a stem says
MIN_MEANING_WORDS = 4
MIN_READ_WORDS = 5  # of a meaning that the reader has found; fewer only name a kind
SURE_MEANING_ABOVE = 4  # the reader's log-odds

_CODE_NOUN = rf"(?i:{any_of('code_nouns')})"
_ALIAS = re.compile(r"^ \((?:or )?(`[^`]+`)[a-z ]*\)")
_IN_SERIES = re.compile(
    rf"\b(?:and|or|such as|including|of an?|{any_of('counts')}) {GAP}(?! \w)"
    rf"|\w, {GAP},(?: .*)? (?:and|or) "
)


class TermQuestions:
    """Writes on the terms of one topic."""

    def __init__(self, rivals: Rivals, models: AuthoringModels | None) -> None:
        self._rivals = rivals
        self._entail = models.entail if models else None
        self._reader = models.reader if models else None

    def on(self, term: Term, heading: str) -> Iterator[Proposal]:
        """Ask for a term by what its key point says of it, or else for what the term means.

        Where no wording explains the term, looser questions follow, for the models to judge.
        """
        if term.is_code:
            if proposal := self._on_command(term, heading):
                yield replace(proposal, kind="command")
            return
        mentions = [
            (_with_sequel(stem_for(term.fact, number, *found.span()), term, number), found)
            for number, found in _mentions(term.text, term.fact)
        ]
        for stem, found in mentions:
            if proposal := self._gap(stem, term, heading):
                yield replace(proposal, kind="term")
                return
            if proposal := _recall(term, found):
                yield replace(proposal, kind="meaning")
                break
        if self._reader and mentions:
            yield from self._by_read_meaning(term, self._reader)
            yield from self._loose_gap(mentions[0][0], term, heading)

    def _by_read_meaning(self, term: Term, reader: SpanReader) -> Iterator[Proposal]:
        """Ask for a term by the words that the reader takes for its meaning."""
        text = " ".join(plain_sentences(term.fact.text))
        [span] = reader.find_spans([(DEFINING_PROBE.format(term=term.text), text)])
        meaning = text[span.start : span.end]
        is_full = (
            len(meaning.split()) >= MIN_READ_WORDS and _clues(meaning, term.text) >= MIN_CLUES
        )
        is_whole = is_clear(meaning) and not (points_back(meaning) or _is_praise(meaning))
        is_attribute = text[: span.start].endswith((" has ", " have ")) or meaning[:1].isdigit()
        if span.margin < SURE_MEANING_ABOVE or is_attribute or not (is_full and is_whole):
            return
        opening = meaning.split()[0]
        if "VBZ" in verb_forms(opening) and not text[: span.start].endswith((" are ", " of ")):
            stem, prompt = f"{GAP} {meaning}", say("what_acts", predicate=meaning)
        else:
            stem, prompt = f"{GAP} is {meaning}", say("which_term", meaning=meaning)
        choice = self._choice(stem, term) or Proposal("", term.text, (), _other_names(term))
        yield replace(choice, prompt=prompt, kind="read meaning")

    def _loose_gap(self, stem: str, term: Term, heading: str) -> Iterator[Proposal]:
        """Leave a term out of a sentence that tells of it, but does not set out to explain it."""
        if _clues(stem, term.text) >= MIN_CLUES and not _is_praise(stem):
            prompt = gap_prompt(stem, context_for(stem, heading, term.text))
            typed = Proposal(prompt, term.text, also_right=_other_names(term))
            yield replace(self._choice(stem, term) or typed, kind="loose term")

    def _gap(self, stem: str, term: Term, heading: str) -> Proposal | None:
        """Only a stem that sets out to explain its term leaves one answer, or a true contrast."""
        clues = _clues(stem, term.text)
        if clues < MIN_CLUES or _is_praise(stem) or _IN_SERIES.search(stem):
            return None
        choice = self._choice(stem, term)
        if not _is_explained(stem, term.text):
            is_contrast = choice and _shares_noun(choice)
            is_contrast = is_contrast and _frame(stem, term.text) is not Frame.MENTIONED
            if is_contrast or (choice and _says_what_it_does(stem, term.text)):
                return choice
            return None
        if choice or not (_is_definition(stem, term.text) or clues >= MIN_CLUES_TO_TYPE):
            return choice
        context = context_for(stem, heading, term.text) if clues < MIN_CLUES_TO_TYPE else ""
        return Proposal(gap_prompt(stem, context), term.text, also_right=_other_names(term))

    def _choice(self, stem: str, term: Term) -> Proposal | None:
        answer = as_option(term)
        wrong = wrong_options(stem, answer, term, self._rivals.of(term), self._entail)
        if not wrong or is_singled_out(stem, answer, wrong):
            return None
        return Proposal(gap_prompt(_without_hint(stem, answer, *wrong)), answer, wrong)

    def _on_command(self, term: Term, heading: str) -> Proposal | None:
        for number, sentence in enumerate(plain_sentences(term.fact.text)):
            command = explained_command(sentence)
            if command is None or command.name != term.text:
                continue
            stem, answer = stem_for(term.fact, number, command.start, command.end), as_option(term)
            name = term.text.removesuffix("()")
            is_shown = any(name in code for code in CODE.findall(stem))
            is_called_code = re.search(rf"{_CODE_NOUN} {GAP}|{GAP}(?::| {_CODE_NOUN})", stem)
            is_plain_word = frequency(term.text) > COMMON_ABOVE and not is_called_code
            if len(stems(masked(stem))) < MIN_CLUES or is_shown or is_plain_word:
                return None
            # That hidden files go with `--hidden` is still worth knowing.
            is_guessable = stems(name) and stems(name) <= stems(stem)
            if is_guessable and (command.is_subject or not name.startswith("-")):
                return _what_it_does(stem, answer) if command.is_subject else None
            aliases = _ALIAS.findall(sentence[command.end :])
            forms = dict.fromkeys((sentence[command.start : command.end], f"`{name}`", *aliases))
            forms.pop(answer, None)
            prompt = gap_prompt(stem, context_for(stem, heading, answer))
            return self._choice(stem, term) or Proposal(prompt, answer, also_right=tuple(forms))
        return None


def _clues(stem: str, term: str) -> int:
    """Count the words that tell what fills a gap. A stem that gives its term away has none."""
    return 0 if stems(term) <= stems(stem) else len(_telling(stem))


def _telling(text: str) -> frozenset[str]:
    """The stems of a text, without names and without words that would suit any term."""
    without_names = re.sub(r"(?<=\w )[A-Z][a-z]+", "", text)
    return stems(without_names) - stems(" ".join(word_class("framing")))


def _is_praise(text: str) -> bool:
    """Whether it says little more than that something is important."""
    is_praised = not word_class("evaluative").isdisjoint(text.split())
    is_only_praised = re.search(
        rf"{GAP} (?:is|are) (?:\w+ ){{0,2}}(?:{any_of('evaluative')}) ", text
    )
    return bool(is_only_praised) or (is_praised and len(_telling(text)) <= MAX_CLUES_IN_PRAISE)


def _what_it_does(stem: str, code: str) -> Proposal | None:
    """Where a command's name would give the gap away, ask for what follows the gap."""
    predicate = re.sub(rf"^\W*(?:{_CODE_NOUN} )?", "", stem.partition(GAP)[2])
    verb = "".join(predicate.split()[:1])
    is_action = verb.isalpha() and is_verb(verb) and not re.match(r"\w+ed |\w+ not ", predicate)
    if points_back(predicate) or not is_action:
        return None
    return Proposal(say("what_does", code=code), predicate)


def _mentions(term: str, fact: Fact) -> Iterator[tuple[int, re.Match[str]]]:
    """The first in each sentence, with the sentence's number. Definitions come first."""
    pattern = re.compile(rf"(?<![\w.-]){re.escape(term)}(?![\w'\u2019-])", re.IGNORECASE)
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
    is_enough = _is_definition(stem, term.text) and _clues(stem, term.text) >= MIN_CLUES
    is_enough |= _frame(stem, term.text) in (Frame.SUBJECT, Frame.SETTING, Frame.GLOSSED)
    if is_enough or not (stem and goes_on and is_clear(sequel)):
        return stem
    return stem if stems(term.text) <= stems(sequel) else f"{stem}. {sequel.rstrip('.')}"


def _frame(stem: str, term: str) -> Frame:
    before, _, after = stem.partition(GAP)
    return frame_of(before, after, term)


def _is_explained(stem: str, term: str) -> bool:
    before, _, after = stem.partition(GAP)
    is_predicate = re.search(r"\b(?:is|are) an? $", before) and re.match(r" ?[:\u2014]", after)
    return is_explained(before, f"{after}.", term) and not is_predicate


def _says_what_it_does(stem: str, term: str) -> bool:
    """As in "Ribosomes assemble proteins": a rare word opens the stem, and a full verb follows."""
    opening = re.match(rf"(?:The )?{GAP} (?!(?:{any_of('auxiliaries')})\b)", stem)
    is_rare = any(frequency(word) < RARE_BELOW for word in term.split())
    return bool(opening) and is_rare and _frame(stem, term) is Frame.SUBJECT


def _shares_noun(choice: Proposal) -> bool:
    """Whether a wrong option shares its noun with the answer, as in "oral stage, anal stage"."""
    return any(option.split()[-1] == choice.answer.split()[-1] for option in choice.wrong)


def _is_definition(stem: str, term: str) -> bool:
    return _frame(stem, term) in (Frame.NAMED, Frame.DEFINED)


def _with_gap(mention: re.Match[str]) -> str:
    return tidied(mention.string[: mention.start()] + GAP + mention.string[mention.end() :])


def _meaning(mention: re.Match[str]) -> str:
    """The words of the sentence that define the term, if they stand apart."""
    stem = _with_gap(mention)
    if GAP not in stem or not _is_definition(stem, mention[0]):
        return ""
    before, _, after = stem.partition(GAP)
    return main_clause(defining_words(before, after, mention[0]))


def _recall(term: Term, mention: re.Match[str]) -> Proposal | None:
    meaning = _meaning(mention)
    if len(_telling(meaning) - stems(term.text)) < MIN_MEANING_WORDS or points_back(meaning):
        return None
    if _is_praise(meaning) or is_order(meaning) or not is_clear(meaning):
        return None
    if term.form == "adjective":
        return Proposal(say("what_means", term=term.text), meaning)
    article = re.search(r"\b(?:an?|the) $", mention.string[: mention.start()], re.IGNORECASE)
    if article and article[0].lower() == "the " and " " not in term.text:
        return None  # "the kitchen" is one thing among others, and no term
    name = (article[0].lower() if article else "") + term.text
    is_many = is_plural(term.text.partition(" of ")[0].split()[-1])
    return Proposal(say("what_are" if is_many else "what_is", term=name), meaning)


def _other_names(term: Term) -> tuple[str, ...]:
    """Its abbreviation, and the name that follows it after "or" or "also called"."""
    name = rf"(?i:{re.escape(term.text)})"
    pattern = rf"{name}(?: \(([A-Z]\w{{1,6}})\)|, (?:or|also called) ([\w-]+(?: [\w-]+)?),)"
    return tuple(dict.fromkeys(map("".join, re.findall(pattern, term.fact.text))))


def _without_hint(stem: str, *options: str) -> str:
    """An "an" before the gap would tell which options cannot fill it."""
    if len({option[0].lower() in "aeiou" for option in options}) == 1:
        return stem
    return re.sub(rf"\b([Aa])n? (?={GAP})", r"\1(n) ", stem)
