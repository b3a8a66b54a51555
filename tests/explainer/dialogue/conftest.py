from dataclasses import replace

import pytest

from howcome.explainer import Explainer
from howcome.explainer.awaiting import AwaitsAnswer


@pytest.fixture(scope="session")
def finished(start, explainer):
    """The partner and the lesson of someone who kept up to the end."""
    chat = start(explainer).keep_up()
    return chat.partner, chat.lesson


@pytest.fixture
def asked(chat, finished):
    """A function that takes the lesson to its end, and opens the named question there."""

    def ask(name):
        chat.partner, chat.lesson = finished
        asked = {**chat.lesson.asked, f"ask-{name}": None}
        chat.lesson = replace(chat.lesson, awaiting=AwaitsAnswer(f"ask-{name}"), asked=asked)
        return chat

    return ask


@pytest.fixture
def reader(start, chapter):
    """Someone who has just begun a lesson on a document."""
    return start(Explainer(chapter))
