"""How easily a question is guessed, and clues that stop short of its answer."""

from howcome.explainer.language.grammar import fixed
from howcome.explainer.language.words import FUNCTION_WORDS, is_number, keywords, words
from howcome.explainer.questions.answers.numbers import Number, numbers_in
from howcome.explainer.questions.answers.sentences import is_sentence
from howcome.explainer.questions.grading import is_yes_or_no, options
from howcome.explainer.topic import Question

GUESS = 0.06  # of an answer that must be typed
CLUES_TO_A_SENTENCE = 4  # parts, of which the first two can be given
MISSED_AFTER_HINT = 0.6  # the share of those who would have missed it that still do


def choices(question: Question) -> int:
    """How many answers there are to choose from; 0 if it must be typed."""
    return 2 if is_yes_or_no(question) else len(options(question))


def has_second_try(question: Question) -> bool:
    """Tell whether a clue can help: not with two options, nor with a sentence to recall."""
    return choices(question) != 2 and not is_sentence(question)


def guess_rate(question: Question, hints: int = 0) -> float:
    """The chance of a right answer from someone who does not know the fact."""
    count = choices(question)
    return 1 - (1 - (1 / count if count else GUESS)) * MISSED_AFTER_HINT**hints


def gives_away(text: str, question: Question) -> bool:
    """Whether a text has a word of the answer. Words that the question has too matter least."""
    answer = set(keywords(question.answer))
    answer = answer.difference(keywords(question.prompt)) or answer
    return any(word.startswith(tuple(answer)) for word in keywords(text))


def clue(question: Question, given: int, tried: str = "") -> str:
    """A clue from the answer's form, after so many hints were `given`. Empty if none is left."""
    if count := choices(question):
        # With the option that was tried, at least two must be left.
        wrong = [
            option for option in question.distractors if option.casefold() != tried.casefold()
        ]
        spare = wrong[: max(count - 2 - bool(tried), 0)]
        return fixed("clue_option", option=spare[given]) if given < len(spare) else ""
    if is_sentence(question) and "`" not in question.answer:
        tokens = question.answer.split()
        opening = tokens[: (given + 1) * len(tokens) // CLUES_TO_A_SENTENCE + 1]
        is_left = given + 2 < CLUES_TO_A_SENTENCE
        return fixed("clue_opening", words=" ".join(opening)) if is_left else ""
    said = [word for word in words(question.answer) if word not in FUNCTION_WORDS]
    if not said:
        return ""
    if is_number(said[0]) and (number := next(numbers_in(question.answer), None)):
        return _about_number(number, tried)
    longest = max(said, key=len)
    start = longest[: min(1 + given, (len(longest) - 1) // 2)]
    if not start:
        return ""
    return fixed("clue_start" if len(said) == 1 else "clue_word", start=start)


def _about_number(key: Number, tried: str) -> str:
    """Numbers in different units are not compared."""
    answer, attempt = key.value, next(numbers_in(tried), None)
    is_alike = attempt and (not (attempt.unit and key.unit) or attempt.unit == key.unit)
    if attempt and is_alike and attempt.value != answer:
        return fixed("clue_higher" if answer > attempt.value else "clue_lower")
    width = max(10.0 ** (len(f"{abs(answer):.0f}") - 1), 5)
    low = answer // width * width
    return fixed("clue_range", low=f"{low:,.0f}", high=f"{low + width:,.0f}")
