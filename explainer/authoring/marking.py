"""Marks the key points in an outline, and the terms that its facts define."""

from collections.abc import Mapping, Sequence

from howcome.explainer.authoring.outline import Entry
from howcome.explainer.key_points.choice import choose, defined_terms
from howcome.explainer.key_points.models import AuthoringModels
from howcome.explainer.key_points.placed_fact import PlacedFact

# An author who has said one of these of a fact means it to be taught.
TEACHING_LABELS = ("rewording", "detail", "example", "comparison", "misconception", "essential")
_SETTLING = {"question", *TEACHING_LABELS}


def mark(outline: Entry, models: AuthoringModels | None) -> None:
    """Add the labels `key`, `essential`, `defines` and `scope` in place, as an author might have.

    Afterwards no block is left whose key points are still to be chosen.
    """
    if outline.value("gap_questions") != "no":
        entries, facts = placed_facts(outline, "all")
        _add_terms(entries, defined_terms(facts, models.reader if models else None))
    entries, facts = placed_facts(outline, "chosen")
    if not entries:
        return
    choice = choose(facts, models)
    _add_terms(entries, choice.terms)
    if len(choice.key) == sum(fact.is_key is not False for fact in facts):
        for block in _blocks(outline, "chosen"):
            _set_mode(block, "" if outline.value("key_points") in ("", "all") else "all")
        return
    has_essentials = any(entry.first("essential") for entry in entries)
    for index, entry in enumerate(entries):
        if index in choice.essential and not has_essentials:
            entry.children.insert(0, Entry("essential", "yes", entry.place))
        if index in choice.key:
            _mark(entry, "yes")
        elif index in choice.background:
            _mark(entry, "no")
        if index in choice.antecedents and not entry.first("scope"):
            entry.add("scope", choice.antecedents[index])
    _spell_out(outline)


def mode_of(block: Entry, outline: Entry) -> str:
    """Tell which facts of a block are key points: "all", the "chosen" or the "marked" ones."""
    if (block.value("order") or outline.value("order")) == "strict":
        return "all"
    return block.value("key_points") or outline.value("key_points") or "all"


def is_key(fact: Entry) -> bool | None:
    """Tell whether the labels of a fact make it a key point. None if they leave that open."""
    if fact.first("question"):
        return True
    if fact.first("detail_of") or fact.first("example_of") or fact.value("key") == "no":
        return False
    if fact.first("key") or any(child.key in _SETTLING for child in fact.children):
        return True
    return None


def placed_facts(outline: Entry, mode: str) -> tuple[list[Entry], list[PlacedFact]]:
    """List the facts of the blocks that have a mode, as entries and as the choice sees them."""
    entries, facts = [], []
    for section, block in enumerate(_blocks(outline, mode)):
        for entry in block.all("fact"):
            entries.append(entry)
            facts.append(
                PlacedFact(
                    text=entry.text,
                    section=section,
                    heading=block.text or outline.text,
                    scope=entry.value("scope"),
                    typesetting=entry.typesetting,
                    terms=entry.texts("defines"),
                    is_key=is_key(entry),
                )
            )
    return entries, facts


def _blocks(outline: Entry, mode: str) -> list[Entry]:
    return [block for block in outline.all("block") if mode_of(block, outline) == mode]


def _add_terms(entries: Sequence[Entry], terms: Mapping[int, Sequence[str]]) -> None:
    for index, found in terms.items():
        for term in found:
            entries[index].add("defines", term)


def _mark(fact: Entry, value: str) -> None:
    if not fact.first("key"):
        fact.children.insert(0, Entry("key", value, fact.place))


def _spell_out(outline: Entry) -> None:
    """Mark the facts of notes among the documents too, so that one label covers the topic."""
    for block in _blocks(outline, "all"):
        for fact in block.all("fact"):
            if is_key(fact) is not False:
                _mark(fact, "yes")
    for block in outline.all("block"):
        _set_mode(block, "")
    _set_mode(outline, "marked")


def _set_mode(owner: Entry, mode: str) -> None:
    owner.children = [child for child in owner.children if child.key != "key_points"]
    if mode:
        owner.add("key_points", mode)
