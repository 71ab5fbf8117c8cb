"""`yanli mcp`. Hosts reach their search tool through `__main__`, which is quicker."""

from typing import Annotated

import typer

from yanli.cli.common import Folder, opened


def mcp(
    host: Annotated[
        str | None, typer.Argument(metavar="HOST", help="For a host that has Yanli's hooks: offer search alone.")
    ] = None,
    workspace: Folder = None,
) -> None:
    """Serve memory over MCP, for a host with no hooks. Example: claude mcp add -s user yanli -- yanli mcp"""
    if host:
        from yanli.hosts.coding import search_server

        raise typer.Exit(search_server.run(host, str(workspace) if workspace else None, None, None))
    from yanli.hosts import mcp_server  # the SDK takes a second to load

    with opened(workspace, create=True) as memory:
        mcp_server.build(memory).run("stdio")
