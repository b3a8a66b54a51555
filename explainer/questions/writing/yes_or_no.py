"""Turns a rule into a question of yes or no, by putting its auxiliary verb first."""

import re
from collections.abc import Iterator

from howcome.explainer.key_points import rules
from howcome.explainer.key_points.prose import (
    is_nominal,
    masked,
    plain_sentences,
    stems,
    uncapitalised,
)
from howcome.explainer.key_points.references import points_back
from howcome.explainer.language.words import word_class
from howcome.explainer.questions.writing.proposals import Proposal, context_for, say
from howcome.explainer.questions.writing.standalone import (
    is_clear,
    main_clause,
    tidied,
)
from howcome.explainer.topic import Fact

MAX_WORDS = 34
MIN_CLUES = 2  # words of the predicate that carry meaning

_CONTRACTIONS = {
    r"\b([Cc]an)(?:not|['\u2019]t)\b": r"\1 not",
    r"\bwon['\u2019]t\b": "will not",
    r"n['\u2019]t\b": " not",
    r"['\u2019]re\b": " are",
    r"['\u2019]ll\b": " will",
}
_LEAD = r"(?P<lead>(?:If|When|While|Before|After|During|For|In|As|To|On|At) [^,]+, )?"
_STATEMENT = re.compile(
    rf"{_LEAD}(?P<subject>(?:[\w'\u2019-]+ ){{1,5}}?)"
    r"(?P<verb>can|may|must|should|will|is|are|does|do) "
    r"(?P<denial>not |never )?(?P<predicate>.+)"
)
_PROHIBITION = re.compile(rf"{_LEAD}(?i:please )?(?i:do not|never) (?P<predicate>.+)")
# With one of these, a plain yes or no would be only half of the truth.
_QUALIFIED = re.compile(
    r"\b(?:but|unless|except|only|although|though|however|not|no|nor|never|either|because|so"
    r"|just|should|must)\b|, and (?:it|you|we|they|the)\b|[;:\u2014]|n['\u2019]t\b|\bcannot\b"
)
_SPLICE = re.compile(r", (?:[\w-]+ ){1,4}(?:may|must|will|can|is|are) ")
_DETERMINERS = ("a", "an", "the", "all", "your", "our", "you", "every", "each", "any")


def yes_or_no_questions(fact: Fact, heading: str, sets_rules: bool) -> Iterator[Proposal]:
    """Ask whether each rule of a key point holds. A denied rule has the answer no.

    Unless the topic `sets_rules` for its reader, only a prohibition counts as a rule.
    """
    sentences = plain_sentences(fact.text)
    if listed := _on_listed_item(fact, heading):
        yield listed
    if fact.scope.endswith(":"):
        return
    for sentence in sentences:
        is_rule = rules.is_duty(sentence) or (sets_rules and rules.is_policy(sentence))
        has_exception = re.search(r"\((?:except|unless|but|not|if)\b", sentence)
        if not is_rule or has_exception or sentence.endswith(":"):
            continue
        text = tidied(sentence)
        if not re.search(r"\b(?:but|unless|except|although)\b", text):
            text = main_clause(text)
        for contraction, opened in _CONTRACTIONS.items():
            text = re.sub(contraction, opened, text)
        is_fit = len(text.split()) <= MAX_WORDS and is_clear(text) and not points_back(text)
        if is_fit and (inverted := _inverted(text[0].upper() + text[1:])):
            question, is_true = inverted
            if sets_rules or not is_true:
                yield _proposal(question, is_true, context_for(text, heading))


def is_yes(proposal: Proposal) -> bool:
    """Tell whether the answer to a proposal is yes."""
    return proposal.answer == say("answer_yes")


def _on_listed_item(fact: Fact, heading: str) -> Proposal | None:
    """An item under a lead-in or a heading such as "Not allowed"."""
    sentences = list(plain_sentences(fact.text))
    *above, title = heading.split(": ")
    lead_in = fact.scope or title
    if sentences[1:] and sentences[0].endswith(":"):
        lead_in = sentences.pop(0)
    verdict = rules.verdict_of(lead_in)
    item = tidied("".join(sentences[:1]))
    is_fit = len(stems(item)) >= MIN_CLUES and len(item.split()) <= MAX_WORDS and is_clear(item)
    if verdict is None or not is_fit or points_back(item) or _QUALIFIED.search(item):
        return None
    context = "".join(above[-1:]) if rules.verdict_of(title) is not None else title
    question = say("is_allowed", text=item)
    return _proposal(question, verdict, context_for(item, context))


def _inverted(text: str) -> tuple[str, bool] | None:
    found = _PROHIBITION.fullmatch(text) or _STATEMENT.fullmatch(text)
    if not found:
        return None
    parts = found.groupdict("")
    lead, predicate = parts["lead"][:1].lower() + parts["lead"][1:], parts["predicate"]
    if _QUALIFIED.search(masked(predicate)) or len(stems(predicate)) < MIN_CLUES:
        return None
    if re.match(r"(?:\w+ ){1,3}(?:it|them)\b", predicate) or _SPLICE.search(predicate):
        return None
    if "verb" not in parts:
        return lead + say("should_you", action=predicate), False
    subject, verb, is_denied = parts["subject"].split(), parts["verb"], bool(parts["denial"])
    if not all(word.lower() in _DETERMINERS or is_nominal(word) for word in subject):
        return None
    is_possibility = verb == "may" and re.match(r"be |have |need |want |\w+ in ", predicate)
    is_description = verb in ("is", "are", "will", "do", "does") and not rules.is_duty(text)
    is_capability = verb == "can" and not rules.provides(predicate)
    is_obvious = verb in ("should", "will") or is_capability  # nobody would guess no
    is_choice = " or " in predicate
    is_of_reader = subject[-1].lower() in word_class("addressees")
    if is_description and not is_of_reader:
        return None
    if is_possibility or (not is_denied and (is_description or is_choice or is_obvious)):
        return None
    if is_denied and verb == "must":
        verb = "may"
    name = uncapitalised(" ".join(subject))
    return f"{lead}{verb} {name} {predicate}", not is_denied


def _proposal(question: str, is_true: bool, context: str) -> Proposal:
    if context:
        prompt = say("yes_or_no_in_context", context=context, question=question)
    else:
        prompt = say("yes_or_no", question=question)
    answer = say("answer_yes" if is_true else "answer_no")
    return Proposal(prompt.replace("\u201d?", "\u201d"), answer)
