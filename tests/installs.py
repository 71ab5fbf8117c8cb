"""Yanli as people get it, outside the checkout. The dependencies are borrowed, so that no network is needed."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from .helpers import ROOT, git

BORROWED = Path(pytest.__file__).parents[1]
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_NO_DEPS": "1", "PIP_IGNORE_INSTALLED": "1", "PIP_NO_COMPILE": "0"}
OFFLINE |= {"PIP_NO_BUILD_ISOLATION": "0"}  # pip takes 0 to mean that this flag and the last are given
_PUBLISHED = ("src", "packages", "licenses", ".claude-plugin", ".codex-plugin")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def repository(folder):
    """What a clone would hold, less the tests and the manual."""
    for name in _PUBLISHED:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "NOTICE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    for arguments in (["init"], ["-c", "core.compression=0", "add", "."], ["commit", "-m", "Publish"]):
        git(folder, *arguments)
    return folder


def site_packages(prefix):
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(prefix), "platbase": str(prefix)}))


def lend_dependencies(prefix):
    (site_packages(prefix) / "borrowed.pth").write_text(str(BORROWED), encoding="utf-8")


def run_install_command(command, env):
    """The line that a plugin has given, as a person would paste it."""
    home = Path(env["HOME"])
    (home / "python").mkdir()
    (home / "python/python3").symlink_to(sys.executable)
    env = env | OFFLINE | {"PATH": f"{home / 'python'}:{env['PATH']}"}
    make_venv, rest = command.split(" && ", 1)
    run("sh", "-c", make_venv, env=env, cwd=home)
    lend_dependencies(home / ".yanli")
    return run("sh", "-c", rest, env=env, cwd=home)
