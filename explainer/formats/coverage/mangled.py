"""Facts of a document that have lost a part, or what they belong to."""

import re
from collections import defaultdict

from howcome.explainer.authoring.outline import Entry, Place, Problems, excerpt
from howcome.explainer.formats.coverage.ledger import MANGLED

CONTEXT = 25  # characters before the mark, in a warning

_BARE_NUMBER = re.compile(r"[-+\u2212$€£]?[\d.,]+ ?%?")


def make_background(fact: Entry) -> None:
    """Keep a fact from being taught or tested."""
    fact.children = [it for it in fact.children if it.key not in ("question", "exercise", "key")]
    fact.add("key", "no")


def set_mangled_aside(outline: Entry, findings: Problems) -> None:
    """Warn of each such fact, and make it background, which is neither taught nor tested."""
    numbers: defaultdict[str, list[str]] = defaultdict(list)
    for fact in (fact for block in outline.all("block") for fact in block.all("fact")):
        if (at := fact.text.find(MANGLED)) >= 0:
            problem = "a formula, sign or field is missing, so this is no key point"
            quoted = excerpt(fact.text[max(0, at - CONTEXT) :])
            findings.warn(Place(part=fact.value("source")), f"{problem}: {quoted}")
        elif _BARE_NUMBER.fullmatch(fact.text) and fact.value("key") != "no":
            numbers[fact.value("source")].append(fact.text)
        else:
            continue
        make_background(fact)
    for source, texts in numbers.items():
        problem = "numbers stand apart from what they belong to, so they are no key points"
        findings.warn(Place(part=source), f"{problem}: {excerpt(' '.join(texts))}")
