"""Questions on what a rule or an instruction names: an option, a code, an address or a team."""

import re
from collections.abc import Callable, Iterator

from howcome.explainer.key_points import rules
from howcome.explainer.key_points.commands import name_of
from howcome.explainer.key_points.prose import CODE, masked, plain_sentences, stems, tag
from howcome.explainer.language.words import any_of
from howcome.explainer.questions.writing.proposals import GAP, Proposal, context_for, gap_prompt
from howcome.explainer.questions.writing.standalone import main_clause, stem_for
from howcome.explainer.topic import Fact

MIN_CLUES = 4  # words of a stem that carry meaning
MAX_NAME_WORDS = 5

_WORD = r"[A-Z0-9][\w&+-]*(?:\.\w+)*"
_NAME = re.compile(
    rf"\b(?:{any_of('before_a_name')}) (?:(?:the|an?|our|your) )?(?:[a-z]+ )??"
    rf"(?P<name>[\w.-]+@[\w.-]+\w|#[a-z][\w-]+|\d{{3}}\b"
    rf"|(?=\d?[A-Z]){_WORD}(?: (?:of )?{_WORD})*)(?![\w'\u2019/-])"
)
_IN_SERIES = re.compile(
    rf"(?:\b(?:and|or|like|such as|e\.g\.)|[\w`],|/) ?(?:(?:the|an?|your) )?{GAP}"
    rf"|{GAP}(?: \w+)?(?:,? (?:and|or|etc)\b| ?[/>→]|\. [a-z]|, (?:\S+ )?(?:and|or)\b|, [A-Z`])"
)


def name_questions(
    fact: Fact, heading: str, is_pervasive: Callable[[str], bool]
) -> Iterator[Proposal]:
    """Ask for the one thing that a general sentence names. A document's own subject is no news."""
    for number, sentence in enumerate(plain_sentences(fact.text)):
        if not rules.is_general(sentence):
            continue
        for start, end in _spans(sentence):
            answer = sentence[start:end]
            stem = main_clause(stem_for(fact, number, start, end))
            clues = stems(masked(stem))
            is_given_away = stems(answer) <= stems(stem) or _IN_SERIES.search(stem)
            if len(clues) >= MIN_CLUES and not (is_given_away or is_pervasive(answer)):
                prompt = gap_prompt(stem, context_for(stem, heading, answer))
                yield Proposal(prompt, answer, also_right=_spellings(answer))


def _spans(sentence: str) -> Iterator[tuple[int, int]]:
    """Code comes first, and then the names from the last to the first."""
    codes = [code for code in CODE.finditer(sentence) if any(map(name_of, _spellings(code[0])))]
    if len(codes) == 1:
        yield codes[0].span()
    for found in reversed(list(_NAME.finditer(masked(sentence)))):
        following = re.match(r" ([a-z]+)", sentence[found.end() :])
        is_attribute = following and "NOUN" in tag(following[1]) and found["name"][0] not in "#"
        is_abbreviation = found["name"].isupper() and found["name"].isalpha()
        is_short = len(found["name"].split()) <= MAX_NAME_WORDS
        if is_short and not (is_attribute or is_abbreviation):
            yield found.span("name")


def _spellings(answer: str) -> tuple[str, ...]:
    """Part the short and the long form of an option, as in `-L, --location`."""
    if not answer.startswith("`"):
        return ()
    return tuple(f"`{form}`" for form in re.split(r"(?:,| /) (?=-)", answer.strip("`")))
