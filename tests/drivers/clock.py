"""Lets time pass for servers whose clock cannot be set, by making what is stored older."""

import re
from datetime import datetime

from sqlalchemy import select, update

from howcome.store.database import transaction
from howcome.store.tables import people

_TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z")


def move_back(store, by):
    def earlier(text):
        return _TIME.sub(
            lambda time: f"{datetime.fromisoformat(time[0]) - by:%Y-%m-%dT%H:%M:%S.%f}Z", text
        )

    with transaction(store.engine, write=True) as connection:
        for row in connection.execute(select(people)).all():
            older = {
                "partner": earlier(row.partner),
                "focus": earlier(row.focus),
                "remind_at": row.remind_at and row.remind_at - by.total_seconds(),
            }
            connection.execute(update(people).filter_by(person=row.person).values(older))
