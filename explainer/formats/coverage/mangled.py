"""Facts in which a converter has marked something that it could not read."""

from howcome.explainer.authoring.outline import Entry, Place, Problems, excerpt
from howcome.explainer.formats.coverage.ledger import MANGLED

CONTEXT = 25  # characters before the mark, in a warning


def set_mangled_aside(outline: Entry, findings: Problems) -> None:
    """Warn of each such fact, and make it background, which is neither taught nor tested."""
    for block in outline.all("block"):
        for fact in block.all("fact"):
            if (at := fact.text.find(MANGLED)) < 0:
                continue
            fact.children = [it for it in fact.children if it.key not in ("question", "exercise")]
            fact.add("key", "no")
            findings.warn(
                Place(part=fact.value("source")),
                f"a formula, sign or field is missing, so this is no key point: "
                f"{excerpt(fact.text[max(0, at - CONTEXT) :])}",
            )
