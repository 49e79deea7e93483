#!/bin/sh
# Create .venv with Python 3.11 or newer, and install Jarvis into it. Usage: setup.sh [EXTRAS]
# A stock Mac has only Python 3.9, so where no newer one is found, uv fetches one.
set -eu
cd "$(dirname "$0")/.."

new_enough() {
    "$1" -c 'import sys, venv, ensurepip; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1
}

find_python() {
    for name in "${PYTHON:-python3}" python3.13 python3.12 python3.11 python3.14 /opt/homebrew/bin/python3; do
        if new_enough "$name"; then
            echo "$name"
            return
        fi
    done
}

find_uv() {
    if command -v uv >/dev/null 2>&1; then
        echo uv
    elif [ -x .tools/bin/uv ] || python3 -m pip install --quiet --disable-pip-version-check --target .tools uv >&2; then
        echo .tools/bin/uv
    fi
}

if ! .venv/bin/python -m pip --version >/dev/null 2>&1; then
    rm -rf .venv
    python=$(find_python)
    if [ -n "$python" ]; then
        "$python" -m venv .venv
    else
        uv=$(find_uv)
        if [ -z "$uv" ] || ! "$uv" venv --quiet --seed --python '>=3.11,<3.14' .venv; then
            echo "Jarvis needs Python 3.11 or newer, and uv could not get one. Install it from https://www.python.org/downloads/" >&2
            echo "Python 3.11 以降が必要ですが、uv で取得できませんでした。https://www.python.org/downloads/ から入れてください。" >&2
            exit 1
        fi
    fi
fi

echo "Installing Jarvis into .venv / Jarvis を .venv にインストールします"
.venv/bin/python -m pip install --quiet --disable-pip-version-check --editable ".${1:+[$1]}"
