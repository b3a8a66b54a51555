"""A question before it has an id, and the wordings that all kinds of question share."""

import re
from dataclasses import dataclass

from howcome.explainer.key_points.prose import stems
from howcome.explainer.language.grammar import fixed
from howcome.explainer.language.words import word_class
from howcome.phrases.phrasebook import Phrasebook

GAP = "____"
SHORT_STATEMENT = 5  # words that carry meaning

say = Phrasebook("explainer/questions/writing/phrases.yaml").say


@dataclass(frozen=True)
class Proposal:
    """A question that a key point allows. With `wrong` options it is multiple choice.

    `kind` names the rule that wrote it.
    """

    prompt: str
    answer: str
    wrong: tuple[str, ...] = ()
    also_right: tuple[str, ...] = ()
    kind: str = ""


def gap_prompt(stem: str, context: str = "") -> str:
    """Word the question that asks to fill the gap in a stem."""
    text = re.sub(f"^{GAP}:", f"{GAP} \u2013", stem[0].upper() + stem[1:])
    if context:
        text = say("in_context", context=context, text=text)
    return fixed("gap", text=text)


def context_for(statement: str, heading: str, answer: str = "") -> str:
    """Give the heading without which a statement could be about something else, or nothing.

    If the section's own title is of no help to a short statement, the one above it is tried.
    """
    titles = heading.split(": ")[::-1]
    for title in titles[: 2 if len(stems(statement)) <= SHORT_STATEMENT else 1]:
        name = re.sub(r"^(?:[A-Z]\.)?[\d.]+ ", "", title).rstrip(":.?")
        words = stems(name) - stems(" ".join(word_class("plain_headings")))
        gives_away = not words.isdisjoint(stems(answer)) or "`" in name
        is_news = 2 * len(words - stems(statement)) >= max(len(words), 1)
        if is_news and not gives_away:
            return name
    return ""
