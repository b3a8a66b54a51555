"""Which facts a test or a summary is to be about."""

from dataclasses import dataclass

from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language.grammar import fixed
from howcome.explainer.language.words import is_same_word, keywords, words
from howcome.explainer.planning.destinations import is_numbered, object_words, part_named
from howcome.explainer.topic import Fact

CHAPTER_POINTS = 80  # up to so many key points, "the chapter" is the whole document

_SO_FAR = frozenset({"far", "covered", "learned", "learnt", "done", "that"})


@dataclass(frozen=True)
class Selection:
    title: str
    facts: list[Fact]


def selection(state: TurnState, text: str) -> Selection | None:
    """Find the part or the matter that a command names. None stands for the whole topic."""
    named = object_words(text)
    if _names_the_topic(state, text):
        return None
    if part := part_named(text, state.contents, state.here):
        return Selection(fixed("quoted", text=part.title), part.facts)
    if not named or is_numbered(text) or says_so_far(text):
        return None
    facts = [fact for fact in state.topic.key_points if set(named) <= set(keywords(fact.text))]
    return Selection(fixed("subject_named"), facts) if facts else None


def says_so_far(text: str) -> bool:
    """Tell whether a command is about what the lesson has covered."""
    return not _SO_FAR.isdisjoint(words(text))


def say_if_not_found(state: TurnState, text: str) -> None:
    """Own up that the whole topic stands in for a part that could not be found."""
    is_named = is_numbered(text) or (object_words(text) and not says_so_far(text))
    if is_named and not _names_the_topic(state, text):
        state.say(fixed("no_such_part_so_all", title=state.topic.title))


def _names_the_topic(state: TurnState, text: str) -> bool:
    topic, named, said = state.topic, object_words(text), words(text)
    if named:
        title = keywords(" ".join([topic.title, topic.id, *topic.aliases]))
        return all(any(is_same_word(word, other) for other in title) for word in named)
    is_one_chapter = len(topic.key_points) <= CHAPTER_POINTS or not any(
        block.chapter for block in topic.blocks
    )
    is_relative = not {"next", "previous", "last"}.isdisjoint(said)
    if is_numbered(text):
        return (
            not is_relative
            and part_named(text, state.contents, state.here) is None
            and (any(word.isdecimal() and word in words(topic.title) for word in said))
        )
    return "chapter" in said and is_one_chapter and not is_relative
