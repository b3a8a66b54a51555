"""Finding a topic by a loose name: its own, its title or an alias, or a part of one of them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from howcome.explainer import Topic
from howcome.explainer.language.words import (
    ABOUT_TALK,
    FUNCTION_WORDS,
    is_same_word,
    stem,
    word_class,
)
from howcome.service.catalogue.names import best_match, words

_OPENING = re.compile(r"^\W*(?:please )?(?:explain|teach me|teach|learn)\b(.+)", re.IGNORECASE)
_RETURNING = re.compile(r"\b(?:back to|return to|on with|continue|resume)\b(.+)", re.IGNORECASE)


def topic_mentioned(text: str, topics: Mapping[str, Topic]) -> str | None:
    return best_match(_unaccented(text), {key: _names(topic) for key, topic in topics.items()})


def topic_called(text: str, topics: Mapping[str, Topic]) -> str | None:
    said = _content(text)
    for key, topic in topics.items():
        for name in map(_content, _names(topic)):
            if said and len(said) == len(name) and all(map(is_same_word, said, name)):
                return key
    return None


def topic_requested(text: str, topics: Mapping[str, Topic]) -> str | None:
    """The topic whose name, or two words of it at least, is all that follows "explain"."""
    found = _OPENING.match(text)
    if found is None:
        return None
    said = _content(found[1])
    return topic_called(found[1], topics) or (_holding(said, topics) if said[1:] else None)


def topic_asked_for(text: str, topics: Mapping[str, Topic]) -> str | None:
    """So that "teach me drilling" finds "Borehole drilling methods"."""
    return _holding(subject_of(text), topics)


def subject_of(text: str) -> list[str]:
    """List the words of a request for a lesson that say what it should be on."""
    requesting = word_class("asking_for_a_lesson")
    return [it for it in _content(text) if it not in requesting and stem(it) not in ABOUT_TALK]


def topic_returned_to(text: str, begun: Mapping[str, Topic]) -> str | None:
    """Of the topics that someone has begun, one word is enough: "back to the tyre"."""
    found = _RETURNING.search(text)
    return topic_asked_for(found[1], begun) if found else None


def _names(topic: Topic) -> tuple[str, ...]:
    return tuple(map(_unaccented, (topic.id, topic.title, *topic.aliases)))


def _holding(said: Sequence[str], topics: Mapping[str, Topic]) -> str | None:
    """The topic with the shortest name that has all the words."""
    fitting = [
        (len(name), key)
        for key, topic in topics.items()
        for name in map(_content, _names(topic))
        if said and all(any(is_same_word(word, part) for part in name) for word in said)
    ]
    return min(fitting)[1] if fitting else None


def _content(text: str) -> list[str]:
    return [word for word in words(_unaccented(text)) if word not in FUNCTION_WORDS]


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
