#!/bin/sh
# Create .venv with Python 3.11 or newer, and install Jarvis into it. Usage: setup.sh [EXTRAS]
# A stock Mac has only Python 3.9, so where no newer one is found, uv fetches one.
set -eu
cd "$(dirname "$0")/.."

# .venv is a link to this. iCloud hides all that is in a folder whose name starts with a dot, and Python skips
# a hidden .pth file, which is how it finds Jarvis. The ending keeps iCloud from uploading it.
folder=venv.nosync

# Whisper and the voice detector have Mac wheels only for arm64. Under Rosetta, `uname -m` says x86_64.
system=$(uname -s) processor='' wanted='>=3.11,<3.14'
if [ "$system" = Darwin ] && [ "$(PATH="$PATH:/usr/sbin" sysctl -n hw.optional.arm64 2>/dev/null)" = 1 ]; then
    processor=arm64 wanted=cpython-3.13-macos-aarch64-none
elif [ "$system" = Darwin ]; then
    echo "On an Intel Mac two packages are compiled, which takes minutes and needs \`xcode-select --install\`." >&2
    echo "Intel の Mac では2つのパッケージをコンパイルします。数分かかり、\`xcode-select --install\` が必要です。" >&2
fi

suits() {
    "$1" -c '
import platform, sys, venv, ensurepip
sys.exit(sys.version_info < (3, 11) or sys.argv[1] not in ("", platform.machine()))' "$processor" >/dev/null 2>&1
}

find_python() {
    for name in "${PYTHON:-python3}" python3.13 python3.12 python3.11 python3.14 /opt/homebrew/bin/python3; do
        if suits "$name"; then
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

is_hidden() {
    [ "$system" = Darwin ] && [ -n "$(find .venv/ -name '*.pth' -flags +hidden)" ]
}

is_usable() {
    .venv/bin/python -m pip --version >/dev/null 2>&1 && ! is_hidden && { [ -z "$processor" ] || suits .venv/bin/python; }
}

if ! is_usable; then
    rm -rf .venv "$folder"
    python=$(find_python)
    if [ -n "$python" ]; then
        "$python" -m venv "$folder"
    else
        uv=$(find_uv)
        if [ -z "$uv" ] || ! "$uv" venv --quiet --seed --python "$wanted" "$folder"; then
            echo "Jarvis needs ${processor:+an $processor }Python 3.11 or newer, and uv could not get one. Install it from https://www.python.org/downloads/" >&2
            echo "${processor:+$processor の }Python 3.11 以降が必要ですが、uv で取得できませんでした。https://www.python.org/downloads/ から入れてください。" >&2
            exit 1
        fi
    fi
    ln -s "$folder" .venv
fi

echo "Installing Jarvis into .venv / Jarvis を .venv にインストールします"
.venv/bin/python -m pip install --quiet --disable-pip-version-check --editable ".${1:+[$1]}"
