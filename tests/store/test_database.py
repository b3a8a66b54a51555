import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from howcome.store.database import open_database, transaction
from howcome.store.errors import StoreError
from howcome.store.tables import metadata, visitors


def test_the_migrations_build_exactly_the_declared_tables(database_url):
    with open_database(database_url).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_version_is_refused_and_left_unchanged(tmp_path):
    path = tmp_path / "newer.db"
    open_database(f"sqlite:///{path}")
    with sqlite3.connect(path) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = path.read_bytes()

    with pytest.raises(StoreError, match="newer howcome"):
        open_database(f"sqlite:///{path}")
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_named_and_left_unchanged(tmp_path):
    path = tmp_path / "notes.db"
    path.write_text("These are notes, not a database. " * 20)

    with pytest.raises(StoreError, match=r"notes\.db: file is not a database"):
        open_database(f"sqlite:///{path}")
    assert path.read_text().startswith("These are notes")


def test_a_malformed_url_names_the_setting():
    with pytest.raises(StoreError, match="HOWCOME_DATABASE_URL"):
        open_database("not a url")


def test_several_first_runs_at_once_all_succeed(database_url):
    code = "import sys; from howcome.store import database; database.open_database(sys.argv[1])"
    command = [sys.executable, "-c", code, database_url]
    runs = [subprocess.Popen(command) for _ in range(4)]
    assert [run.wait() for run in runs] == [0] * 4


def write_much(engine):
    with transaction(engine, write=True) as connection:
        connection.execute(visitors.insert().values(digest="x" * 100_000, issued_at=0))


def test_a_locked_database_gets_one_message_and_works_again_afterwards(tmp_path):
    engine = open_database(f"sqlite:///{tmp_path}/held.db?timeout=0.1")
    with closing(sqlite3.connect(tmp_path / "held.db")) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreError, match=r"locked\. Close the program"):
            write_much(engine)

    write_much(engine)


def test_the_writers_of_one_process_wait_for_each_other_without_polling(tmp_path):
    engine = open_database(f"sqlite:///{tmp_path}/busy.db?timeout=0")

    def write(number):
        with transaction(engine, write=True) as connection:
            connection.execute(visitors.insert().values(digest=str(number), issued_at=0))

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(write, range(40)))

    with transaction(engine, write=False) as connection:
        assert len(connection.execute(visitors.select()).all()) == 40


def test_a_full_disk_gets_one_message_and_changes_nothing(tmp_path):
    path = tmp_path / "full.db"
    engine = open_database(f"sqlite:///{path}")
    before = path.read_bytes()
    with engine.connect() as connection:  # SQLite then fails just as it does on a full disk
        connection.exec_driver_sql("PRAGMA max_page_count = 1")

    with pytest.raises(StoreError, match=r"full\. Make room"):
        write_much(engine)
    assert path.read_bytes() == before
