"""Taking a why-question apart: what was wanted, what was seen, and when."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from howcome.rl_explain.model.board import Cell
from howcome.service.skills.why.reading.english import normalised
from howcome.service.skills.why.reading.matcher import find, is_a, joined, rewritten, take, without

LAST = -1  # Steps count back from here: -2 is the last but one.


@dataclass(frozen=True)
class Moment:
    """When or where, by a `step` from 1 or back from `LAST`, or else in words: "refuelling".

    `relation` is the word that leads it. Any but "after", "before" and "until" means "at".
    """

    relation: str = "at"
    step: int | None = None
    words: str = ""


@dataclass(frozen=True)
class WhyQuestion:
    """The parts of a question, each in the person's words.

    Attributes:
        wanted: What they expected; None if they speak only of what the agent did.
        seen: What it did and they did not expect.
        until: Up to when they expected it.
        soon: They ask for something "first" or "straight away".
    """

    wanted: str | None
    seen: str
    moments: tuple[Moment, ...]
    until: Moment | None
    soon: bool


def parse(sentence: str, is_aside: Callable[[str, str], bool] = lambda *_: False) -> WhyQuestion:
    """Take a normalised sentence apart. Only the person's reasons and asides are left out."""
    sentence = rewritten(f", {sentence} ,", "steps", "cells", "idioms")
    numbered, sentence = take("numbered_moment", sentence)
    moments = [Moment(found.text.split()[0], int(found.numbers[0])) for found in numbered]
    sentence = _without_asides(sentence, is_aside, has_step=bool(moments))
    soon = bool(find("soon", sentence))
    if find("preferring", sentence):
        sentence = sentence.replace(" over ", " rather than ")
    sentence = _without_reasons(_without_the_postponed(sentence) if soon else sentence)
    while found := find("relation", sentence):
        words, rest = _up_to("moment_end", found.after)
        if found.text == "from" and (goal := find("towards", words)):  # "from Elm to Oak"
            words, rest = goal.before, joined(goal.text, goal.after, rest)
        if words not in ("", "it"):
            moments.append(Moment(found.text, words=words))
        sentence = joined(found.before, rest)
    clauses = list(_clauses(rewritten(sentence, "denials").strip(" ,")))
    wanted = [words for words, is_wanted in clauses if is_wanted]
    seen = " , ".join(words for words, is_wanted in reversed(clauses) if not is_wanted)
    until = next((moment for moment in moments if moment.relation == "until"), None)
    when = tuple(moment for moment in moments if moment is not until)
    return WhyQuestion(" , ".join(wanted) if wanted else None, seen, when, until, soon)


def cell_in(phrase: str) -> Cell | None:
    """Return the row and column that a phrase names."""
    found = find("cell", phrase)
    return (int(found.numbers[0]), int(found.numbers[1])) if found else None


def lone_number(phrase: str) -> int | None:
    """Return the number that is all that a normalised phrase says: "3", "the 3rd 1"."""
    found = find("lone_number", phrase)
    return int(found.numbers[0]) if found and found.text == phrase else None


def asks_why(text: str) -> bool:
    """Tell whether a text has a word that asks for a reason."""
    return bool(find("why", normalised(text)))


def names_only_a_moment(text: str) -> bool:
    """Tell whether a text is like "and at step 5?" or "what about episode 3?"."""
    sentence = rewritten(normalised(text), "steps", "cells")
    rest = without(sentence, "episode", "numbered_moment", "cell", "count")
    return rest != sentence and not without(rest, "function").strip(" ,") and not asks_why(text)


def _up_to(kind: str, sentence: str) -> tuple[str, str]:
    """The words before a phrase of this kind, and the rest."""
    end = find(kind, sentence)
    return (end.before, joined(end.text, end.after)) if end else (sentence, "")


def _without_asides(sentence: str, is_aside: Callable[[str, str], bool], *, has_step: bool) -> str:
    """An aside is set off by commas. A word or two after the question still belong to it."""
    parts, kept = [part.strip() for part in sentence.split(",")], []
    asking = [part for part in parts if find("why", part)]
    asking = asking or [part for part in parts if find("belief", part)]
    for at, part in enumerate(parts):
        opening = part.partition(" ")[0]
        goes_on = find("adding", opening) or len(without(part, "particle").split()) < 2
        is_apart = asking and (at < parts.index(asking[0]) or not goes_on)
        is_needed = part in asking or (find("condition", opening) and not has_step)
        if is_needed or not (is_apart and is_aside(part, joined(*asking))):
            kept.append(part)
    return " ".join(" , ".join(kept).split())


def _without_the_postponed(sentence: str) -> str:
    """In "why not go north first and refuel later?", only what comes first is expected now."""
    first, _, rest = sentence.partition(" 1st and ")
    later = find("postponed", rest)
    return joined(first, "1st", later.after) if later else sentence


def _without_reasons(sentence: str) -> str:
    """ "North to save fuel" gives a reason, and "I expected it to save fuel" does not."""
    for found in (find("reason", sentence), find("purpose", sentence)):
        verb = found.before.rpartition(" ")[2] if found else ""
        is_governed = is_a("frame", verb) and not is_a("particle", verb)
        if found and not (found.text.startswith("to ") and is_governed):
            return _without_reasons(joined(found.before, _up_to("moment_end", found.after)[1]))
    return sentence


def _clauses(sentence: str) -> Iterator[tuple[str, bool]]:
    """Each clause without its denials, and whether it says what was wanted."""
    # "Up twice: why not?" and "instead of east, why not north?" put the cart first.
    if sentence.endswith(" why not"):
        sentence = joined("why not", sentence.removesuffix(" why not"))
    if (contrast := find("contrast", sentence)) and not contrast.before:
        unwanted, rest = _up_to("moment_end", contrast.after)
        sentence = joined(rest, contrast.text, unwanted)
    boundary, is_wanted = "", False
    while True:
        found = find("boundary", sentence)
        clause = found.before if found else sentence
        if find("contrast", boundary):
            is_wanted = not is_wanted
        else:
            is_wanted = _is_wanted(clause, is_asked=bool(find("why", boundary)))
        # "I don't see why it went east" denies the speaker's understanding, not an action.
        is_lead_in = not boundary and found and find("why", found.text)
        if not is_lead_in or without(clause, "frame") or find("particle", clause):
            yield without(clause, "negation"), is_wanted
        if not found:
            return
        boundary, sentence = found.text, found.after


def _is_wanted(clause: str, *, is_asked: bool) -> bool:
    """One asks after what did not happen, and believes in what one wanted. A denial turns each."""
    is_denied = len(take("negation", clause)[0]) % 2 == 1
    if is_asked or (is_denied and is_a("auxiliary", clause.partition(" ")[0])):
        return is_denied
    return is_denied != bool(find("belief", clause))
