"""`lsp`."""

from typing import Annotated

import typer


def lsp(stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True) -> None:
    """Serve an editor on standard input and output."""
    # Some clients pass --stdio unasked. It is the only transport.
    from playproof.lsp.server import server

    server.start_io()


COMMANDS = {"lsp": lsp}
