"""Turns an outline into a topic, and notes every problem on the way."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import networkx as nx

from howcome.explainer.authoring import arrangement, marking, roles
from howcome.explainer.authoring.complexity import estimate_complexity
from howcome.explainer.authoring.names import Names, plain
from howcome.explainer.authoring.outline import (
    CHOICES,
    MAX_CHARACTERS,
    Entry,
    Problems,
    UnreadableError,
    excerpt,
    folder_of,
    stem_of,
    title_from,
)
from howcome.explainer.authoring.pictures import picture_problem
from howcome.explainer.key_points.models import AuthoringModels
from howcome.explainer.key_points.rivals import Rivals, with_rivals
from howcome.explainer.language.grammar import fixed
from howcome.explainer.questions.writing.writer import closing_question, write_questions
from howcome.explainer.topic import (
    MAX_FACTS,
    Block,
    Comparison,
    Fact,
    Picture,
    Question,
    Role,
    Subject,
    Topic,
)

MAX_WRONG_OPTIONS = 9
LONG_FACT_WORDS = 90

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")


def assemble(
    outline: Entry, path: Path, findings: Problems, models: AuthoringModels | None = None
) -> Topic | None:
    """Build the topic of the file or folder at `path`. None if the findings hold an error.

    The outline is left with its texts tidied, its title filled in and its key points marked.
    """
    _tidy(outline, findings)
    outline.text = outline.text or title_from(path)
    _check_size(outline)
    if not findings.errors:
        marking.mark(outline, models)
    return _Assembly(outline, path, findings).topic(models)


def _check_size(outline: Entry) -> None:
    taught = sum(len(block.all("fact")) for block in outline.all("block"))
    if not taught:
        raise UnreadableError("there are no facts to teach")
    if taught + len(outline.all("background")) > MAX_FACTS:
        raise UnreadableError(f"there are more than {MAX_FACTS:,} facts, the limit")


def _tidy(entry: Entry, findings: Problems) -> None:
    """Make texts that look the same be the same, and keep control codes out of the chat."""
    text = _UNPRINTABLE.sub("", unicodedata.normalize("NFC", entry.text))
    if entry.key == "drawing":
        entry.text = text.strip("\n")
    else:
        entry.text = text.strip() if "\n" in text.strip() else " ".join(text.split())
    if len(text) > MAX_CHARACTERS:
        findings.error(entry.place, f"this is longer than {MAX_CHARACTERS:,} characters")
    if entry.text and (choices := CHOICES.get(entry.key)):
        choice = re.sub(r"\.0+$", "", plain(entry.text))  # a data frame exports 2 as 2.0
        if choice not in choices:
            message = f"{entry.key} must be one of {', '.join(choices)}, not {excerpt(text)}"
            findings.error(entry.place, message)
        entry.text = choices.get(choice, "")
    for child in entry.children:
        _tidy(child, findings)
    entry.children = [child for child in entry.children if child.text or child.children]


class _Assembly:
    def __init__(self, outline: Entry, path: Path, findings: Problems) -> None:
        self._outline = outline
        self._path = path
        self._folder = folder_of(path)
        self._findings = findings
        blocks = [block for block in outline.all("block") if block.all("fact")]
        untitled = fixed("introduction") if len(blocks) > 1 else outline.text
        self._blocks = [replace(block, text=block.text or untitled) for block in blocks]
        self._taught = [fact for block in self._blocks for fact in block.all("fact")]
        self._block_names = Names("block", self._blocks, findings)
        self._fact_names = Names("fact", self._taught + outline.all("background"), findings)

    def topic(self, models: AuthoringModels | None) -> Topic | None:
        outline = self._outline
        blocks = [self._block(entry) for entry in self._blocks]
        background = tuple(map(self._fact, outline.all("background")))
        taught = {fact.id: fact.requires for block in blocks for fact in block.facts}
        questions, exercises = self._questions(taught)
        self._check_order(self._block_names, {block.id: block.after for block in blocks})
        self._check_order(self._fact_names, taught)
        if self._findings.errors:
            return None
        if outline.value("order") != "free":
            blocks = arrangement.chained(blocks)
        blocks = roles.settled(blocks, self._unmarked(), questions)
        rivals = Rivals(blocks, models.embed if models else None)
        if outline.value("gap_questions") != "no":
            written = write_questions(blocks, questions + exercises, rivals, models)
            if not (questions or exercises):
                exercises = closing_question(blocks, written)
            questions += tuple(question for question in written if question not in exercises)
        if outline.value("gap_questions") != "no" or outline.value("key_points") == "marked":
            blocks = with_rivals(blocks, rivals)
        # A block that the author has given an id is meant as it stands.
        named = {entry.value("id") for entry in self._blocks}
        return Topic(
            id=stem_of(self._path),
            title=outline.text,
            blocks=arrangement.split(blocks, named, self._block_names.fresh),
            aliases=outline.texts("alias"),
            summary=outline.value("summary"),
            background=background,
            questions=questions,
            exercises=exercises,
            origin=bytes(self._path.resolve()).decode(errors="replace"),
        )

    def _unmarked(self) -> set[str]:
        """The ids of the facts that have no mark, where only the marked ones are key points."""
        return {
            self._fact_names.id_of[fact]
            for block in self._blocks
            if marking.mode_of(block, self._outline) == "marked"
            for fact in block.all("fact")
            if marking.is_key(fact) is None
        }

    def _block(self, entry: Entry) -> Block:
        facts = tuple(map(self._fact, entry.all("fact")))
        is_strict = (entry.value("order") or self._outline.value("order")) == "strict"
        return Block(
            id=self._block_names.id_of[entry],
            title=entry.text,
            facts=arrangement.as_steps(facts) if is_strict else facts,
            after=self._block_names.referred_to(entry, "after"),
            summary=entry.value("summary"),
            chapter=entry.value("chapter"),
        )

    def _fact(self, entry: Entry) -> Fact:
        name = self._fact_names.id_of[entry]
        if not entry.text:
            self._findings.error(entry.place, f"fact '{name}' has no text")
        if entry.place.line and len(entry.text.partition("\n")[0].split()) > LONG_FACT_WORDS:
            message = f"this fact has over {LONG_FACT_WORDS} words; it would teach better as two"
            self._findings.warn(entry.place, message)
        subject = entry.first("subject")
        pronoun = subject.value("pronoun") if subject else ""
        pictures = self._pictures(entry)
        role, supports = self._role(entry)
        return Fact(
            id=name,
            text=entry.text,
            complexity=int(entry.value("complexity") or estimate_complexity(entry.text)),
            subject=Subject(subject.text, pronoun) if subject and pronoun else None,
            essential=entry.value("essential") == "yes",
            requires=self._fact_names.referred_to(entry, "requires"),
            rewordings=entry.texts("rewording"),
            details=entry.texts("detail"),
            examples=entry.texts("example"),
            comparisons=tuple(map(self._comparison, entry.all("comparison"))),
            asked_as=entry.texts("asked_as"),
            misconceptions=entry.texts("misconception"),
            picture=next(iter(pictures), None),
            triple=tuple(entry.value("triple").split()),
            more_pictures=pictures[1:],
            source=entry.value("source"),
            role=role,
            supports=supports,
            scope=entry.value("scope"),
            terms=entry.texts("defines"),
            rivals=self._fact_names.referred_to(entry, "rival"),
        )

    def _role(self, entry: Entry) -> tuple[Role, str]:
        """Read the role that the labels give a fact, and the id of the fact that it supports."""
        for key, role in (("detail_of", Role.DETAIL), ("example_of", Role.EXAMPLE)):
            if supported := self._fact_names.referred_to(entry, key):
                return role, supported[0]
        if entry.value("key") == "no":
            return Role.BACKGROUND, ""
        return Role.KEY, ""

    def _comparison(self, entry: Entry) -> Comparison:
        """What is familiar may also stand before a colon: "chess: It is played in turns."."""
        familiar, _, text = entry.text.partition(": ")
        if entry.value("familiar"):
            familiar, text = entry.value("familiar"), entry.text
        if not text:
            message = "a comparison starts with what it compares to, as in 'chess: ...'"
            self._findings.error(entry.place, message)
        return Comparison(familiar, text)

    def _pictures(self, owner: Entry) -> tuple[Picture, ...]:
        folder, pictures = self._folder, []
        for entry in owner.all("picture"):
            if problem := picture_problem(entry.text, folder):
                self._findings.error(entry.place, problem)
            else:
                pictures.append(Picture((folder / entry.text).resolve(), entry.value("drawing")))
        return tuple(dict.fromkeys(pictures))

    def _questions(
        self, taught: Mapping[str, object]
    ) -> tuple[tuple[Question, ...], tuple[Question, ...]]:
        """The questions along the way, and the closing exercises."""
        checks = list(self._with_tested_facts("question"))
        exercises = sorted(self._with_tested_facts("exercise"), key=lambda entry: entry.place.line)
        names = Names("question", checks + exercises, self._findings)

        def built(entries: Sequence[Entry]) -> Iterator[Question]:
            for entry in entries:
                tested = self._fact_names.referred_to(entry, "tests")
                if not (entry.value("tests") and taught.keys() >= set(tested)):
                    self._findings.error(entry.place, "a question must test a fact in a block")
                yield self._question(entry, names.id_of[entry], next(iter(tested), ""))

        return tuple(built(checks)), tuple(built(exercises))

    def _with_tested_facts(self, key: str) -> Iterator[Entry]:
        """A question under a fact tests that one."""
        for fact in self._taught:
            for entry in fact.all(key):
                tested = Entry("tests", self._fact_names.id_of[fact], entry.place)
                yield replace(entry, children=[*entry.children, tested])
        yield from self._outline.all(key)

    def _question(self, entry: Entry, name: str, fact: str) -> Question:
        answer, wrong = entry.value("answer"), entry.texts("wrong")
        if not (entry.text and answer):
            lacking = "answer" if entry.text else "prompt"
            self._findings.error(entry.place, f"{excerpt(entry.text or name)} has no {lacking}")
        if answer.casefold() in map(str.casefold, wrong):
            self._findings.error(entry.place, f"{excerpt(answer)} is both right and wrong")
        if len(wrong) > MAX_WRONG_OPTIONS:
            message = f"a question may have {MAX_WRONG_OPTIONS} wrong options"
            self._findings.error(entry.place, message)
        for picture in entry.all("picture")[1:]:
            self._findings.warn(picture.place, "only the first picture of a question is shown")
        return Question(
            id=name,
            fact=fact,
            prompt=entry.text,
            answer=answer,
            also_right=entry.texts("also_right") + entry.texts("answer")[1:],
            also_wrong=entry.texts("also_wrong"),
            distractors=wrong,
            reason=entry.value("reason"),
            picture=next(iter(self._pictures(entry)), None),
        )

    def _check_order(self, names: Names, earlier: Mapping[str, tuple[str, ...]]) -> None:
        graph = nx.DiGraph((name, other) for name, others in earlier.items() for other in others)
        for name, other in graph.edges:
            if other not in earlier:
                message = f"'{name}' requires '{other}', which is in no block"
                self._findings.error(names.entry_of[name].place, message)
        for component in nx.strongly_connected_components(graph):
            members = sorted(component, key=lambda name: (names.entry_of[name].place.line, name))
            if len(members) > 1 or graph.has_edge(members[0], members[0]):
                entries = [names.entry_of[name] for name in members[:10]]
                circle = ", ".join(excerpt(entry.value("id") or entry.text) for entry in entries)
                message = f"a cycle of prerequisites: these wait in a circle: {circle}"
                self._findings.error(entries[0].place, message)
