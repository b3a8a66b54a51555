"""What an upload may hold, and what a bad one leaves behind."""

import time

import pytest

from howcome.service.catalogue.drafts import Drafts
from howcome.service.isolation.process import Limits
from howcome.service.studio import uploads as uploads_module
from howcome.service.studio.uploads import Uploads


@pytest.fixture
def uploads(settings):
    return Uploads(settings, is_stopping=bool)


def read(uploads, name, content):
    upload = uploads.begin()
    uploads.receive(upload, name, 0, content)
    uploads.read(upload, "")
    while (status := uploads.status(upload)).state == "reading":
        time.sleep(0.05)
    return status


@pytest.mark.parametrize("path", ["../a.md", "/a.md", "a/../../b.md", "a\\b.md", "", "a/.git/b"])
def test_a_path_stays_inside_its_upload(uploads, settings, path):
    with pytest.raises(ValueError, match="inside the upload"):
        uploads.receive(uploads.begin(), path, 0, b"text")

    assert [file.name for file in settings.home.rglob("*") if file.is_file()] == ["status.json"]


def test_an_upload_past_the_limit_is_deleted(uploads, monkeypatch):
    monkeypatch.setattr(uploads_module, "MAX_BYTES", 10)
    upload = uploads.begin()
    for _ in range(2):
        uploads.receive(upload, "a.md", 0, b"12345678")

    with pytest.raises(ValueError, match="limit"):
        uploads.receive(upload, "a.md", 8, b"123")
    with pytest.raises(LookupError):
        uploads.status(upload)


def test_a_bad_file_gets_its_cause_and_changes_nothing(uploads, settings):
    status = read(uploads, "notes.md", b"%PDF-1.7")

    assert status.problem == "notes.md: this is a PDF; to be read, its name must end in .pdf"
    assert not Drafts(settings.home).has("notes")
    assert not list(settings.home.rglob("notes.md"))


def test_reading_is_stopped_at_its_limit(uploads, monkeypatch):
    monkeypatch.setattr(uploads_module, "LIMITS", Limits(seconds=60, megabytes=1))

    assert "more than 1 MB" in read(uploads, "notes.md", b"# Tea\n- Warm the pot.").problem
