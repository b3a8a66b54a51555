"""A document's exercises: each is a question, with its solution as the answer."""

import re
from collections.abc import Iterator, Sequence

from howcome.explainer.authoring.outline import Entry, Place
from howcome.explainer.authoring.passages import Code, Passage, pictures_in, text_of
from howcome.explainer.language.words import keywords

NEARBY_FACTS = 30  # before an exercise, among which the one that it tests is sought
TYPED_LINES = 3  # of code that a learner may be expected to type


def exercise(task: Sequence[Passage], solution: Sequence[Passage]) -> Entry:
    entry = Entry("exercise", text_of(task), Place(task[0].line), list(pictures_in(task))[:1])
    entry.add("answer", text_of(solution))
    for code in _short_code(solution):
        entry.add("also_right", code)
    return entry


def tested_fact(question: Entry, earlier: Sequence[Entry]) -> Entry:
    """The fact that has most words in common with it, and of equals the latest."""
    asked = set(keywords(f"{question.text} {question.value('answer')}"))

    def overlap(fact: Entry) -> float:
        told = set(keywords(fact.text))
        return len(asked & told) / (len(asked | told) or 1)

    return max(reversed(earlier[-NEARBY_FACTS:]), key=overlap)


def _short_code(solution: Sequence[Passage]) -> Iterator[str]:
    """The first code of a solution is what a learner would type, less prompts and comments."""
    code = next((passage for passage in solution if isinstance(passage, Code)), None)
    if code and len(code.content.splitlines()) <= TYPED_LINES:
        yield " ".join(re.sub(r"(?m)^(\$|>>>) | +# .*", "", code.content).split())
