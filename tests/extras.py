"""Skipping a test whose optional packages are missing. In CI it fails instead."""

import os
from importlib.util import find_spec

import pytest


def needs(*modules):
    missing = [name for name in modules if not find_spec(name)]
    skips = bool(missing) and not os.environ.get("CI")
    return pytest.mark.skipif(skips, reason=f"needs {', '.join(missing)}")
