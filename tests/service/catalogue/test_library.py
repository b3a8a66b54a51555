"""Which topic may take a name, and how its index is found again."""

import json
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from howcome.bot.runtime.servers import ProgressLog
from howcome.explainer import TopicError, load_topic
from howcome.service.catalogue.indexes import Indexes
from howcome.service.catalogue.library import Library
from howcome.service.setup.logs import PROGRESS

BEES = "# Bees\n- A hive holds one queen and many workers.\n- Honey is taken in late summer."


@pytest.fixture
def topic(tmp_path):
    def written(name, text):
        (tmp_path / name).write_text(text)
        return replace(load_topic(tmp_path / name), id="notes")

    return written


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("bees.md", "# Wasps\n- Wasps build with paper."),
        ("moved.md", BEES.replace("# Bees", "# Beekeeping") + "\n- Wax melts."),
        ("reworded.md", BEES.replace(".", ", as a rule.")),
    ],
)
def test_the_same_file_or_the_same_matter_is_a_new_edition(settings, topic, name, text):
    library = Library(settings.home)
    library.add(topic("bees.md", BEES), str)

    library.add(edition := topic(name, text), str)

    assert library.named("notes") == edition


def test_of_two_unrelated_topics_added_at_once_one_is_refused(settings, topic):
    topics = [topic(f"{name}.md", f"- {name} is a compiled language.") for name in ("C++", "C#")]
    both_prepared = threading.Barrier(2, timeout=60)
    with ThreadPoolExecutor(2) as threads:
        adds = [
            threads.submit(Library(settings.home).add, added, lambda _: both_prepared.wait())
            for added in topics
        ]

    (refusal,) = filter(None, (add.exception() for add in adds))
    assert isinstance(refusal, TopicError)
    assert "C++.md" in str(refusal)
    assert "C#.md" in str(refusal)
    assert Library(settings.home).named("notes") == topics[adds[0].exception() is not None]


def test_an_index_is_found_from_another_home_and_making_one_is_logged(
    settings, topic, tmp_path, caplog
):
    def index(home, indexed):
        moved = settings.model_copy(update={"home": tmp_path / home, "cache": tmp_path / "cache"})
        Indexes(moved, lambda texts: np.ones((len(texts), 2), np.float32)).tables(indexed)

    caplog.set_level(logging.INFO, PROGRESS)
    index("first", topic("bees.md", BEES))
    index("other", topic("wasps.md", "- Wasps build with paper."))
    assert [message[:20] for message in caplog.messages] == ["Indexing notes: 0 of"] * 2

    index("restored", topic("bees.md", BEES))
    assert len(caplog.messages) == 2


def test_progress_is_read_from_a_servers_log_once(tmp_path):
    def line(event, logger=PROGRESS):
        return json.dumps({"event": event, "logger": logger}) + "\n"

    log = tmp_path / "actions.log"
    log.write_text(line("of an earlier run"))
    progress = ProgressLog(log)
    with log.open("a") as file:
        file.write(line("1 of 2") + "a warning\n" + line("started", "sanic") + line("2 of 2")[:9])

    assert (progress.news(), progress.news()) == (["1 of 2"], [])
