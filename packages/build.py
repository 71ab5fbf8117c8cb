"""Builds the wheel, and the OpenClaw package that carries it: python packages/build.py [FOLDER]. It needs npm."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).resolve().parents[1]


def build(target: Path) -> None:
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(target), versions=["standard"])
    print(wheel)
    with tempfile.TemporaryDirectory() as scratch:
        package = Path(scratch, "yanli")
        shutil.copytree(ROOT / "src/yanli/hosts/openclaw/plugin", package)
        shutil.copy(ROOT / "packages/openclaw/README.md", package)
        (package / "python").mkdir()
        shutil.copy(wheel, package / "python")
        npm = shutil.which("npm") or sys.exit("npm is not on PATH. It comes with Node.js.")
        subprocess.run([npm, "pack", "--loglevel=error", "--pack-destination", target], cwd=package, check=True)


if __name__ == "__main__":
    build(Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "dist")
