"""What a new edition changes, and which of the owner's edits follow a reworded passage."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from rapidfuzz import fuzz, process

from howcome.explainer.authoring.edits import (
    Edits,
    PointEdit,
    QuestionEdit,
    passage_name,
    question_name,
)
from howcome.explainer.key_points.prose import plain_sentences
from howcome.explainer.language.words import is_number, keywords, words
from howcome.explainer.questions.writing.proposals import GAP, gap_prompt
from howcome.explainer.topic import Fact, Question, Topic

SAME_PASSAGE = 80  # percent of the letters of two passages, from which one is the other reworded

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)*|\w+")


@dataclass(frozen=True)
class Rewording:
    """A key point's text in the published edition, and in the new one."""

    before: str
    after: str


@dataclass(frozen=True)
class Changes:
    """How a new edition differs from the published one.

    Attributes:
        lost_edits: The owner's own points and questions that went with their passages.
    """

    lost_edits: tuple[str, ...] = ()
    changed_points: tuple[Rewording, ...] = ()
    new_points: tuple[str, ...] = ()
    removed_points: tuple[str, ...] = ()
    new_questions: tuple[str, ...] = ()


def changes_between(published: Topic, final: Topic, edits: Edits) -> Changes:
    """Compare the published topic with the one that is to follow it, both with edits made."""
    old = _only_in(published.key_points, final.key_points)
    new = _only_in(final.key_points, published.key_points)
    pairs = list(_reworded(old, new))
    paired = {fact.text for pair in pairs for fact in pair}
    prompts = {question.prompt for question in published.question_by_id.values()}
    asked = [question.prompt for question in final.question_by_id.values()]
    return Changes(
        tuple(_lost_edits(published, final, edits)),
        tuple(Rewording(before.text, after.text) for before, after in pairs),
        tuple(fact.text for fact in new if fact.text not in paired),
        tuple(fact.text for fact in old if fact.text not in paired),
        tuple(prompt for prompt in asked if prompt not in prompts),
    )


def carried_over(edits: Edits, previous: Topic, topic: Topic) -> Edits:
    """Copy to each reworded passage the edits that its new words cannot have made false.

    A figure that has changed also gets a question, so that a test on the changes asks for it.
    """
    points, questions = dict(edits.points), dict(edits.questions)
    old, new = _only_in(previous.facts, topic.facts), _only_in(topic.facts, previous.facts)
    for before, after in _reworded(old, new):
        edit = edits.points.get(passage_name(before))
        if edit and (edit.dropped or edit.text == before.text):
            points.setdefault(passage_name(after), PointEdit(after.text, edit.key, edit.dropped))
        kept = dict(_kept_questions(edits, before, after, previous, topic))
        if points.get(passage_name(after), after).key:
            kept = dict(_on_new_figures(before, after, topic, kept)) | kept
        questions = kept | questions
    return Edits(points, questions)


def _only_in(facts: Sequence[Fact], others: Sequence[Fact]) -> list[Fact]:
    names = set(map(passage_name, others))
    return [fact for fact in facts if passage_name(fact) not in names]


def _reworded(old: Sequence[Fact], new: Sequence[Fact]) -> Iterator[tuple[Fact, Fact]]:
    """Pair the passages that are much alike, and each the nearest to the other."""
    old_texts, new_texts = [fact.text for fact in old], [fact.text for fact in new]
    for place, fact in enumerate(new):
        found = _nearest(fact.text, old_texts)
        if found is not None and _nearest(old_texts[found], new_texts) == place:
            yield old[found], fact


def _nearest(text: str, others: Sequence[str]) -> int | None:
    found = process.extractOne(text, others, scorer=fuzz.ratio, score_cutoff=SAME_PASSAGE)
    return found[2] if found else None


