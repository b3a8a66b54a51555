"""All of a home and its database as one zip file, and back.

The database goes in as an SQLite file, so a later version opens it through its usual migrations.
"""

import filecmp
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from filelock import FileLock
from sqlalchemy import URL, Engine, StaticPool

from howcome.service.setup.errors import SetupError
from howcome.service.setup.settings import Settings
from howcome.service.setup.whole_file import private_file, whole_file
from howcome.service.state.picture_files import PictureFiles
from howcome.service.state.turn_store import connect, open_home_database
from howcome.store.copying import copy_database, is_empty
from howcome.store.database import open_database
from howcome.store.errors import StoreError
from howcome.store.pictures import ShownPictures

DATABASE = "howcome.db"
FOLDERS = "topics", "agents"
PICTURES = "pictures"  # those of the cache that people were shown


class NoBackupError(ValueError):
    """The file is no backup, or a damaged one."""


def back_up(settings: Settings, path: Path) -> None:
    """Write the backup to a new file."""
    if path.exists():
        raise FileExistsError(f"{path} exists, and is left as it is. Choose another name.")
    if not (settings.database_url or settings.home.exists()):
        raise SetupError(f"There is nothing to save in {settings.home}. Check HOWCOME_HOME.")
    with _unnamed_database() as (engine, content):
        copy_database(connect(settings), engine)
        with private_file(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
            with archive.open(DATABASE, "w", force_zip64=True) as member:
                shutil.copyfileobj(content, member)
            for name in _files(settings.home):
                archive.write(settings.home / name, name)
            for picture in PictureFiles(settings).files(ShownPictures(engine).names()):
                with suppress(FileNotFoundError):  # it has been pruned
                    archive.write(picture, Path(PICTURES, picture.name))


def restore(settings: Settings, path: Path) -> None:
    """Load all of a backup or none of it, into a home and a database that hold nothing yet.

    A kill leaves the unpacked backup, which keeps the home from being used until a retry.
    """
    target, unpacked = open_home_database(settings), settings.unfinished_restore
    with FileLock(settings.home / "topics.lock"):
        was_interrupted = unpacked.exists()
        if not is_empty(target):
            shutil.rmtree(unpacked, ignore_errors=True)  # the kill came after the commit
            raise StoreError(
                f"The database {target.url.database} is not empty, and is left as it is. Restore "
                "into a new HOWCOME_HOME, or a new database."
            )
        if _files(settings.home) and not was_interrupted:
            raise _occupied(settings.home)
        try:
            _unpack(path, unpacked)
            # An interrupted attempt may have moved some of the backup's files in already.
            _, *others = filecmp.cmpfiles(settings.home, unpacked, _files(settings.home), False)
            if any(others):
                raise _occupied(settings.home)
            _load(unpacked, settings, target)
            was_interrupted = False
        finally:
            _clear(unpacked)
            if not was_interrupted:
                unpacked.rmdir()


def _occupied(home: Path) -> SetupError:
    return SetupError(
        f"{home} has topics or agents, and is left as it is. Restore into a new HOWCOME_HOME."
    )


def _unpack(path: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    _clear(folder)
    try:
        with ZipFile(path) as archive:
            archive.getinfo(DATABASE)
            archive.extractall(folder)  # which keeps every name within the folder
    except (BadZipFile, KeyError, zlib.error) as error:
        raise NoBackupError(f"{path} is not a whole backup of howcome.") from error


def _clear(folder: Path) -> None:
    for path in folder.iterdir():
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


def _load(unpacked: Path, settings: Settings, target: Engine) -> None:
    """Move the files in just before the database commits, and out again if it does not."""
    names = _files(unpacked)

    def move_in() -> None:
        for name in names:
            (settings.home / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(unpacked / name, settings.home / name)

    for picture in (unpacked / PICTURES).glob("*.*"):
        with whole_file(settings.drawn_pictures / picture.name) as file:
            file.write(picture.read_bytes())
    source = open_database(URL.create("sqlite", database=str(unpacked / DATABASE)))
    try:
        copy_database(source, target, before_commit=move_in)
    except BaseException:
        if is_empty(target):  # a signal may also come right after the commit
            for name in names:
                with suppress(FileNotFoundError, NotADirectoryError):
                    (settings.home / name).unlink()
        raise
    finally:
        source.dispose()


def _files(home: Path) -> list[Path]:
    """List the files of topics and agents, relative to the home."""
    paths = (path for name in FOLDERS for path in (home / name).rglob("*"))
    return sorted(path.relative_to(home) for path in paths if path.is_file())


@contextmanager
def _unnamed_database() -> Iterator[tuple[Engine, IO[bytes]]]:
    """Open an SQLite database and its file, which has lost its name before it holds anything."""
    with tempfile.NamedTemporaryFile() as named:
        connection = sqlite3.connect(named.name)
        connection.execute("PRAGMA journal_mode = MEMORY")
        content = Path(named.name).open("rb")  # noqa: SIM115
    with content, closing(connection):
        yield open_database("sqlite://", creator=lambda: connection, poolclass=StaticPool), content
