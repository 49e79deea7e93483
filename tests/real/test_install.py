import os
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement

from tests.support.install import DATA, NETWORK, ROOT, Install, python

pytestmark = pytest.mark.real

MINUTES = "# 来週の確認\n\n## タスク\n- 田中: 資料を送る"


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


def installed(requirement, folder):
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
    return Install(folder, [folder / "env/bin/jarvis"])


def demo_works(jarvis):
    return jarvis("demo").stdout.count("Scripted") == 3 and "examples pass" in jarvis("rules", "check").stdout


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
        "speech/stopwatch.ogg",
    }
    assert demo_works(installed(wheel, tmp_path))


def test_a_git_url_installs_and_runs_the_demo(clone, tmp_path):
    assert demo_works(installed(f"git+file://{clone}", tmp_path))


def test_a_fresh_install_imports_a_recording_files_its_minutes_and_is_asked_a_week_later(clone, tmp_path):
    jarvis, notes = installed(clone, tmp_path), tmp_path / "notes"
    jarvis.use_shared_models()
    agent = python(f"import sys; print({MINUTES!r} if '予定' in sys.stdin.read() else '不明')")
    jarvis.configure(
        agent={"backend": "command", "command": agent},
        notes={"folder": str(notes)},
        speech={"model": "small"},
    )
    (meeting,) = jarvis.json("import", DATA / "speech/call.ogg", "--at", "2025-01-06 10:00")
    assert jarvis.state()["fires"] == []
    jarvis("minutes", "--meeting", meeting["id"])
    assert "- [ ] " in (notes / "2025-01-06-来週の確認.md").read_text(encoding="utf-8")

    jarvis.shift_clock(days=7)
    jarvis.command[0] = tmp_path / "env/bin/python"
    assert "来週の確認" in jarvis("ask", "--meeting", meeting["id"], "何の話だった？").stdout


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


@pytest.mark.parametrize(("kernel", "is_needed"), [("22.6.0", False), ("23.2.0", True), ("25.0.0", True)])
def test_catap_is_asked_for_only_on_a_mac_that_its_wheel_suits(kernel, is_needed):
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    (marker,) = (need.marker for need in map(Requirement, needs) if need.name == "catap")
    mac = {"sys_platform": "darwin", "platform_version": f"Darwin Kernel Version {kernel}: root:xnu"}
    assert (marker.evaluate(mac), marker.evaluate({"sys_platform": "linux"})) == (is_needed, False)
