"""Turns a topic back into an outline, for the writers."""

from collections.abc import Iterable

from howcome.explainer.authoring.outline import Entry
from howcome.explainer.topic import Fact, Picture, Question, Role, Topic


def outline_of(topic: Topic) -> Entry:
    """All is spelled out and nothing left to be derived, so that it reads back the same."""
    outline = Entry("topic", topic.title)
    _add(outline, alias=topic.aliases, summary=[topic.summary])
    _add(outline, order=["free"], gap_questions=["no"])
    for block in topic.blocks:
        entry = outline.add("block", block.title)
        _add(entry, id=[block.id], chapter=[block.chapter])
        _add(entry, after=block.after, summary=[block.summary])
        entry.children += (_fact("fact", fact) for fact in block.facts)
    outline.children += (_fact("background", fact) for fact in topic.background)
    outline.children += (_question("question", question) for question in topic.questions)
    outline.children += (_question("exercise", question) for question in topic.exercises)
    return outline


def _fact(key: str, fact: Fact) -> Entry:
    entry = Entry(key, fact.text)
    _add(
        entry,
        id=[fact.id],
        complexity=[str(fact.complexity)],
        essential=["true"] if fact.essential else [],
        requires=fact.requires,
        rewording=fact.rewordings,
        detail=fact.details,
        example=fact.examples,
        asked_as=fact.asked_as,
        misconception=fact.misconceptions,
        triple=[" ".join(fact.triple)],
        source=[fact.source],
        scope=[fact.scope],
        defines=fact.terms,
        rival=fact.rivals,
    )
    if fact.role is Role.BACKGROUND:
        entry.add("key", "no")
    elif not fact.key:
        entry.add(f"{fact.role}_of", fact.supports)
    for comparison in fact.comparisons:
        entry.add("comparison", comparison.text).add("familiar", comparison.familiar)
    if fact.subject:
        entry.add("subject", fact.subject.name).add("pronoun", fact.subject.pronoun)
    for picture in fact.pictures:
        _add_picture(entry, picture)
    return entry


def _question(key: str, question: Question) -> Entry:
    entry = Entry(key, question.prompt)
    _add(
        entry,
        id=[question.id],
        tests=[question.fact],
        answer=[question.answer],
        wrong=question.distractors,
        also_right=question.also_right,
        also_wrong=question.also_wrong,
        reason=[question.reason],
    )
    _add_picture(entry, question.picture)
    return entry


def _add_picture(owner: Entry, picture: Picture | None) -> None:
    if picture:
        _add(owner.add("picture", picture.path.as_posix()), drawing=[picture.drawing])


def _add(owner: Entry, **texts_by_key: Iterable[str]) -> None:
    for key, texts in texts_by_key.items():
        owner.children += (Entry(key, text) for text in texts if text)
