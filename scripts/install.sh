#!/bin/sh
# Installs the lock file into .venv. The arguments are the Pythons to try, if there is none yet.
set -eu

first_supported() {
    reasons=
    for python; do
        command -v "$python" >/dev/null || continue
        reason=$("$python" scripts/supported.py 2>&1) && echo "$python" && return
        reasons="$reasons  $python: $(echo "$reason" | head -n 1)\n"
    done
    printf 'Found no Python that can run howcome here (tried %s).\n%b' "$*" "$reasons" >&2
    echo "To name another: make PYTHON=..." >&2
    return 1
}

quietly() {
    output=$("$@" </dev/null 2>&1) && return
    echo "Could not install howcome. The installer said:" >&2
    echo "$output" | tail -n 20 >&2
    exit 1
}

if [ ! -e .venv ]; then
    python=$(first_supported "$@")
    trap 'rm -rf .venv' EXIT # only one that this run has begun
    trap 'exit 130' HUP INT TERM
    quietly "$python" -m venv .venv
elif ! .venv/bin/python scripts/supported.py; then
    echo "The Python of .venv cannot run howcome. Remove that folder, and try again." >&2
    exit 1
fi

echo "Installing howcome into .venv (first run only: it needs the network) ..." >&2
uv=$(grep -o '^uv==[^ ]*' requirements.lock)
quietly .venv/bin/python -m pip install --quiet --retries 1 "$uv"
quietly .venv/bin/uv pip install -qp .venv --compile-bytecode --require-hashes -r requirements.lock
quietly .venv/bin/uv pip install -qp .venv --no-deps --editable .
trap - EXIT
