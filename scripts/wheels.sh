#!/bin/sh
# Checks, without installing, that each locked package has a wheel for each supported machine.
set -eu

# These build from source with Python alone.
PURE=docopt,mattermostwrapper,randomname,sqlalchemy,webexteamssdk

# check LOCK PYTHON PLATFORM MACOS FROM_SOURCE
check() {
    echo "$1: Python $2, $3 $4"
    MACOSX_DEPLOYMENT_TARGET=$4 .venv/bin/uv pip install --quiet --dry-run --no-deps -r "$1" \
        --target build/wheels --python-version "$2" --python-platform "$3" \
        --only-binary :all: ${5:+--no-binary "$5"}
}

# machine PLATFORM MACOS NEWEST_PYTHON FROM_SOURCE
machine() {
    for minor in $(seq 11 "$3"); do
        check requirements.lock "3.$minor" "$1" "$2" "$4"
    done
    check bot/runtime/rasa.lock 3.10 "$1" "$2" "$PURE"
}

machine x86_64-manylinux_2_28 "" 14 ""
machine aarch64-manylinux_2_28 "" 14 ""
machine aarch64-apple-darwin 14.0 14 ""
machine aarch64-apple-darwin 13.0 13 ""
machine x86_64-apple-darwin 13.0 13 text2num
