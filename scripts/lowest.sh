#!/bin/sh
# Runs pytest, with these arguments, on the lowest versions that pyproject.toml allows.
set -eu

lowest=build/lowest
uv=".venv/bin/uv --quiet"

$uv venv --clear --python .venv/bin/python $lowest
$uv pip compile pyproject.toml --extra postgres --python $lowest \
    --resolution lowest-direct --only-binary :all: >$lowest/lowest.txt
$uv pip install --python $lowest -r $lowest/lowest.txt \
    axe-playwright-python hypothesis pexpect "$(grep -o '^playwright==[^ ]*' requirements.lock)" \
    pytest quantecon reportlab
$uv pip install --python $lowest --no-deps --editable .

# Schemathesis cannot be installed beside these versions.
exec $lowest/bin/pytest --ignore tests/channels/web/test_fuzzing.py "$@"
