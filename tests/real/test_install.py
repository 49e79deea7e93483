import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support.install import NETWORK, ROOT, Install

pytestmark = pytest.mark.real


def run(*command, cwd):
    env = NETWORK | {name: os.environ[name] for name in ("PATH", "HOME")}
    subprocess.run(list(map(str, command)), cwd=cwd, env=env, check=True, timeout=600)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository that holds the working tree as git sees it."""
    folder = tmp_path_factory.mktemp("clone")
    listed = subprocess.check_output(
        ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], cwd=ROOT, text=True
    )
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", "--quiet", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "commit",
        "--quiet",
        "-m",
        "Copy",
        cwd=folder,
    )
    return folder


def demo_works_after_installing(requirement, folder):
    run(sys.executable, "-m", "uv", "venv", "--quiet", "--python", sys.executable, "env", cwd=folder)
    run(
        sys.executable,
        "-m",
        "uv",
        "pip",
        "install",
        "--quiet",
        "--python",
        "env/bin/python",
        requirement,
        cwd=folder,
    )
    jarvis = Install(folder, [folder / "env/bin/jarvis"])
    return jarvis("demo").stdout.count("answered") == 3 and "examples pass" in jarvis("rules", "check").stdout


def test_the_wheel_holds_the_defaults_and_runs_the_demo(clone, tmp_path):
    run(sys.executable, "-m", "uv", "build", "--quiet", "--out-dir", tmp_path, cwd=clone)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name.removeprefix("jarvis_fsm/") for name in archive.namelist()}
    shipped = [
        path for folder in ("rules", "config", "launchd", "systemd") for path in (ROOT / folder).iterdir()
    ]
    assert packed >= {f"defaults/{path.relative_to(ROOT)}" for path in shipped} | {
        "web/static/index.html",
        "daemon/demo/meeting.ogg",
    }
    assert demo_works_after_installing(wheel, tmp_path)


def test_a_git_url_installs_and_runs_the_demo(clone, tmp_path):
    assert demo_works_after_installing(f"git+file://{clone}", tmp_path)


@pytest.mark.parametrize("version", ["3.11", "3.13"])
def test_every_dependency_has_a_wheel_for_apple_silicon(clone, tmp_path, version):
    platform = (
        "--python-platform",
        "aarch64-apple-darwin",
        "--python-version",
        version,
        "--only-binary",
        ":all:",
    )
    pins = tmp_path / "pins.txt"
    run(
        sys.executable,
        "-m",
        "uv",
        "pip",
        "compile",
        "--quiet",
        "--extra=dev",
        *platform,
        "-o",
        pins,
        "pyproject.toml",
        cwd=clone,
    )
    assert "pywhispercpp==" in pins.read_text()
