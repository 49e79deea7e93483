"""`scripts/setup.sh` on a Mac, whose programs are stand-ins."""

import shutil
import subprocess

import pytest

from tests.support.install import ROOT

# It passes the script's test of a Python unless another processor is asked for, and is its own environment.
PYTHON = """
case "$1 $2" in
    -c*) [ -z "$3" ] || [ "$3" = {processor} ] ;;
    "-m venv") mkdir -p "$3/bin" && cp "$0" "$3/bin/python" ;;
    "-m pip") [ "$3" = --version ] || echo "installed for {processor}" ;;
esac
"""


@pytest.fixture
def set_up(tmp_path):
    (programs := tmp_path / "bin").mkdir()
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for name in ("dirname", "rm", "ln", "mkdir", "cp"):
        (programs / name).symlink_to(shutil.which(name))

    def run(**stand_ins):
        mac = {"uname": "echo Darwin", "sysctl": "echo 1", "find": ":"}
        for name, source in (mac | {"python3": PYTHON.format(processor="arm64")} | stand_ins).items():
            (programs / name).write_text(f"#!/bin/sh\n{source}")
            (programs / name).chmod(0o755)
        command = ("/bin/sh", tmp_path / "scripts/setup.sh")
        done = subprocess.run(
            command, env={"PATH": str(programs)}, capture_output=True, text=True, check=True
        )
        return done.stdout + done.stderr

    return run


def test_the_environment_is_in_a_folder_that_icloud_does_not_hide(set_up, tmp_path):
    set_up()
    assert not (tmp_path / ".venv").resolve().name.startswith(".")
    assert (tmp_path / ".venv/bin/python").exists()


@pytest.mark.parametrize(("hidden", "is_replaced"), [("echo .venv/lib/jarvis.pth", True), (":", False)])
def test_an_earlier_environment_is_replaced_only_if_it_is_hidden(set_up, tmp_path, hidden, is_replaced):
    set_up()
    link = tmp_path / ".venv"
    folder = link.resolve()
    link.unlink()
    folder.rename(link)
    set_up(find=hidden)
    assert link.is_symlink() is is_replaced


def test_apple_silicon_passes_over_a_python_that_runs_under_rosetta(set_up):
    pythons = {"python3": PYTHON.format(processor="x86_64"), "python3.12": PYTHON.format(processor="arm64")}
    assert "installed for arm64" in set_up(**pythons)


def test_an_intel_mac_is_told_that_it_must_compile(set_up):
    said = set_up(sysctl="exit 1", python3=PYTHON.format(processor="x86_64"))
    assert "xcode-select --install" in said
    assert "installed for x86_64" in said
