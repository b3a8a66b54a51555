"""The other answers that a key allows by its form, such as each half of "sofa/couch"."""

from dataclasses import replace

from howcome.explainer.language.dictionary import lemmas
from howcome.explainer.language.words import word_class, words
from howcome.explainer.topic import Question

MAX_WORDS = 3  # of one alternative
MIN_LETTERS = 3  # "km/h" is one thing

_PARTICLES = ("da", "de", "di", "du", "la", "le", "van", "von")
_SUBJECTS = ("they", "it", "we", "you", "he", "she")


def with_alternatives(question: Question) -> Question:
    """Add to `also_right` what the keys of a question without options allow."""
    if question.distractors:
        return question
    keys = (question.answer, *question.also_right)
    forms = (
        _either_side,
        _without_brackets,
        _surname,
        _without_subject,
        _code_alone,
        _calendar,
        _opening_name,
    )
    found = [other for key in keys for form in forms for other in form(key)]
    is_year = not {"year", "when"}.isdisjoint(words(question.prompt))
    found += [key[2:] for key in keys if is_year and len(key) == 4 and key.isdecimal()]
    found += [other for key in keys for other in _converted(key, question.prompt)]
    allowed = (other for other in found if other not in question.also_wrong)
    return replace(question, also_right=(*question.also_right, *allowed))


def _either_side(key: str) -> list[str]:
    parts = [part.strip() for part in key.replace(" or ", "/").split("/")]
    are_words = all(
        len(part) >= MIN_LETTERS and len(part.split()) <= MAX_WORDS and _is_words(part)
        for part in parts
    )
    if len(parts) == 1 or not are_words or key.isupper():
        return []
    *_, noun = last = parts[-1].split()  # "co-working/office space" is also "co-working space"
    return [*parts, *(f"{part} {noun}" for part in parts if " " not in part and len(last) > 1)]


def _without_brackets(key: str) -> list[str]:
    """As in "sleep apnea (SA)" and "(to) run". An abbreviation will also do alone."""
    before, _, rest = key.partition("(")
    inside, closed, after = rest.partition(")")
    outside = f"{before.strip()} {after.strip()}".strip()
    is_aside = closed and before[-1:] in ("", " ") and _is_words(outside)
    return [outside, *[inside] * inside.isupper()] if is_aside else []


def _surname(key: str) -> list[str]:
    """A name that starts with a common word, as "West Virginia" does, is no person's."""
    names = key.split()
    is_name = 1 < len(names) <= MAX_WORDS and all(it.istitle() or it in _PARTICLES for it in names)
    if not (is_name and _is_words(key)) or lemmas(names[0]):
        return []
    return [names[-1], *[" ".join(names[-2:])] * (names[-2] in _PARTICLES)]


def _without_subject(key: str) -> list[str]:
    subject, _, predicate = key.partition(" ")
    if key.startswith("to be "):
        return [key.removeprefix("to be ")]
    return [predicate] if subject.lower() in _SUBJECTS and " " in predicate else []


def _code_alone(key: str) -> list[str]:
    """The one piece of code in a few words, and the one long option of a command."""
    before, *spans = key.split("`")
    if len(spans) != 2 or len(f"{before} {spans[1]}".split()) > MAX_WORDS:
        return []
    _, *options = spans[0].split() or [""]
    is_option = len(options) == 1 and options[0].startswith("--")
    return [f"`{code}`" for code in (spans[0], *options[:is_option])]


def _opening_name(key: str) -> list[str]:
    """As in "The gallbladder. It lies under the liver.", where the rest only adds to it."""
    first, stop, _ = key.partition(". ")
    is_name = first.startswith("The ") and len(first.split()) <= MAX_WORDS
    return [first] if stop and is_name and _is_words(first) else []


def _converted(key: str, prompt: str) -> list[str]:
    """The side of "1 fathom = 6 feet" whose unit is asked for, with that unit and without."""
    first, *sides = key.rstrip(".").split(" = ")
    amounts = [side.partition(" ") for side in sides if first[:1].isdigit() and side[:1].isdigit()]
    asked = [it for it in amounts if it[2] and set(words(it[2])) <= set(words(prompt))]
    return ["".join(asked[0]), asked[0][0]] if len(asked) == 1 else []


def _calendar(key: str) -> list[str]:
    """The short name of a month or a day, and a time of day with a point."""
    if key in word_class("months") | word_class("weekdays"):
        return [key[:MIN_LETTERS]]
    hours, _, minutes = key.partition(":")
    is_time = hours.isdecimal() and len(minutes) == 2 and minutes.isdecimal()
    return [f"{hours}.{minutes}"] if is_time else []


def _is_words(text: str) -> bool:
    return text.translate(str.maketrans("", "", " -'.")).isalpha()
