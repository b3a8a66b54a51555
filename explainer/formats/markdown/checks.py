"""Gives each exercise and each term of a glossary to the fact that it tests."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from howcome.explainer.authoring.attachment import FactIndex
from howcome.explainer.authoring.cards import term_question, terms_in
from howcome.explainer.authoring.cutting import cut
from howcome.explainer.authoring.exercises import Exercise, question_of, statement_of
from howcome.explainer.authoring.outline import Entry, Place, excerpt
from howcome.explainer.authoring.passages import Paragraph, text_of
from howcome.explainer.formats.coverage.ledger import Rule
from howcome.explainer.formats.markdown.directives import kind_of_title
from howcome.explainer.formats.markdown.glossary import Definition
from howcome.explainer.formats.source import Source
from howcome.explainer.language.grammar import fixed

# What sets out an exercise and its key, as in "Option 3 is correct".
_LABEL_WORDS = (
    *("question", "option", "choice", "is correct", "show answer", "ans", "key", "solution"),
    *("yes", "true", "false", *"abcdefghij123456789"),
)


@dataclass(frozen=True)
class Setting:
    """Where an exercise or a term stands: its block, and the facts of its chapter."""

    block: Entry
    chapter: FactIndex


class Checks:
    """Gathers them while a document is read. `cite` gives the source for a title and a line."""

    def __init__(self, outline: Entry, cite: Callable[[str, int], str]) -> None:
        self._outline = outline
        self._cite = cite
        self._waiting: list[tuple[Exercise, Setting]] = []
        self._terms: list[tuple[Definition, Setting]] = []
        self._unsolved: list[Exercise] = []
        self._closing: list[Entry] = []
        self._has_exercises = False

    def add_exercise(self, exercise: Exercise, setting: Setting) -> None:
        """A task in a box rests on the text before it. Any other may test the whole chapter."""
        self._has_exercises = True
        if not exercise.is_solved:
            self._unsolved.append(exercise)
        elif exercise.is_open:
            self._add_open(exercise, setting)
        elif exercise.is_boxed and setting.chapter.facts:
            self._attach(question_of(exercise), exercise, setting)
        else:
            self._waiting.append((exercise, setting))

    def add_term(self, definition: Definition, setting: Setting) -> None:
        """Note an entry of a glossary."""
        self._terms.append((definition, setting))

    def text_goes_on(self) -> None:
        """An exercise is set where it stands, and only those at the end close the lesson."""
        for question in self._closing:
            question.key = "question"
        self._closing.clear()

    def finish(self, source: Source, *, is_authored: bool) -> None:
        """Attach what has waited for the rest of its chapter, and warn of what has no answer."""
        for definition, setting in self._terms:
            self._add_definition(definition, setting)
        text_size = sum(len(block.all("fact")) for block in self._outline.all("block"))
        is_mainly_quiz = len(self._waiting) > max(text_size, 1)
        for exercise, setting in self._waiting:
            question = question_of(exercise)
            tested = None if is_mainly_quiz else setting.chapter.tested_by(question)
            if tested and not setting.chapter.answers(tested, question):
                question.key = "exercise"  # it takes the whole chapter, and so closes the lesson
            tested = tested or self._add_fact(statement_of(exercise), question.place, setting)
            tested.children.append(question)
        for word in _LABEL_WORDS if self._has_exercises else ():
            source.ledger.leave_out(Rule.EXERCISE_LABELS, word)
        for exercise in self._unsolved:
            for text in (exercise.title, text_of(exercise.task), *exercise.options):
                source.ledger.leave_out(Rule.WARNED, text)
        if self._unsolved:
            task = self._unsolved[0].task
            problem = f"exercises with no answer are left out ({len(self._unsolved)})"
            line = task[0].line
            place = Place(line) if is_authored else Place(part=self._cite("", line))
            source.findings.warn(place, f"{problem}; the first is {excerpt(text_of(task))}")

    def _add_open(self, exercise: Exercise, setting: Setting) -> None:
        """A solution also answers questions, as background, but is not taught."""
        facts = [fact for fact in cut(exercise.solution) if fact.text]
        title = _exercise_title(exercise.title, setting.block.text)
        if not setting.chapter.facts and not exercise.is_boxed:
            self._waiting.append((exercise, setting))
            return
        for fact in facts:
            fact.add("source", self._cite(title, fact.place.line))
        if setting.chapter.facts:
            self._outline.children += (replace(fact, key="background") for fact in facts)
        else:  # there is nothing else to teach
            setting.block.children += facts
            setting.chapter.add(facts, "", is_recap=False)
        if exercise.task and facts:
            question = replace(question_of(exercise), key="exercise")
            self._attach(question, exercise, setting)
            self._closing.append(question)

    def _attach(self, question: Entry, exercise: Exercise, setting: Setting) -> None:
        tested = setting.chapter.tested_by(question, is_in_place=exercise.is_boxed)
        (tested or setting.chapter.facts[-1]).children.append(question)

    def _add_definition(self, definition: Definition, setting: Setting) -> None:
        """An entry answers questions, but is taught only if the body lacks the definition."""
        place, terms = Place(definition.line), terms_in(definition.term)
        text = fixed("term_defined", term=definition.term, definition=definition.meaning)
        found = (setting.chapter.defining(term, definition.meaning) for term in terms)
        tested = next(filter(None, found), None)
        entries = cut([Paragraph(definition.line, text), *definition.more])
        for entry in entries:
            entry.add("source", self._cite(setting.block.text, definition.line))
        for fact in filter(None, (entries[0], tested)):
            fact.children += (Entry("defines", term, place) for term in terms)
        if tested:
            self._outline.children += (replace(entry, key="background") for entry in entries)
        else:
            setting.block.children += entries
        question = term_question(definition.term, definition.meaning, place)
        (tested or entries[0]).children.append(question)

    def _add_fact(self, text: str, place: Place, setting: Setting) -> Entry:
        fact = setting.block.add("fact", text, place)
        fact.add("source", self._cite(setting.block.text, place.line))
        return fact


def _exercise_title(title: str, section: str) -> str:
    if kind_of_title(title):
        return title
    return f"Exercise: {title or section}".removesuffix(": ")
