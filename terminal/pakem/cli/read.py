"""pakem read"""

import dataclasses

import click

from pakem.cli.connection import Connection, with_connection
from pakem.cli.credentials import with_password
from pakem.cli.mrz import zone_rows
from pakem.cli.output import Output, progress_bars, with_output
from pakem.document import read_document
from pakem.handshake import authenticate
from pakem.passwords import Password
from pakem.suites import Suite


@click.command("read")
@with_output
@with_connection
@with_password
def command(
    output: Output, connection: Connection, password: Password, suite: Suite | None
) -> None:
    """Open a channel and show the holder's data."""
    with connection.open() as card:
        session = authenticate(card, password, suite)
        with progress_bars() as progress:
            document = read_document(card, progress)
    holder = document.holder()
    output.result(
        {"suite": session.suite.name, "holder": dataclasses.asdict(holder)},
        [*zone_rows(holder), ("Suite", session.suite.name)],
    )
