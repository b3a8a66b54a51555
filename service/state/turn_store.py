"""What the gateway reads from the store: a person's replies, and the jobs that they wait for.

This imports neither engine, which keeps the gateway's process small and quick to start.
"""

from collections.abc import Iterable
from dataclasses import replace

from pydantic import TypeAdapter
from sqlalchemy import URL, Engine

from howcome.service.messages import Exchange, Incoming, Reply
from howcome.service.setup.settings import Settings
from howcome.service.state.dialogue_state import DialogueState
from howcome.service.state.inquiry import SearchJob
from howcome.service.state.picture_files import PictureFiles
from howcome.store.assignments import Assignments
from howcome.store.cutoffs import Cutoffs
from howcome.store.database import open_database
from howcome.store.deliveries import Deliveries
from howcome.store.errors import StoreError
from howcome.store.members import Members
from howcome.store.observations import Observations
from howcome.store.people import People
from howcome.store.pictures import ShownPictures
from howcome.store.searches import SearchRecords
from howcome.store.turns import TurnRecord, Turns

FOCUS = TypeAdapter(DialogueState)
REPLY = TypeAdapter(Reply)


class TurnStore:
    def __init__(self, settings: Settings) -> None:
        self.engine = engine = connect(settings)
        self.people = People(engine)
        self.members = Members(engine)
        self.assignments = Assignments(engine)
        self.turns = Turns(engine)
        self.deliveries = Deliveries(engine)
        self.observations = Observations(engine)
        self.searches = SearchRecords(engine)
        self.cutoffs = Cutoffs(engine)
        self.shown_pictures = ShownPictures(engine)
        self.picture_files = PictureFiles(settings)

    def reply_to(self, incoming: Incoming) -> Reply | None:
        turn = self.turns.find(incoming.person, incoming.id)
        return self._reply(turn) if turn else None

    def last_reply(self, key: str) -> Reply | None:
        turn = self.turns.last(key)
        return self._reply(turn) if turn else None

    def history(self, key: str, after: int = 0) -> list[Exchange]:
        """The turns that are still kept, from the one that follows number `after`."""
        turns = self.turns.after(key, after)
        return [Exchange(turn.message_id, turn.said, self._reply(turn)) for turn in turns]

    def waiting(self, prefix: str) -> dict[str, tuple[SearchJob, ...]]:
        """The jobs of everyone who has any, and whose key has this prefix."""
        found = self.people.waiting(prefix)
        return {key: FOCUS.validate_json(focus).jobs for key, focus in found.items()}

    def jobs(self, key: str) -> tuple[SearchJob, ...]:
        record = self.people.read(key)
        return FOCUS.validate_json(record.focus).jobs if record else ()

    def nodes_tried(self, jobs: Iterable[SearchJob]) -> int:
        return sum(self.searches.read(job.key).nodes for job in jobs)

    def _reply(self, turn: TurnRecord) -> Reply:
        reply = self.picture_files.located(REPLY.validate_json(turn.reply))
        return replace(reply, number=turn.number)


def connect(settings: Settings) -> Engine:
    """Open the database, unless a restore has left the home unfinished."""
    if settings.unfinished_restore.exists():
        raise StoreError(
            f"A restore into {settings.home} has not finished. If it was interrupted, run "
            "`howcome restore` again."
        )
    return open_home_database(settings)


def open_home_database(settings: Settings) -> Engine:
    """Open the database that the settings name, and make the home if there is none."""
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    default = URL.create("sqlite", database=str(settings.home / "howcome.db"))
    return open_database(settings.database_url or default)
