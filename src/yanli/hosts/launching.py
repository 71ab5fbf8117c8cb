"""How a host, or a service, starts this very installation of Yanli."""

import subprocess
import sys

from yanli.settings import config_folder, models_folder

NO_WINDOW: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # only Windows has it


def command(*arguments: str) -> list[str]:
    """With -P, the folder in which it is started cannot supply a `yanli` module."""
    return [sys.executable, "-P", "-m", "yanli", *arguments]


def variables() -> dict[str, str]:
    """So that it finds the same settings and models, in whatever folder and environment it starts."""
    return {"YANLI_CONFIG": str(config_folder().absolute()), "YANLI_MODELS": str(models_folder().absolute())}
