"""Installed outside the checkout. The dependencies are borrowed, so that no network is needed."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def shipped(package):
    files = (path for path in package.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(package) for path in files}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_setup_works_with_everything_included(tmp_path, source):
    copy, env = tmp_path / "source", tmp_path / "env"
    shutil.copytree(ROOT / "src", copy / "src")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    if source == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=copy)
        wanted = next((copy / "dist").glob("*.whl"))
    else:
        for arguments in ("init", "add .", "-c user.name=t -c user.email=t@example.invalid commit -m t"):
            run("git", *arguments.split(), cwd=copy)
        wanted = f"git+{copy.as_uri()}"

    venv.create(env)
    paths = sysconfig.get_paths("venv", {"base": str(env), "platbase": str(env)})
    Path(paths["purelib"], "borrowed.pth").write_text(str(Path(pytest.__file__).parents[1]), encoding="utf-8")
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed")
    run(Path(paths["scripts"], "python"), "-m", "pip", "install", *offline, wanted, cwd=tmp_path)
    shutil.rmtree(copy)

    where = run(Path(paths["scripts"], "python"), "-c", "import yanli; print(yanli.__path__[0])", cwd=tmp_path)
    assert Path(where.strip()).is_relative_to(env)
    assert shipped(Path(where.strip())) == shipped(ROOT / "src/yanli")
    setup = run(Path(paths["scripts"], "yanli"), "setup", "--host", "none", "--yes", "--no-model", cwd=tmp_path)
    assert "The live check passed" in setup
