"""Questions that are answered in one's own words: why, when, what happens if, and how."""

import re
from collections.abc import Iterator

from howcome.explainer.key_points.prose import masked, plain_sentences, stems, tag, uncapitalised
from howcome.explainer.key_points.references import points_back
from howcome.explainer.key_points.rules import is_general, is_order
from howcome.explainer.language.dictionary import verb_forms
from howcome.explainer.language.words import is_negated, word_class, words
from howcome.explainer.questions.writing.proposals import Proposal, context_for, say
from howcome.explainer.questions.writing.standalone import is_clear, main_clause, tidied
from howcome.explainer.topic import Fact

MIN_CLUES = 3  # words that carry meaning, in what is asked
MIN_NEWS = 2  # likewise in the answer, and not in the question
MAX_CRUX_WORDS = 3
MAX_PART_WORDS = 26  # of either

_VAGUE = stems("make sure ensure do get don")

_NUMBER_OR_CODE = re.compile(r"`[^`]+`|\b\d+$")
_BECAUSE = re.compile(
    r"(?P<asked>[^,;:]+?),? (?P<answer>(?:because (?!of )|so that |in order to "
    r"|(?<=, )(?:as|since) (?=it |they |this |that |the )|to (?:avoid|prevent|ensure|protect) ).+)"
)
_WHEN = re.compile(
    r"(?P<asked>[^,;:]+?)(?<! even)(?<! at)(?<! as)(?<! or)(?<! and),? "
    r"(?P<answer>(?:only )?(?:if|when|whenever|once|as soon as) "
    r"(?!\w+ing |possible|needed).+)"
)
_BY_MEANS = re.compile(r"(?P<asked>[^,;:]+?) (?P<answer>by (?:\w+ly )?\w+ing .+)")
_NO_CLAIM = re.compile(r"\b(?:whether|that|if|when)\b|\b(?:not|is|are|be|part|\w+ly|just)$")
_CONDITION = re.compile(
    r"(?P<asked>(?:If|When|Once|Before|After) (?!\w+ing |\w+ed )"
    r"(?:[^;:]+?(?=, (?:you|please) )|[^,;:]+)), (?:then )?"
    r"(?P<answer>(?!(?:and|or|but|such|like|which|for|as|in|if|say"
    r"|e\.g|this|that|\w+ing)\b).+)"
)
_PURPOSE = re.compile(r"(?:In order t|T)o (?P<asked>[a-z][^,;:]+), (?P<answer>.+)")
_USE = re.compile(
    r"(?P<subject>[^,;:]{3,50}?) (?P<verb>is|are) (?:\w+ly |often )?used "
    r"(?P<answer>(?:to(?! \w+ing\b)|for) .+)"
)
_MODAL = re.compile(
    r"(?P<subject>(?:\S+ ){1,3}?)"
    r"(?P<verb>should|must|needs? to|ha(?:ve|s) to|(?:can|may)(?! be )) "
)


def recall_questions(fact: Fact, heading: str) -> Iterator[Proposal]:
    """Ask for the part of a sentence that gives a reason, a consequence, a means or a use."""
    if fact.scope.endswith(":"):  # an item of a list holds only under its lead-in
        return
    for sentence in plain_sentences(fact.text):
        text = tidied(sentence)
        is_whole = not (sentence.endswith(":") or sentence[0].islower())
        if not (text and is_whole and is_general(sentence)) or points_back(text):
            continue
        for write in (_why, _what_if, _how, _what_for, _when, _by_what):
            question, answer = write(text[0].upper() + text[1:]) or ("", "")
            answer = main_clause(answer).partition("; for example")[0]
            if question and _is_fair(question, answer):
                if context := context_for(question, heading, answer):
                    question = say("in_context", context=context, text=question)
                crux, kind = _crux(question, answer), write.__name__.lstrip("_")
                yield Proposal(question, answer, also_right=crux, kind=kind)


def _crux(question: str, answer: str) -> tuple[str, ...]:
    """Of a short answer such as "send back a 301", the one number or code is enough."""
    found = [item for item in _NUMBER_OR_CODE.findall(answer) if item not in question]
    is_short = len(stems(answer)) <= MAX_CRUX_WORDS and not is_negated(words(answer))
    return tuple(found) if is_short and len(found) == 1 else ()


