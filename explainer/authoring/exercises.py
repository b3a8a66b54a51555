"""A document's exercise as a question, with its solution or its right option as the answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from howcome.explainer.authoring.outline import Entry, Place
from howcome.explainer.authoring.passages import (
    Code,
    Passage,
    joined,
    marked,
    pictures_in,
    text_of,
    word_count,
)
from howcome.explainer.language.document_phrases import say
from howcome.explainer.language.sentences import sentences

TYPED_LINES = 3  # of code that a learner may be expected to type
MAX_OFFERED = 10  # options that a question may have
MAX_REASON_WORDS = 80

TRUE_OR_FALSE = re.compile(r"(?i)^\(?(true|t)( or |/)(false|f)\b|\b(true|t)( or |/)(false|f)\W*$")

_BLANK = re.compile("_{3,}")
_TRUTH = re.compile(r"(?i)(?:(true|t)|false|f)(?:[.:,;!]|$| [-\u2013\u2014(])\s*")
_BY_LETTERS = re.compile(r"(?i)(?:both |only )?([a-j](?:, [a-j])*),? and ([a-j])(?: only)?\.?")
_ALL_OTHERS = re.compile(r"(?i)(all|both)( of)?( the| these| them)?( above)?( are \w+)?\.?")


@dataclass(frozen=True)
class Exercise:
    """A task with what the document gives as its answer.

    Attributes:
        solution: The answer, or where `right` names options, why they are right.
        right: The places of the right ones among the `options`.
        is_boxed: It is set apart from the text together with its solution.
    """

    task: Sequence[Passage]
    solution: Sequence[Passage] = ()
    options: Sequence[str] = ()
    right: Sequence[int] = ()
    title: str = ""
    is_boxed: bool = False

    @property
    def is_solved(self) -> bool:
        """Whether the document gives its answer."""
        return bool(self.right or text_of(self.solution))

    @property
    def is_open(self) -> bool:
        """Whether it is answered in free words, and not by a choice or a word for a blank."""
        is_closed = self.options or truth_value(text_of(self.solution))
        return not (is_closed or _BLANK.search(text_of(self.task[:1])))


def question_of(exercise: Exercise) -> Entry:
    """Write the question for an exercise that has an answer."""
    task, solution = text_of(exercise.task), text_of(exercise.solution)
    label, _, rest = solution.partition(" ")
    if label.rstrip(":") in ("Solution", "Answer") and rest[:1].isupper():
        solution = rest
    pictures = list(pictures_in(exercise.task))[:1]
    question = Entry("question", task, Place(exercise.task[0].line), pictures)
    if exercise.right:
        _add_choice(question, exercise)
        _add_reason(question, solution)
    elif exercise.options:
        question.text = _with_options(task, exercise.options)
        question.add("answer", solution)
    elif truth := truth_value(solution):
        if not TRUE_OR_FALSE.search(task):
            question.text = say("true_or_false", statement=task)
        question.add("answer", truth)
        question.add("wrong", str(truth != "True"))
        _add_reason(question, _TRUTH.sub("", solution, count=1))
    else:
        question.add("answer", solution)
        for code in _short_code(exercise.solution):
            question.add("also_right", code)
    return question


def statement_of(exercise: Exercise) -> str:
    """Put a task and its right answer together, with no wrong option."""
    task = text_of(exercise.task)
    answers = _right_options(exercise) or [text_of(exercise.solution)]
    if truth_value(answers[0]) == "True" and not task.endswith("?"):
        return TRUE_OR_FALSE.sub("", task).strip(" :?)") or task
    fillings = answers[0].rstrip(".").split("; ")
    if len(answers) == 1 and len(_BLANK.findall(task)) == len(fillings) and "\n" not in answers[0]:
        return _BLANK.sub(lambda _: fillings.pop(0), task)
    if truth_value(answers[0]):
        task = question_of(exercise).text
    answer = "; ".join(answers)
    return (
        joined([task, answer])
        if "\n" in task + answer
        else say("solved", task=task, answer=answer)
    )


def truth_value(key: str) -> str:
    """Return "True" or "False" if a key says so, and else nothing."""
    found = _TRUTH.match(key)
    return str(bool(found[1])) if found else ""


def _add_choice(question: Entry, exercise: Exercise) -> None:
    """Offer the options. Where that cannot be done, list them and ask for their letters."""
    options = [_spelled_out(option, exercise.options) for option in exercise.options]
    are_distinct = len({" ".join(option.casefold().split()) for option in options}) == len(options)
    if len(exercise.right) == 1 and are_distinct and all(options) and len(options) <= MAX_OFFERED:
        question.add("answer", options.pop(exercise.right[0]))
        for option in options:
            question.add("wrong", option)
        return
    question.text = _with_options(question.text, exercise.options)
    if len(exercise.right) > 1:
        question.text = say("several_options", task=question.text)
    question.add("answer", ", ".join(ascii_lowercase[place] for place in exercise.right))
    question.add("also_right", ", ".join(exercise.options[place] for place in exercise.right))
    question.add("also_right", ", ".join(str(place + 1) for place in exercise.right))


def _with_options(task: str, options: Sequence[str]) -> str:
    lettered = zip(ascii_lowercase, options, strict=False)
    return joined([task, *(marked("-", f"{letter}) {option}") for letter, option in lettered)])


def _spelled_out(option: str, options: Sequence[str]) -> str:
    """Options are shown in another order, in which "both a and b" would name other ones."""
    found = _BY_LETTERS.fullmatch(option)
    letters = [*found[1].lower().split(", "), found[2].lower()] if found else []
    places = [ascii_lowercase.index(letter) for letter in letters]
    if not places or max(places) >= options.index(option):
        return option
    *first, last = (options[place].rstrip(".") for place in places)
    return say("both_options", first=", ".join(first), last=last)


def _right_options(exercise: Exercise) -> list[str]:
    right = [_spelled_out(exercise.options[place], exercise.options) for place in exercise.right]
    if len(right) == 1 and _ALL_OTHERS.fullmatch(right[0]):
        return list(exercise.options[: exercise.right[0]]) or right
    return right


def _add_reason(question: Entry, explanation: str) -> None:
    """Keep as much of an explanation's start as a reply to an answer has room for."""
    if word_count(explanation) > MAX_REASON_WORDS:
        explanation = " ".join(sentences(explanation.partition("\n")[0])[:2])
    if explanation:
        question.add("reason", explanation)


def _short_code(solution: Sequence[Passage]) -> Iterator[str]:
    """The first code of a solution is what a learner would type, less prompts and comments."""
    code = next((passage for passage in solution if isinstance(passage, Code)), None)
    if code and len(code.content.splitlines()) <= TYPED_LINES:
        yield " ".join(re.sub(r"(?m)^(\$|>>>) | +# .*", "", code.content).split())
