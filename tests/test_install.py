"""`make setup`: which Python it takes, and what it says and leaves when it cannot install."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
obstacle = runpy.run_path(str(CHECKOUT / "scripts" / "supported.py"))["obstacle"]

PYTHON_315 = f"""#!{sys.executable}
import platform, runpy, shutil, sys
sys.version_info = (3, 15, 0)
runpy.run_path(sys.argv[1], run_name="__main__")
"""


@pytest.fixture
def make(require, tmp_path):
    """A function that runs `make setup` with no index, where python3 claims to be 3.15."""
    shutil.copytree(CHECKOUT / "scripts", tmp_path / "scripts")
    for name in ("Makefile", "pyproject.toml", "requirements.lock"):
        shutil.copy(CHECKOUT / name, tmp_path)
    programs = tmp_path / "bin"
    programs.mkdir()
    (programs / "python3").write_text(PYTHON_315)
    (programs / "python3").chmod(0o755)
    (programs / "python3.14").symlink_to(Path(sys.executable).resolve())
    environment = {"PATH": f"{programs}{os.pathsep}{os.defpath}", "PIP_NO_INDEX": "1"}

    def run(*arguments):
        command = [require("make"), "-C", tmp_path, "setup", *arguments]
        result = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert result.returncode != 0
        return result.stderr

    return run


def test_too_new_a_python_is_passed_over_and_a_failed_install_leaves_nothing(make, tmp_path):
    assert "No matching distribution found for uv==" in make()
    assert not (tmp_path / ".venv").exists()


def test_a_named_python_is_refused_with_the_reason(make, tmp_path):
    assert "and this is 3.15" in make("PYTHON=python3")
    assert not (tmp_path / ".venv").exists()


def test_an_environment_that_was_there_before_is_never_removed(make, tmp_path):
    python = tmp_path / ".venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.symlink_to(tmp_path / "bin" / "python3")

    assert "Remove that folder" in make()
    assert python.exists()


@pytest.mark.parametrize(
    ("python", "machine", "reason"),
    [
        ((3, 10), ("Linux", (2, 36), "x86_64"), "3.11 to 3.14"),
        ((3, 12), ("Linux", (), "x86_64"), "glibc 2.28"),
        ((3, 12), ("Linux", (2, 36), "armv7l"), "armv7l"),
        ((3, 12), ("Windows", (), "AMD64"), "WSL"),
        ((3, 12), ("Darwin", (21, 6), "arm64"), "macOS 13 or later"),
        ((3, 14), ("Darwin", (22, 6), "arm64"), "3.11 to 3.13"),
        ((3, 14), ("Darwin", (24, 1), "x86_64"), "3.11 to 3.13"),
        ((3, 13), ("Darwin", (24, 1), "x86_64"), "Rust"),
    ],
)
def test_a_machine_that_cannot_install_is_told_the_cause(python, machine, reason):
    assert reason in obstacle(python, *machine, has_rust=False)


def test_the_machines_of_the_readme_are_let_through():
    assert obstacle((3, 14), "Linux", (2, 28), "aarch64", has_rust=False) is None
    assert obstacle((3, 14), "Darwin", (23, 0), "arm64", has_rust=False) is None
    assert obstacle((3, 13), "Darwin", (22, 1), "arm64", has_rust=False) is None
    assert obstacle((3, 11), "Darwin", (22, 1), "x86_64", has_rust=True) is None
