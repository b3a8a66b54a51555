"""Finds each word that a file shows in its outline, or under a rule, or else warns of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby

from howcome.explainer.authoring.outline import Entry, Place, Problems, excerpt
from howcome.explainer.authoring.passages import without_links
from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.coverage.phrases import (
    PHRASE_WORDS,
    Phrases,
    phrases_in,
    splits,
    words_of,
)

MARK_LETTERS = 2  # a loss of no more is the mark of a footnote or a list


@dataclass(frozen=True)
class Omission:
    """What one rule has left out: how many words, and its longest passage with its place."""

    rule: Rule
    words: int
    place: Place
    text: str


@dataclass(frozen=True)
class Coverage:
    """How many words a file shows, how many the topic keeps, and what became of the others.

    Words that are `lost` have a warning. The few in no count are marks of notes and lists.
    """

    shown: int
    kept: int
    lost: int
    omissions: tuple[Omission, ...]
    file: str = ""


def compare(ledger: Ledger, outline: Entry, findings: Problems) -> Coverage:
    """Account for the words that a file shows. Each run of passages with a loss gets a warning."""
    passages = [words_of(text) for _, text in ledger.shown]
    finder = _Finder(passages, ledger, outline)
    omissions: dict[Rule, Omission] = {}
    longest: dict[Rule, int] = defaultdict(int)
    losses: list[tuple[Place, str, int]] = []
    shown = kept = 0
    is_in_loss = False
    for (place, text), words in zip(ledger.shown, passages, strict=True):
        if not words:
            continue
        left_out, missing = finder.account(words)
        shown += len(words)
        kept += len(words) - len(missing) - sum(left_out.values())
        for rule, count in left_out.items():
            omission = omissions.get(rule) or Omission(rule, 0, place, "")
            if count > longest[rule]:
                longest[rule] = count
                omission = replace(omission, place=place, text=" ".join(text.split()))
            omissions[rule] = replace(omission, words=omission.words + count)
        is_loss = any(len(word) > MARK_LETTERS for word in missing) or len(missing) > PHRASE_WORDS
        is_loss |= len(missing) == len(words) and len("".join(words)) > 1
        if is_loss and is_in_loss and losses[-1][0].part == place.part:
            losses[-1] = (*losses[-1][:2], losses[-1][2] + len(missing))
        elif is_loss:
            is_most = 2 * len(missing) > len(words)
            quoted = (
                excerpt(text) if is_most else f"{excerpt(' '.join(missing))} in {excerpt(text)}"
            )
            losses.append((place, quoted, len(missing)))
        is_in_loss = is_loss
    for place, quoted, count in losses:
        size = f"{count:,} words are" if count > 1 else "a word is"
        findings.warn(place, f"{size} not in the topic: {quoted}")
    return Coverage(shown, kept, sum(loss[2] for loss in losses), tuple(omissions.values()))


class _Finder:
    def __init__(self, passages: list[list[str]], ledger: Ledger, outline: Entry) -> None:
        self._shown = Counter(chain.from_iterable(map(phrases_in, passages)))
        self._to_come = Counter(map(tuple, passages))
        self._kept = Phrases(_texts(outline))
        texts: dict[Rule, list[str]] = defaultdict(list)
        for rule, text in ledger.left_out:
            texts[rule].append(text)
        self._left_out = {rule: Phrases(texts[rule]) for rule in Rule if rule in texts}
        self._single_words = {
            word: rule
            for rule, phrases in reversed(self._left_out.items())
            if rule is not Rule.HEADINGS  # which are left out whole or not at all
            for text in phrases.short_texts
            for word in text
        }

    @cached_property
    def _used_up(self) -> set[int]:
        """The phrases that are shown more often than kept: a like sentence proves nothing."""
        accounts = [phrases.counts() for phrases in (self._kept, *self._left_out.values())]
        repeated = ((phrase, count) for phrase, count in self._shown.items() if count > 1)
        return {phrase for phrase, count in repeated if count > sum(it[phrase] for it in accounts)}

    def account(self, words: Sequence[str]) -> tuple[dict[Rule, int], list[str]]:
        """Count the words that each rule has left out, and list those that are missing."""
        if self._kept.has_all(words):
            return self._account_for_copy(words) if self._is_surplus(words) else ({}, [])
        found = self._kept.cover(words, but_for=self._used_up)
        rules: list[Rule | None] = [None] * len(words)
        for rule, phrases in self._left_out.items():
            for at, is_covered in enumerate(phrases.cover(words)):
                if is_covered and not (found[at] or rules[at]):
                    rules[at] = rule
        for at, word in enumerate(words):
            if not (found[at] or rules[at]):
                rules[at] = self._single_words.get(word)
        # Between two omissions may stand a whole text of the topic, such as an option.
        for _, group in groupby(range(len(words)), key=rules.__getitem__):
            run = list(group)
            if tuple(words[at] for at in run) in self._kept.short_texts:
                found[run[0] : run[-1] + 1] = [True] * len(run)
        # The words on either side of an omission have become neighbours.
        rest = [at for at, rule in enumerate(rules) if rule is None]
        closed_up = self._kept.cover([words[at] for at in rest], but_for=self._used_up)
        for at, is_covered in zip(rest, closed_up, strict=True):
            found[at] = found[at] or is_covered or self._kept.has_respelled(words, at)
        missing = []
        for is_found, group in groupby(rest, key=found.__getitem__):
            run = [] if is_found else list(group)
            is_passage = len(run) > PHRASE_WORDS or len(run) == len(words)
            # A few words between others that are accounted for may only have been moved.
            for at in run:
                if is_passage or not self._is_kept(words[at]):
                    rules[at] = None if is_passage else self._rule_near(words, at)
                    missing += [] if rules[at] else [words[at]]
        return Counter(filter(None, rules)), missing

    def _is_surplus(self, words: Sequence[str]) -> bool:
        """Tell whether other passages need all of the topic's copies of these words.

        Of passages that are the same, the last are taken for the ones that are missing.
        """
        if len(words) < PHRASE_WORDS:
            return False
        copies, kept = self._to_come[tuple(words)], self._kept.counts()
        self._to_come[tuple(words)] -= 1
        return all(self._shown[phrase] - kept[phrase] >= copies for phrase in phrases_in(words))

    def _account_for_copy(self, words: Sequence[str]) -> tuple[dict[Rule, int], list[str]]:
        for rule, phrases in self._left_out.items():
            if all(phrases.cover(words)):
                return {rule: len(words)}, []
        return {}, list(words)

    def _is_kept(self, word: str) -> bool:
        """A word may also have lost a part, as "5040" does when "50" is struck out."""
        known = self._kept.vocabulary
        return word in known or any(
            all(part in known or part in self._single_words for part in parts)
            for parts in splits(word)
        )

    def _rule_near(self, words: Sequence[str], at: int) -> Rule | None:
        for rule, phrases in self._left_out.items():
            if words[at] in phrases.vocabulary or phrases.has_respelled(words, at):
                return rule
        return None


def _texts(outline: Entry) -> Iterator[str]:
    """Yield the facts in their order, since a sentence may go on in the next, then all else."""
    tops = (child for child in outline.children if child.key != "block" or child.all("fact"))
    entries = [(entry, "") for entry in tops]  # each with the text of the fact that it is under
    for entry, fact in entries:  # which grows
        entries += (
            (child, entry.text if entry.key == "fact" else fact) for child in entry.children
        )
    own = (entry for entry, fact in entries if not _is_copied(entry, fact))
    texts = [entry.text for entry in sorted(own, key=lambda entry: entry.key != "fact")]
    yield from map(without_links, texts)
    yield from (text for text in texts if "](" in text)
    yield outline.text


def _is_copied(entry: Entry, fact: str) -> bool:
    """Tell whether an entry only says a part of its fact again, as a card's answer does."""
    return len(entry.text.split()) >= PHRASE_WORDS and entry.text in fact
