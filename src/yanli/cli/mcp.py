"""`yanli mcp`."""

from yanli.cli.shared import Folder, opened


def mcp(workspace: Folder = None) -> None:
    """Serve memory over MCP, for a host with no hooks. Example: claude mcp add -s user yanli -- yanli mcp"""
    from yanli.hosts import mcp_server  # the SDK takes a second to load

    with opened(workspace, create=True) as memory:
        mcp_server.build(memory).run("stdio")
