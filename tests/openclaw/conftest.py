import shutil

import pytest

from ..conftest import skip_without
from .gateway import Gateway


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    """Not yet started. A module's tests share it, and run in order."""
    if not shutil.which("openclaw"):
        skip_without("OpenClaw is not on PATH. `.ci/run` installs it and runs the end-to-end tests")
    gateway = Gateway(tmp_path_factory.mktemp("openclaw"))
    yield gateway
    gateway.stop()
    gateway.mocks.shutdown()
