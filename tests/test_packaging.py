"""What is built, and where it installs. The stores' packages meet the real hosts in each host's `test_store.py`."""

import json
import os
import shutil
import sys
import tomllib
import venv
import zipfile
from pathlib import Path

import psutil
import pytest
from packaging.requirements import Requirement
from uv import find_uv_bin

from yanli.hosts.coding.catalog import HOSTS
from yanli.hosts.openclaw import plugin_copy

from .helpers import ROOT, yanli
from .installs import OFFLINE, lend_dependencies, repository, run, site_packages
from .openclaw.mocks import wait_for

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
NEEDED = [Requirement(each) for each in PROJECT["dependencies"]]


def shipped(package):
    files = (path for path in package.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(package) for path in files}


def assert_works(program, prefix, cwd):
    assert shipped(site_packages(prefix) / "yanli") == shipped(ROOT / "src/yanli")
    assert "The live check passed" in run(program, "setup", "--host", "none", "--yes", "--no-model", cwd=cwd)


def test_pip_installs_from_a_git_url(tmp_path):
    source, prefix = repository(tmp_path / "source"), tmp_path / "env"
    venv.create(prefix)
    lend_dependencies(prefix)
    run(prefix / "bin/python", "-m", "pip", "install", f"git+{source.as_uri()}", env=os.environ | OFFLINE)
    shutil.rmtree(source)
    assert_works(prefix / "bin/yanli", prefix, tmp_path)


def test_the_wheel_has_ibms_licence_installs_with_uv_and_its_daemon_follows_an_upgrade(tmp_path, home):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=ROOT)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as built:
        licences = f"yanli-{PROJECT['version']}.dist-info/licenses"
        notice = built.read(f"{licences}/NOTICE").decode()
        assert notice.split()[0] in built.namelist()
        assert b"END OF TERMS AND CONDITIONS" in built.read(f"{licences}/licenses/Apache-2.0.txt")

    (borrowed := tmp_path / "borrowed.txt").write_text("\n".join(each.name for each in NEEDED))
    install = (find_uv_bin(), "tool", "install", "--offline", "--python", sys.executable, "--excludes", borrowed, wheel)
    run(*install)
    lend_dependencies(prefix := home / ".local/share/uv/tools/yanli")
    assert_works(home / ".local/bin/yanli", prefix, tmp_path)

    release = (prefix / "bin/python", "-c", "from yanli.hosts.coding import client; print(client.release())")
    before = run(*release)
    assert run(*release) == before
    run(*install, "--force")
    assert run(*release) != before
    lend_dependencies(prefix)

    def has_started_again():
        (site_packages(prefix) / "yanli/data").touch()  # as an upgrade would
        return "-m" in daemon.cmdline()

    with psutil.Popen([home / ".local/bin/yanli", "daemon", "--every", "0.1"]) as daemon:
        try:
            wait_for(has_started_again, "the daemon to follow an upgrade")
        finally:
            daemon.kill()


@pytest.mark.parametrize(
    ("system", "machine", "kernel", "newest"),
    [
        ("linux", "x86_64", "#1 SMP Debian 6.1.0-13", 14),
        ("linux", "aarch64", "#1 SMP", 14),
        ("linux", "armv7l", "#1 SMP", 0),
        ("win32", "AMD64", "10.0.26100", 14),
        ("darwin", "x86_64", "Darwin Kernel Version 19.6.0", 0),
        ("darwin", "arm64", "Darwin Kernel Version 21.6.0", 0),
        ("darwin", "arm64", "Darwin Kernel Version 22.6.0", 13),
        ("darwin", "x86_64", "Darwin Kernel Version 24.1.0", 13),
        ("darwin", "arm64", "Darwin Kernel Version 25.1.0", 14),
    ],
)
def test_onnxruntime_is_asked_for_only_where_it_has_a_wheel(system, machine, kernel, newest):
    """`newest` is the last Python 3 for which PyPI lists one, up to onnxruntime 1.32."""
    [marker] = [each.marker for each in NEEDED if each.name == "onnxruntime"]
    place = {"sys_platform": system, "platform_machine": machine, "platform_version": kernel}
    asked = [minor for minor in range(11, 16) if marker.evaluate(place | {"python_version": f"3.{minor}"})]
    assert asked == list(range(11, newest + 1))


def test_without_onnxruntime_setup_fetches_nothing_and_says_why(home, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    setup, doctor = yanli("setup", "--host", "none", "--yes"), yanli("doctor")
    assert (setup.returncode, doctor.returncode) == (0, 0)
    assert "keywords only: onnxruntime" in setup.stdout.partition("Next:")[2]
    assert "keywords only: onnxruntime" in doctor.stdout
    assert "download" not in setup.stdout.lower()


def read(file):
    return json.loads(Path(file).read_bytes())


def test_the_plugins_have_this_release_and_setups_hooks():
    assert read(plugin_copy.SOURCE / "package.json")["version"] == PROJECT["version"]
    for folder, host in ((".claude-plugin", "claude-code"), (".codex-plugin", "codex")):
        manifest = read(ROOT / folder / "plugin.json")
        assert manifest["version"] == PROJECT["version"]
        assert tuple(read(ROOT / manifest["hooks"])["hooks"]) == HOSTS[host].hooks


@pytest.mark.parametrize(
    ("file", "change", "refreshed"),
    [
        ("package.json", {"version": "0.1.0"}, True),
        ("package.json", {"version": "0.10.0"}, False),
        ("openclaw.plugin.json", {"contracts": {"tools": ["yanli_search"]}}, False),
    ],
)
def test_openclaws_copy_is_refreshed_unless_it_is_newer_or_was_granted_less(file, change, refreshed):
    copy = shutil.copytree(plugin_copy.SOURCE, plugin_copy.folder())
    (copy / file).write_text(json.dumps(read(copy / file) | change))
    (copy / "first-use.mjs").unlink()
    plugin_copy.refresh()
    assert len(plugin_copy.outdated()) == (0 if refreshed else 2)
