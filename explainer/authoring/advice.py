"""What would most improve a topic's lesson."""

from collections.abc import Iterator

from howcome.explainer.authoring.outline import excerpt
from howcome.explainer.language.grammar import counted
from howcome.explainer.topic import Fact, Topic
from howcome.phrases.english import listed

NAMED = 3


def advice(topic: Topic) -> Iterator[str]:
    """Say what an author could do for the lesson, the most useful first."""
    if len(topic.key_points) < len(topic.facts):
        yield "Review the choice of key points: `howcome topic draft` marks them, for you to edit."
    supported = {fact.supports for fact in topic.facts}
    bare = [
        fact
        for fact in topic.key_points
        if not (fact.rewordings or fact.examples or fact.details or fact.id in supported)
    ]
    if bare:
        hardest = sorted(bare, key=_urgency)[:NAMED]
        points = counted("point", len(bare))
        yield (
            f"Add an example or a rewording: a lost learner can only hear {points} "
            f"repeated. Start with {listed([excerpt(fact.text) for fact in hardest])}."
        )
    questions = topic.question_by_id.values()
    tested = {topic.block_of[question.fact].id for question in questions}
    taught = [block for block in topic.blocks if any(fact.key for fact in block.facts)]
    if untested := [excerpt(block.title) for block in taught if block.id not in tested]:
        yield f"Write a question for a block that has none: {listed(untested[:NAMED])}."
    if questions and all(question.is_written for question in questions):
        yield "Write a question that applies a fact: the written ones test only recall."
    if len(topic.blocks) > 1 and not topic.summary:
        yield "Add a summary of the topic, for the lesson to end on."
    if len(topic.key_points) > 20 and not any(fact.essential for fact in topic.facts):
        yield "Mark the essential facts: a learner in a hurry now gets the first of each block."


def _urgency(fact: Fact) -> tuple[bool, int, int]:
    """Hard prose first; code and tables are examples of their own."""
    return "\n" in fact.text, -fact.complexity, -len(fact.text)