def _is_fair(question: str, answer: str) -> bool:
    is_short = max(len(question.split()), len(answer.split())) <= MAX_PART_WORDS
    has_news = len(stems(answer) - stems(question)) >= MIN_NEWS
    is_open_ended = re.search(
        r"\b(?:this|these|such|it|them|him|we)\b", masked(question.rpartition("“")[2])
    )
    is_open_ended = is_open_ended or re.search(r"\bthe same \w+$|\b(?:that|this) \w+$", answer)
    is_open_ended = is_open_ended or re.match(r"it(?: is|['\u2019]s) ", answer)
    is_whole = is_clear(question.rstrip("?")) and is_clear(answer.removeprefix("if "))
    return is_short and has_news and is_whole and not is_open_ended


def _why(text: str) -> tuple[str, str] | None:
    found = _BECAUSE.fullmatch(text)
    if not (found and _is_claim(found["asked"])):
        return None
    return say("why", text=found["asked"]), found["answer"]


def _when(text: str) -> tuple[str, str] | None:
    found = _WHEN.fullmatch(text)
    if not (found and _is_claim(found["asked"])):
        return None
    asked = found["asked"].removeprefix("Please ").removeprefix("You should ")
    if asked != found["asked"] or (is_order(asked) and not is_negated(words(asked))):
        return say("when_to", action=asked[0].lower() + asked[1:]), found["answer"]
    return None


def _by_what(text: str) -> tuple[str, str] | None:
    found = _BY_MEANS.fullmatch(text)
    if not (found and _is_claim(found["asked"])):
        return None
    if found["asked"].startswith("You can "):
        return say("how_to", purpose=found["asked"].removeprefix("You can ")), found["answer"]
    return None


def _is_claim(clause: str) -> bool:
    """Tell whether the start of a sentence says something by itself."""
    is_finished = not (_NO_CLAIM.search(clause.lower()) or tag(clause.split()[-1]) == "VERB")
    is_phrase = clause.split()[0].lower() in word_class("prepositions")
    return len(stems(clause)) >= MIN_CLUES and is_finished and not is_phrase


def _what_if(text: str) -> tuple[str, str] | None:
    found = _CONDITION.fullmatch(text)
    if not found or len(stems(found["asked"])) < MIN_CLUES:
        return None
    condition, answer = found["asked"][0].lower() + found["asked"][1:], found["answer"]
    if re.match(r"(?:\S+ ){0,3}\S+, ", answer):  # the comma may only have parted a series
        return None
    if re.search(r"(?:\bis|\bare|['\u2019]re) \w+ing\b", condition):
        return None  # a state that goes on has many consequences, and an event has few
    modal = _MODAL.match(answer)
    is_reader = modal is not None and modal["subject"] == "you "
    if modal and modal["verb"] in ("can", "may"):
        wording = "what_can_you_do" if is_reader else "what_happens"
    elif (
        is_reader
        or is_order(answer)
        or _tells_the_reader(condition, answer)
        or "responsib" in answer
    ):
        wording = "what_should_you_do"
    else:
        wording = "what_is_required" if modal else "what_happens"
    if wording == "what_happens" and re.search(
        r"\b(?:wish|want|need)\b|\w if ", f"{condition} {answer}"
    ):
        return None
    return say(wording, condition=condition), answer


def _tells_the_reader(condition: str, answer: str) -> bool:
    """After "if you ...", a clause that may open with a bare verb is an order."""
    return condition.split()[1] == "you" and "VB" in verb_forms(answer.split()[0])


def _how(text: str) -> tuple[str, str] | None:
    found = _PURPOSE.fullmatch(text)
    if not found or len(stems(found["asked"]) - _VAGUE) < MIN_CLUES - 1:
        return None
    is_instruction = is_order(found["answer"]) or found["answer"].startswith("you ")
    return (say("how_to", purpose=found["asked"]), found["answer"]) if is_instruction else None


def _what_for(text: str) -> tuple[str, str] | None:
    found = _USE.fullmatch(text)
    if not found or re.search(r"\b(?:that|which|if|when)\b", found["subject"], re.IGNORECASE):
        return None
    subject = uncapitalised(found["subject"])
    return say("what_for", verb=found["verb"], subject=subject), found["answer"]
