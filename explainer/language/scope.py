"""Shows a fact away from its place, together with the text that it depends on."""

from howcome.explainer.language.grammar import bullets, paragraph, starts_with_block
from howcome.explainer.topic import Fact


def with_scope(fact: Fact, text: str | None = None) -> str:
    """Put the fact's scope before its text, or before `text`, which is a part of that."""
    text = fact.text if text is None else text
    # A list that was cut into several facts has its lead-in in each of them.
    lead_in = text.partition("\n")[0].rstrip(":")
    if not fact.scope or fact.scope in text or ("\n" in text and lead_in in fact.scope):
        return text
    if starts_with_block(text):
        return f"{fact.scope}\n{text}"
    if fact.scope.endswith(":"):
        return f"{fact.scope}\n{bullets([text])}"
    return paragraph([fact.scope, text])
