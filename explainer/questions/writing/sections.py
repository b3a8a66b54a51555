"""Free recall of a section whose key points allow no sharper question."""

import re

from howcome.explainer.key_points import rules
from howcome.explainer.key_points.genres import Part, part_of
from howcome.explainer.key_points.prose import plain_sentences, stems
from howcome.explainer.key_points.references import points_back
from howcome.explainer.language.words import word_class
from howcome.explainer.questions.writing.proposals import Proposal, say
from howcome.explainer.questions.writing.standalone import is_clear, tidied
from howcome.explainer.topic import Block, Fact

MAX_KEY_POINTS = 6  # of a section that one can recall in one go
MIN_NEWS = 4  # words of an answer that carry meaning, and are not in the heading
MAX_ANSWER_WORDS = 45


def section_question(block: Block) -> tuple[Fact, Proposal] | None:
    """Ask what a section says. Its best key point is the answer, and any other is right too."""
    title = re.sub(r"^[\d.:]+ ", "", block.title.rpartition(": ")[2]).rstrip(":.?")
    subject = stems(title) - stems(" ".join(word_class("plain_headings")))
    points = [fact for fact in block.facts if fact.key]
    is_named = any(word.isalpha() for word in subject) and part_of(block.title) is Part.BODY
    if not is_named or len(points) > MAX_KEY_POINTS:
        return None
    statements = {fact: text for fact in points if (text := _statement(fact, subject))}
    if not statements:
        return None
    best = max(statements, key=lambda fact: (fact.essential, len(subject & stems(fact.text))))
    if len(subject) == 1 and not subject <= stems(statements[best]):
        return None  # A title such as "Scope" does not say what to recall.
    others = tuple(text for fact, text in statements.items() if fact is not best)
    return best, Proposal(say("section", title=title), statements[best], also_right=others)


def _statement(fact: Fact, subject: frozenset[str]) -> str:
    """Give the first sentence of a fact, if it can be an answer by itself."""
    sentence = "".join(plain_sentences(fact.text)[:1])
    text = tidied(sentence)
    is_whole = sentence.endswith((".", "!", "`")) and not fact.scope and is_clear(text)
    if not (text and is_whole and rules.is_general(sentence)) or points_back(text):
        return ""
    is_fit = len(stems(text) - subject) >= MIN_NEWS and len(text.split()) <= MAX_ANSWER_WORDS
    return text[0].upper() + text[1:] if is_fit else ""
