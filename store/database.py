"""Opening the database, and bringing its schema up to date."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, select
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

from howcome.store.errors import StoreError

MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = int.from_bytes(b"howcome")
QUEUE_SECONDS = 5
_WRITING: WeakKeyDictionary[Engine, threading.Lock] = WeakKeyDictionary()
_RESTORE = "Move the file away, then run `howcome restore` with a backup, or start afresh."
_ADVICE = {
    "SQLITE_BUSY": "Close the program that holds it, and try again.",
    "SQLITE_CORRUPT": _RESTORE,
    "SQLITE_NOTADB": _RESTORE,
    "SQLITE_FULL": "Make room on its disk, and try again.",
}


def open_database(url: str | URL, **options: Any) -> Engine:
    """Create an engine, with SQLAlchemy's `options`, on a database with the current schema."""
    try:
        # Parameters hold what people have said, which must not reach a log.
        engine = create_engine(url, hide_parameters=True, pool_pre_ping=True, **options)
    except (ArgumentError, ImportError) as error:
        raise StoreError(f"HOWCOME_DATABASE_URL cannot be used: {error}") from error
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _configure_sqlite)
    try:
        _upgrade(engine)
    except CommandError as error:
        raise StoreError(
            f"The database {engine.url.database} was written by a newer howcome. "
            "Upgrade howcome; the database is unchanged."
        ) from error
    return engine


@contextmanager
def transaction(engine: Engine, *, write: bool) -> Iterator[Connection]:
    """Raises `IntegrityError` for a broken constraint, and `StoreError` for any other failure."""
    is_sqlite = engine.dialect.name == "sqlite"
    try:
        with (
            _in_turn(engine) if is_sqlite and write else nullcontext(),
            engine.begin() as connection,
        ):
            if is_sqlite:
                # Python's driver begins none for reads or DDL. A writer takes the lock at once,
                # since SQLite fails without waiting when a reader tries to become one.
                connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection
    except IntegrityError:
        raise
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        advice = _ADVICE.get(getattr(error.orig, "sqlite_errorname", ""), "")
        message = f"Cannot use the database {engine.url.database}: {cause}. {advice}"
        raise StoreError(message.rstrip()) from error


@contextmanager
def _in_turn(engine: Engine) -> Iterator[None]:
    """SQLite has no queue: its writers poll, ever more seldom, and leave the lock unused."""
    lock = _WRITING.setdefault(engine, threading.Lock())
    with ExitStack() as held:
        if lock.acquire(timeout=QUEUE_SECONDS):  # or else SQLite says why it takes so long
            held.callback(lock.release)
        yield


def check_integrity(engine: Engine) -> None:
    """Reads all of an SQLite file, where damage may otherwise show only much later."""
    if engine.dialect.name == "sqlite":
        with transaction(engine, write=False) as connection:
            if connection.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
                raise StoreError(f"The database {engine.url.database} is damaged. {_RESTORE}")


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # a forgotten person leaves no bytes behind


def _upgrade(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with transaction(engine, write=True) as connection:
        if engine.dialect.name == "postgresql":  # replicas start together
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
