"""Where the `yanli` command starts. A hook leaves here before anything slow is imported."""

import gc
import os
import sys


def run() -> None:
    if sys.getfilesystemencoding() == "ascii":  # a forced C locale, in which no Chinese path or argument would work
        os.execve(
            sys.executable, [sys.executable, "-P", "-m", "yanli", *sys.argv[1:]], os.environ | {"PYTHONUTF8": "1"}
        )
    command, host, *rest = [*sys.argv[1:], "", ""]
    options = dict(zip(rest[:-2:2], rest[1:-1:2], strict=False))
    plain = len(rest) % 2 == 0 and options.keys() <= {"--workspace", "--config", "--models"}
    folders = map(options.get, ("--workspace", "--config", "--models"))
    if command == "hook" and host[:1].isalpha() and plain:
        from yanli.hosts.coding import client

        sys.exit(client.run(host, *folders))
    if command == "mcp" and host[:1].isalpha() and plain:
        from yanli.hosts.coding import search_server

        sys.exit(search_server.run(host, *folders))

    gc.disable()  # what is imported stays to the end, so looking for garbage in it is wasted time, now and later
    from yanli.cli import main

    gc.freeze()
    gc.enable()
    main.run()


if __name__ == "__main__":
    run()
