"""A question before it has an id, and the wordings that all kinds of question share."""

import re
from dataclasses import dataclass

from howcome.explainer.key_points.prose import stems
from howcome.explainer.language.grammar import fixed
from howcome.explainer.language.words import word_class
from howcome.phrases.phrasebook import Phrasebook

GAP = "____"

say = Phrasebook("explainer/questions/writing/phrases.yaml").say


@dataclass(frozen=True)
class Proposal:
    """A question that a key point allows. With `wrong` options it is multiple choice."""

    prompt: str
    answer: str
    wrong: tuple[str, ...] = ()
    also_right: tuple[str, ...] = ()


def gap_prompt(stem: str, context: str = "") -> str:
    """Word the question that asks to fill the gap in a stem."""
    text = re.sub(f"^{GAP}:", f"{GAP} \u2013", stem[0].upper() + stem[1:])
    if context:
        text = say("in_context", context=context, text=text)
    return fixed("gap", text=text)


def context_for(statement: str, heading: str, answer: str = "") -> str:
    """Give the heading without which a statement could be about something else, or nothing."""
    title = re.sub(r"^(?:[A-Z]\.)?[\d.]+ ", "", heading.rpartition(": ")[2]).rstrip(":.?")
    words = stems(title)
    words -= stems(" ".join(word_class("plain_headings")))
    gives_away = not words.isdisjoint(stems(answer)) or "`" in title
    return "" if gives_away or words <= stems(statement) else title
