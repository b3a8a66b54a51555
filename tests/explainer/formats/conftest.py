"""A folder of notes, and a function that fills and reads it."""

import pytest

from howcome.explainer.formats.files import read_topic


@pytest.fixture
def vault(tmp_path):
    (tmp_path / "tea.notes").mkdir()
    return tmp_path / "tea.notes"


@pytest.fixture
def read(vault):
    def write_and_read(files):
        for name, text in files.items():
            (vault / name).parent.mkdir(parents=True, exist_ok=True)
            (vault / name).write_text(text)
        return read_topic(vault)

    return write_and_read
