"""Times the results of a topic that 1,000 people have each been tested on twice."""

import json
import tempfile
import time
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import insert

from howcome.explainer import Block, Fact, Question, Topic
from howcome.service.reports.results import results_of
from howcome.service.setup.settings import Settings
from howcome.service.state.assignments import TAKEN_TEST, GradedAnswer, TakenTest, assign
from howcome.service.state.turn_store import TurnStore
from howcome.store import tables
from howcome.store.assignments import GRADED_TEST

PEOPLE, QUESTIONS, RUNS = 1000, 200, 5


def fill(store: TurnStore, topic: Topic) -> None:
    names = [f"learner {number}" for number in range(PEOPLE)]
    assign(store, topic, names, 80, None)
    covers = " ".join(question.version for question in topic.questions)
    with store.engine.begin() as connection:
        for number, name in enumerate(names):
            state = {"revision": 1, "partner": "{}", "focus": "{}", "waiting": False}
            connection.execute(insert(tables.people).values(person=name, **state))
            member = {"person": name, "name": name, "joined_at": 0, "is_let_in": True}
            connection.execute(insert(tables.members).values(member))
            asked = topic.questions[number % 20 :: 20]
            for right in (5, 9):
                answers = tuple(
                    GradedAnswer(it.version, it.prompt, it.answer, place < right)
                    for place, it in enumerate(asked)
                )
                test = TAKEN_TEST.dump_json(TakenTest(datetime.now(UTC), "1", answers, covers))
                row = {"person": name, "topic": topic.id, "kind": GRADED_TEST}
                connection.execute(
                    insert(tables.observations).values(subject=test.decode(), **row)
                )


def main() -> None:
    facts = tuple(Fact(f"f{n}", f"Rule {n} holds for {n} days.") for n in range(QUESTIONS))
    questions = tuple(Question(it.id, it.id, f"How long does {it.id} hold?", "3") for it in facts)
    topic = Topic("rules", "Rules", (Block("all", "All", facts),), questions=questions)
    with tempfile.TemporaryDirectory() as home:
        store = TurnStore(Settings(home=Path(home), database_url=None))
        fill(store, topic)
        seconds = []
        for _ in range(RUNS):
            began = time.process_time()
            json.dumps(asdict(results_of(topic, store)))
            seconds.append(time.process_time() - began)
    print(f"{sorted(seconds)[RUNS // 2]:.2f} CPU seconds, the median of {RUNS} runs")


if __name__ == "__main__":
    main()
