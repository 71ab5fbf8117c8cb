"""Nothing acknowledged is lost, whichever write, flush or rename fails."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ..conftest import skip_without
from .stories import STORIES

HERE = Path(__file__).parent
EVERY = ["every"] if os.environ.get("YANLI_TEST_EVERY_CALL") else []  # which takes about six times as long


@pytest.fixture(scope="session")
def faulty_disk(tmp_path_factory):
    if sys.platform != "linux" or not shutil.which("cc"):
        skip_without("needs Linux and a C compiler")
    file = tmp_path_factory.mktemp("disk") / "disk.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", file, HERE / "disk.c", "-ldl"], check=True)
    return file


@pytest.mark.parametrize("story", STORIES)
def test_a_fault_at_any_call_loses_nothing(faulty_disk, tmp_path, story):
    command = [sys.executable, "-m", "tests.faults.sweep", story, tmp_path, *EVERY]
    subprocess.run(command, cwd=HERE.parents[1], env=os.environ | {"LD_PRELOAD": str(faulty_disk)}, check=True)
