"""`lsp`."""

import sys
from typing import Annotated

import typer


def lsp(stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True) -> None:
    """Run the language server for an editor, on standard input and output."""
    # Some clients pass --stdio unasked. It is the only transport.
    from playproof.lsp.server import server

    # pygls closes its output on `exit`, and standard output must outlive that to be flushed.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        server.start_io(stdout=output)
