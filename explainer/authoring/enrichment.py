"""Adds to an outline what a language model proposes and the source supports."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from howcome.explainer.authoring.additions import Additions, AdditionWriter, Excerpt, supported
from howcome.explainer.authoring.marking import is_key, mode_of
from howcome.explainer.authoring.names import Names
from howcome.explainer.authoring.outline import Entry, Problems
from howcome.explainer.language.sentences import is_finished, leans_back
from howcome.explainer.retrieval.models import CrossEncoders

MARK = "model-written"
KINDS = ("alone", "rewording", "example", "question", "misconception", "requires")
EARLIER_FACTS = 2
MIN_WORDS, MAX_WORDS = 4, 80  # the checks cannot read a longer fact whole


@dataclass
class Tally:
    """The additions of each kind."""

    proposed: Counter[str] = field(default_factory=Counter)
    kept: Counter[str] = field(default_factory=Counter)


def enrich(
    outline: Entry,
    writer: AdditionWriter,
    encoders: CrossEncoders,
    progress: Callable[[int, int], None],
) -> Tally:
    """Add to the key points in place. None gets an addition of a kind that it has already."""
    blocks = outline.all("block")
    facts = [fact for block in blocks for fact in block.all("fact")]
    taken = _Taken(outline, facts)
    wanted = [excerpt for block in blocks for excerpt in _excerpts(outline, block)]
    wanted = [task for task in wanted if {"rewording", "question"} - taken.kinds(task[0])]
    tally, required = Tally(), {}
    for done, (fact, earlier, excerpt) in enumerate(wanted):
        progress(done, len(wanted))
        proposed = replace(writer.write(excerpt), **dict.fromkeys(taken.kinds(fact), ""))  # type: ignore[arg-type]
        kept = supported(proposed, excerpt, encoders)
        tally.proposed.update(kind for kind in KINDS if getattr(proposed, kind))
        tally.kept.update(kind for kind in KINDS if getattr(kept, kind))
        _add(fact, kept)
        if kept.requires:
            required[fact] = earlier[excerpt.earlier.index(kept.requires)]
    names = Names("fact", facts + outline.all("background"), Problems())  # as they now read
    for fact, other in required.items():
        fact.add("requires", names.reference(other)).comment = MARK
    return tally


class _Taken:
    """What the author has settled, so that the model must leave it alone."""

    def __init__(self, outline: Entry, facts: list[Entry]) -> None:
        names = Names("fact", facts + outline.all("background"), Problems())
        checks = outline.all("question") + outline.all("exercise")
        self._ids = names.id_of
        self._tested = {name for check in checks for name in names.referred_to(check, "tests")}
        self._required = {
            name for entry in names.id_of for name in names.referred_to(entry, "requires")
        }

    def kinds(self, fact: Entry) -> set[str]:
        kinds = {child.key for child in fact.children}.intersection(KINDS)
        name = self._ids[fact]
        if name in self._tested:
            kinds.add("question")
        # A reference finds its fact by the text.
        if name in self._tested or name in self._required or not leans_back(fact.text):
            kinds.add("alone")
        if self._required:  # more prerequisites could close a cycle with the author's
            kinds.add("requires")
        return kinds


def _excerpts(outline: Entry, block: Entry) -> Iterator[tuple[Entry, list[Entry], Excerpt]]:
    heading = ": ".join(dict.fromkeys(filter(None, (outline.text, block.text))))
    facts = block.all("fact")
    for at, fact in enumerate(facts):
        is_marked = is_key(fact)
        is_key_point = is_marked or (is_marked is None and mode_of(block, outline) != "marked")
        if is_key_point and MIN_WORDS <= len(fact.text.split()) <= MAX_WORDS:
            before = facts[max(at - EARLIER_FACTS, 0) : at]
            earlier = [fact for fact in before if len(fact.text.split()) <= MAX_WORDS]
            yield fact, earlier, Excerpt(heading, tuple(fact.text for fact in earlier), fact.text)


def _is_antecedent(label: Entry) -> bool:
    """A fact that now stands alone no longer needs the sentence before, but keeps a lead-in."""
    return label.key == "scope" and is_finished(label.text)


def _add(fact: Entry, additions: Additions) -> None:
    if additions.alone:
        fact.text, fact.comment = additions.alone, f"{MARK}, from: {fact.text}"
        fact.children = [child for child in fact.children if not _is_antecedent(child)]
    for kind in ("rewording", "example", "misconception", "question"):
        if text := getattr(additions, kind):
            fact.add(kind, text).comment = MARK
    if additions.question:
        question = fact.children[-1]
        question.add("answer", additions.answer)
        for option in additions.wrong:
            question.add("wrong", option)
