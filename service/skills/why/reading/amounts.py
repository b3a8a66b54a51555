"""The clause of a what-if, and the amount that it names."""

from math import copysign

from howcome.service.skills.why.reading.english import normalised
from howcome.service.skills.why.reading.matcher import (
    Found,
    find,
    is_a,
    rewritten,
    split,
    take,
    without,
)

_FACTORS = {"half": 0.5, "halved": 0.5, "double": 2, "doubled": 2, "tripled": 3, "triple": 3}
_SOMEWHAT = (1.15, 2)


def supposed(text: str) -> str:
    """Return what a what-if supposes, normalised."""
    sentence = normalised(text)
    opening = find("if", sentence)
    clause = split("consequence", opening.after)[0] if opening else sentence
    return rewritten(clause, "cells")


def is_a_figure(sentence: str) -> bool:
    """Tell whether a normalised sentence points at a number that was told: "and the 35%?"."""
    figure = find("the_figure", sentence)
    return bool(figure and figure.numbers != [1] and not find("if", sentence))  # not "that one"


def says_one(text: str) -> bool:
    """Tell whether a text has the pronoun of "which ones?", which is normalised as a number."""
    return not {"one", "ones"}.isdisjoint(word.strip(".,;:!?") for word in text.casefold().split())


def is_only_an_amount(text: str) -> bool:
    """Tell whether a text is like "and if it were 1%?", which leaves out what it is about."""
    clause = supposed(text)
    if says_one(text) or (find("the_figure", clause) and clause == normalised(text)):
        return False
    if (
        find("why", clause)
        or find("time_limit", clause)
        or find("numbered_moment", rewritten(clause, "steps"))
    ):
        return False
    taken, rest = take("amount", rewritten(clause, "amounts"))
    if taken and is_a("step", taken[0].before.rpartition(" ")[2]):  # "action 0" is a name.
        return False
    return len(taken) == 1 and not without(rest, "supposition", "more", "less")


def with_amount(earlier: str, text: str) -> str:
    """Put the amount of a text such as "and at 1%?" in place of an earlier clause's."""
    clause = rewritten(supposed(text), "amounts")
    is_value = any(map(_is_a_value, take("amount", clause)[0]))
    kinds = ("amount",) if is_value else ("amount", "more", "less")
    said = [found.text for kind in kinds for found in take(kind, clause)[0]]
    if find("share", earlier):  # After "5%", "and 50?" means 50%.
        said = [f"{word}%" if word.isdigit() else word for word in said]
    before, *after = split("amount", without(earlier, "more", "less", "nothing"))
    return " ".join([before, *said, *after])


def values_in(clause: str, real: float) -> list[float]:
    """List the values that a clause gives to a number that is really `real`."""
    clause = split("replaced_value", clause)[0]
    sign = -1 if find("less", clause) else 1 if find("more", clause) else 0
    values = []
    for amount in take("amount", clause)[0]:
        number = amount.numbers[0] if amount.numbers else _FACTORS[amount.text]
        if _is_a_value(amount):
            values.append(number)
        elif amount.text.endswith("%"):
            way = sign or bool(find("upward", clause)) - bool(find("downward", clause))
            is_difference = way and not amount.before.endswith(" to")
            values.append(real * (1 + way * number / 100 if is_difference else number / 100))
        elif amount.text.endswith("times") or not amount.numbers:
            values.append(real / number if sign < 0 and number > 1 else real * number)
        else:
            values.append(real + sign * copysign(number, real) if sign else number)
    if values or find("nothing", clause):
        return values or [0]
    return [real * factor**sign for factor in _SOMEWHAT] if sign else []


def _is_a_value(amount: Found) -> bool:
    """Whether it is the new number itself, as in "heavier, say 3". "3 heavier" and "by 3" add."""
    if not is_a("number", amount.text):
        return False
    is_by = any(not found.after for found in take("difference", amount.before)[0])
    rest = amount.after.partition(",")[0]
    is_compared = (find("more", rest) or find("less", rest)) and not find("adding", rest)
    return amount.before.endswith(" to") or not (is_by or is_compared)


def beside_the_amount(clause: str) -> list[str]:
    """List the words of a clause that must say what the amount belongs to."""
    clause = split("replaced_value", clause)[0]
    rest = without(clause, "amount", "nothing", "more", "less").split()
    return [word for word in rest if find("negation", word) or not find("supposition", word)]
