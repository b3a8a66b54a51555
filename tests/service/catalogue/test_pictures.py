"""Pictures are pruned, and are found again wherever the home and the cache have moved."""

import os
import shutil
import time
from pathlib import Path

import pytest

from howcome.rl_explain import load_world
from howcome.rl_explain.render.pictures.trace import Trace
from howcome.service.catalogue import pictures as pictures_module
from howcome.service.catalogue.library import bundled_topics
from howcome.service.catalogue.pictures import Pictures
from howcome.service.messages import Image, Incoming, Message, Reply
from howcome.service.setup.settings import Settings
from howcome.service.state.backup import back_up, restore
from howcome.service.state.person import Person
from howcome.service.state.person_store import PersonStore

FIXTURES = Path(__file__).parents[2] / "fixtures"
DRAWN_BY_RELEASE = "1ec7ed47c9813fab49fad7be.png"
DAY = 24 * 3600


@pytest.fixture
def place(tmp_path):
    return lambda name: Settings(home=tmp_path / name / "home", cache=tmp_path / name / "cache")


def promised(pictures):
    world = load_world("frozen-lake")
    return pictures.promise(world, [Trace("", (), (world.model.start,))])


def shown(settings, person):
    replies = (each.reply for each in PersonStore(settings).history(person))
    return [Path(each.image.path) for reply in replies for each in reply.messages if each.image]


@pytest.mark.parametrize(("room", "kept"), [(100, {"new", "older"}), (15, {"new"})])
def test_the_old_go_and_then_the_oldest(tmp_path, monkeypatch, room, kept):
    monkeypatch.setattr(pictures_module, "MAX_BYTES", room)
    for name, days in {"new": 1, "older": 29, "expired": 31}.items():
        (tmp_path / name).write_bytes(b"ten bytes.")
        os.utime(tmp_path / name, (time.time() - days * DAY,) * 2)
    pictures = Pictures(tmp_path)

    drawn = Path(pictures.ready(promised(pictures)).path)

    assert {path.name for path in tmp_path.iterdir()} == {*kept, drawn.name}


def test_a_picture_that_is_shown_again_is_new_and_is_drawn_if_it_is_gone(tmp_path):
    pictures = Pictures(tmp_path)
    image = pictures.ready(promised(pictures))
    os.utime(image.path, (0, 0))

    assert Path(pictures.ready(image).path).stat().st_mtime > DAY
    Path(image.path).unlink()
    assert Path(pictures.ready(image).path).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("home", "person"),
    [
        ("0.1.0/home", "terminal:asker"),
        ("editions/0.1.0", "terminal:learner"),
        ("editions/pictures", "terminal:asker"),
    ],
)
def test_stored_replies_have_their_pictures_after_a_restore(place, tmp_path, home, person):
    old, new = place("old"), place("new")
    shutil.copytree(FIXTURES / home, old.home)
    (old.cache / "pictures").mkdir(parents=True)
    (old.cache / "pictures" / DRAWN_BY_RELEASE).write_bytes(b"drawn")
    back_up(old, tmp_path / "saved.zip")
    shutil.rmtree(tmp_path / "old")

    restore(new, tmp_path / "saved.zip")

    (picture,) = shown(new, person)
    assert picture.is_relative_to(tmp_path / "new")
    assert picture.is_file()
    PersonStore(new).forget(person)
    assert not (new.cache / "pictures" / DRAWN_BY_RELEASE).exists()


def test_a_bundled_picture_is_found_after_howcome_has_moved(settings):
    path = next(fact.picture.path for fact in bundled_topics()["quarto"].facts if fact.picture)
    then = "/gone/howcome/data/topics/" + str(path).rpartition("/data/topics/")[2]
    reply = Reply("teach", (Message("", image=Image(then, "")),))
    PersonStore(settings).keep(Incoming("ann", "1", ""), reply, Person(), 1)

    assert [each.read_bytes() for each in shown(settings, "ann")] == [path.read_bytes()]
