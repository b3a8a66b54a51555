"""Ids for what an author has not named, and finding what an author refers to."""

import hashlib
import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from howcome.explainer.authoring.outline import Entry, Problems, excerpt

WORDS_IN_ID = 5
WORDS_IN_REFERENCE = 6
MAX_SLUG = 60


def slug(text: str, words: int = 10) -> str:
    return "-".join(re.findall(r"[^\W_]+", text[: 4 * MAX_SLUG].casefold())[:words])[:MAX_SLUG]


def text_id(text: str) -> str:
    """Follows from the text alone, so progress stays with a fact that is moved about."""
    digest = hashlib.sha256(text.encode()).hexdigest()[:6]
    return f"{slug(text, WORDS_IN_ID)}-{digest}".lstrip("-")


class Names:
    """The ids of all entries of one kind."""

    def __init__(self, kind: str, entries: Sequence[Entry], findings: Problems) -> None:
        self._kind = kind
        self._findings = findings
        self.id_of: dict[Entry, str] = {}
        self.entry_of: dict[str, Entry] = {}
        self._uses: Counter[str] = Counter()
        for entry in entries:
            if given := entry.first("id"):
                self._claim(entry, given)
        for entry in entries:
            if entry not in self.id_of:
                self._invent(entry)

    def fresh(self, base: str) -> str:
        """An id that is not taken yet."""
        while True:
            self._uses[base] += 1
            name = base if self._uses[base] == 1 else f"{base}-{self._uses[base]}"
            if name not in self.entry_of:
                return name

    def referred_to(self, owner: Entry, key: str) -> tuple[str, ...]:
        """The ids meant under a key: each by its id, its text or the start of its text."""
        found: list[str] = []
        for reference in filter(lambda entry: entry.text, owner.all(key)):
            whole = self.find(reference.text)
            parts = [self.find(part.strip()) for part in re.split("[,;]", reference.text)]
            if whole or all(parts):
                found += [whole] if whole else filter(None, parts)
            else:
                message = f"{key} {excerpt(reference.text)}: there is no such {self._kind}"
                self._findings.error(reference.place, f"{message}, or more than one")
        return tuple(dict.fromkeys(found))

    def reference(self, entry: Entry) -> str:
        """Its first words, which survive most edits, or else its id."""
        start = " ".join(entry.text.split()[:WORDS_IN_REFERENCE])
        return start if self.find(start) == self.id_of[entry] else self.id_of[entry]

    def _claim(self, entry: Entry, given: Entry) -> None:
        first = self.entry_of.setdefault(given.text, entry)
        self.id_of[entry] = given.text
        if first is not entry:
            message = f"duplicate id: {self._kind} '{given.text}' appears more than once"
            self._findings.error(given.place, message)

    def _invent(self, entry: Entry) -> None:
        base = (slug(entry.text) if self._kind == "block" else "") or text_id(entry.text)
        name = self.fresh(base)
        first = self.entry_of.get(base, entry).place
        is_mendable = first.line and first.file == entry.place.file
        if name != base and self._kind != "question" and is_mendable:
            message = f"duplicate {self._kind}: {excerpt(entry.text)} is also at {first}"
            self._findings.warn(entry.place, message)
        self.id_of[entry] = name
        self.entry_of[name] = entry

    @cached_property
    def _by_text(self) -> list[tuple[str, str]]:
        return sorted((plain(entry.text), name) for entry, name in self.id_of.items())

    def find(self, reference: str) -> str | None:
        """None if it fits no entry, or several."""
        if reference in self.entry_of:
            return reference
        start = plain(reference)
        at = bisect_left(self._by_text, (start, ""))
        near = [
            (text, name) for text, name in self._by_text[at : at + 2] if text.startswith(start)
        ]
        is_clear = near and start and (len(near) == 1 or near[0][0] == start)
        return near[0][1] if is_clear else None


def plain(text: str) -> str:
    """The same for two spellings of a name that differ in case, spacing or a final stop."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".:")