def _kept_questions(
    edits: Edits, before: Fact, after: Fact, previous: Topic, topic: Topic
) -> Iterator[tuple[str, QuestionEdit]]:
    """A dropped question stays dropped, and one of the owner's stays if its sentences do."""
    old_name, new_name = passage_name(before), passage_name(after)
    own = {name: edit for name, edit in edits.questions.items() if edit.passage == old_name}
    now_read = {question.answer: question.prompt for question in _questions_on(after, topic)}
    for question in _questions_on(before, previous):
        name = question_name(old_name, question.prompt)
        if name in own and (prompt := now_read.get(question.answer)):
            # The owner has dropped or replaced it, so it must not come back.
            edit = own[name]
            if edit.dropped or not _still_holds(edit, before, after):
                edit = QuestionEdit(new_name, prompt, question.answer, dropped=True)
            yield question_name(new_name, prompt), replace(edit, passage=new_name)
            del own[name]
    for name, edit in own.items():
        if not edit.dropped and _still_holds(edit, before, after):
            yield question_name(new_name, name), replace(edit, passage=new_name)


def _still_holds(edit: QuestionEdit, before: Fact, after: Fact) -> bool:
    """Tell whether the sentences with the answer are as they were, and none has been added."""
    old, new = plain_sentences(before.text), plain_sentences(after.text)
    answer, question = set(words(edit.answer)), set(keywords(edit.prompt))
    sources = [sentence for sentence in old if answer <= set(words(sentence))]
    # The sentence that is nearest to the question must be among them, or "2" may be another 2.
    nearest = max(old, key=lambda sentence: len(question & set(keywords(sentence))), default="")
    return nearest in sources and set(sources) <= set(new) and len(new) <= len(old)


def _on_new_figures(
    before: Fact, after: Fact, topic: Topic, kept: Mapping[str, QuestionEdit]
) -> Iterator[tuple[str, QuestionEdit]]:
    """Make a gap of each figure that stands in the place of another, unless one is asked for."""
    passage, old = passage_name(after), plain_sentences(before.text)
    answers = [question.answer for question in _questions_on(after, topic)]
    answers += [edit.answer for edit in kept.values() if not edit.dropped]
    asked = set(words(" ".join(answers)))
    for sentence in plain_sentences(after.text):
        if (place := _nearest(sentence, old)) is None:
            continue
        for figure in _new_figures(old[place], sentence):
            if asked.isdisjoint(words(figure[0])):
                stem = sentence[: figure.start()] + GAP + sentence[figure.end() :]
                prompt = gap_prompt(stem, after.scope)
                yield question_name(passage, prompt), QuestionEdit(passage, prompt, figure[0])


def _new_figures(before: str, after: str) -> Iterator[re.Match[str]]:
    old, new = _TOKEN.findall(before), list(_TOKEN.finditer(after))
    matcher = SequenceMatcher(None, old, [token[0] for token in new], autojunk=False)
    for kind, old_start, old_end, start, end in matcher.get_opcodes():
        if kind == "replace":
            was = words(" ".join(old[old_start:old_end]))
            figures = [token for token in new[start:end] if _is_figure(token[0])]
            if len(figures) == 1 and set(was).isdisjoint(words(figures[0][0])):
                yield figures[0]


def _is_figure(token: str) -> bool:
    return any(map(is_number, words(token)))


def _questions_on(fact: Fact, topic: Topic) -> list[Question]:
    return [question for question in topic.question_by_id.values() if question.fact == fact.id]


def _lost_edits(published: Topic, final: Topic, edits: Edits) -> Iterator[str]:
    """List the owner's words that learners have now, and would lose with a passage."""
    dropped = {edit.text for edit in edits.points.values() if edit.dropped}
    gone = {fact.text for fact in _only_in(published.facts, final.facts)} - dropped
    as_read = {passage_name(fact): fact.text for fact in published.facts}
    for name, point in edits.points.items():
        is_own = as_read.get(name) != point.text  # unlike a mere mark
        if point.text in gone and is_own:
            yield point.text
    asked = {(it.prompt, it.answer) for it in published.question_by_id.values()}
    asked -= {(it.prompt, it.answer) for it in final.question_by_id.values()}
    asked -= {(it.prompt, it.answer) for it in edits.questions.values() if it.dropped}
    own = (edit for edit in edits.questions.values() if (edit.prompt, edit.answer) in asked)
    yield from dict.fromkeys(edit.prompt for edit in own)
