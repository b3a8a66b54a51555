"""All of a home and its database as one zip file, and back.

The database goes in as an SQLite file, so a later version opens it through its usual migrations.
"""

import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from sqlalchemy import URL, Engine

from howcome.service.setup.errors import SetupError
from howcome.service.setup.settings import Settings
from howcome.service.setup.whole_file import whole_file
from howcome.service.state.picture_files import PictureFiles
from howcome.service.state.turn_store import connect
from howcome.store.copying import copy_database, require_empty
from howcome.store.database import open_database
from howcome.store.pictures import ShownPictures

DATABASE = "howcome.db"
FOLDERS = "topics", "agents"
PICTURES = "pictures"  # those of the cache that people were shown


class NoBackupError(ValueError):
    """The file is no backup, or a damaged one."""


def back_up(settings: Settings, path: Path) -> None:
    if path.exists():
        raise FileExistsError(f"{path} exists, and is left as it is. Choose another name.")
    if not (settings.database_url or settings.home.exists()):
        raise SetupError(f"There is nothing to save in {settings.home}. Check HOWCOME_HOME.")
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, DATABASE)
        with _sqlite(copy) as engine:
            copy_database(connect(settings), engine)
            shown = ShownPictures(engine).names()
        with whole_file(path, mode=0o600) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
            archive.write(copy, DATABASE)
            for each in _files(settings.home):
                archive.write(each, each.relative_to(settings.home))
            for each in PictureFiles(settings).files(shown):
                with suppress(FileNotFoundError):  # it has been pruned
                    archive.write(each, Path(PICTURES, each.name))


def restore(settings: Settings, path: Path) -> None:
    """Only into a home and a database that hold nothing yet."""
    with tempfile.TemporaryDirectory() as scratch:
        unpacked = Path(scratch)
        try:
            with ZipFile(path) as archive:
                archive.getinfo(DATABASE)
                archive.extractall(unpacked)  # which keeps every name within the folder
        except (BadZipFile, KeyError, zlib.error) as error:
            raise NoBackupError(f"{path} is not a whole backup of howcome.") from error
        target = connect(settings)
        require_empty(target)
        if any(_files(settings.home)):
            raise SetupError(
                f"{settings.home} has topics or agents, and is left as it is. Restore into a new "
                "HOWCOME_HOME."
            )
        with _sqlite(unpacked / DATABASE) as source:
            copy_database(source, target)
        places = {name: settings.home / name for name in FOLDERS}
        for name, place in (places | {PICTURES: settings.drawn_pictures}).items():
            if (unpacked / name).is_dir():
                shutil.copytree(unpacked / name, place, dirs_exist_ok=True)


def _files(home: Path) -> list[Path]:
    return sorted(path for name in FOLDERS for path in (home / name).rglob("*") if path.is_file())


@contextmanager
def _sqlite(path: Path) -> Iterator[Engine]:
    engine = open_database(URL.create("sqlite", database=str(path)))
    try:
        yield engine
    finally:
        engine.dispose()
