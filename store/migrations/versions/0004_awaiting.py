"""A lesson's flags become one value for what it waits for, and a stack of side trips."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_LESSONS = sa.table("lessons", sa.column("person"), sa.column("topic"), sa.column("lesson"))
_FLAGS = (
    *("awaits_feedback", "offer", "question", "asked_again", "hints", "quiz_left", "reviewing"),
    *("essentials_only", "pace"),
)


def upgrade() -> None:
    connection = op.get_bind()
    for person, topic, text in connection.execute(sa.select(_LESSONS)).all():
        update = sa.update(_LESSONS).filter_by(person=person, topic=topic)
        connection.execute(update.values(lesson=json.dumps(_upgraded(json.loads(text)))))


def _upgraded(old: dict[str, Any]) -> dict[str, Any]:
    new = {name: value for name, value in old.items() if name not in _FLAGS}
    feedback = {"kind": "feedback"} if old.get("awaits_feedback") else None
    new["awaiting"] = _awaited_reply(old) or feedback
    if old.get("reviewing"):
        new["side_trips"] = [{"kind": "review", "resumes": feedback}]
    if old.get("essentials_only"):
        new["depth"] = "essentials"
    return new


def _awaited_reply(old: dict[str, Any]) -> dict[str, Any] | None:
    if old.get("question"):
        return {
            "kind": "answer",
            "question": old["question"],
            "hints": old.get("hints", 0),
            "was_urged": old.get("asked_again", False),
        }
    if old.get("offer") == "self_grade":
        return {"kind": "self_grade", "attempt": old["attempt"]} if old.get("attempt") else None
    if old.get("offer"):
        return {"kind": "decision", "offer": old["offer"]}
    return None
