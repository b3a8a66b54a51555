"""Notes what the layout of a text says about its facts, for the choice of key points."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from howcome.explainer.authoring.cutting import SHORT_PARAGRAPH
from howcome.explainer.authoring.marking import TEACHING_LABELS
from howcome.explainer.authoring.outline import Entry
from howcome.explainer.authoring.passages import (
    Directive,
    Item,
    List,
    Paragraph,
    Passage,
    word_count,
)
from howcome.explainer.key_points.placed_fact import Typesetting
from howcome.explainer.language.sentences import sentences

PROSE_SHARE = 0.3  # of the words, above which a text is a document and no list of statements
LABELLED_SHARE = 0.1  # of the facts, above which an author has prepared them for teaching


def note_typesetting(
    outline: Entry, passages: Sequence[Passage], emphasised: Mapping[int, Sequence[str]]
) -> None:
    """Give each fact its typesetting, and have the key points chosen if the text is prose.

    `emphasised` has the phrases in bold or italics, by the line on which their paragraph starts.
    """
    paragraphs = list(_paragraphs(passages))
    item_at = {paragraph.line: item for paragraph, item in paragraphs if item}
    facts = [fact for block in outline.all("block") for fact in block.all("fact")]
    text_at = {paragraph.line: paragraph.text for paragraph, _ in paragraphs}
    previous_line = None
    for fact in facts:
        line = fact.place.line
        item = item_at.get(line)
        # A paragraph's first sentence may have joined the fact before.
        is_later = text_at.get(line, "").find(fact.text.partition("\n")[0]) > 0
        opens_paragraph = line != previous_line and not is_later
        fact.typesetting = Typesetting(
            opens_paragraph=opens_paragraph,
            is_item=item is not None and opens_paragraph,
            is_numbered=item is not None and opens_paragraph and item.marker != "-",
            emphasised=tuple(phrase for phrase in emphasised.get(line, ()) if phrase in fact.text),
        )
        previous_line = line
    if outline.first("key_points") or _is_labelled(facts) or not _is_prose(paragraphs):
        return
    for block in outline.all("block"):
        if not block.first("key_points"):
            block.add("key_points", "chosen")


def _paragraphs(
    passages: Iterable[Passage], item: Item | None = None
) -> Iterator[tuple[Paragraph, Item | None]]:
    """Each paragraph, with the item of a list that it stands in."""
    for passage in passages:
        match passage:
            case Paragraph():
                yield passage, item
            case List():
                for inner in passage.items:
                    yield from _paragraphs(inner.passages, inner)
            case Directive():
                yield from _paragraphs(passage.passages, item)


def _is_prose(paragraphs: Iterable[tuple[Paragraph, Item | None]]) -> bool:
    """A statement is one sentence, or a short bullet. Prose is all that runs on for longer."""
    total = running = 0
    for paragraph, item in paragraphs:
        size = word_count(paragraph.text)
        is_short_item = item is not None and size <= SHORT_PARAGRAPH
        total += size
        if not is_short_item and any(sentences(line)[1:] for line in paragraph.text.splitlines()):
            running += size
    return running > PROSE_SHARE * total


def _is_labelled(facts: Sequence[Entry]) -> bool:
    labelled = sum(any(map(fact.first, TEACHING_LABELS)) for fact in facts)
    return labelled > LABELLED_SHARE * len(facts)
