"""pakem read"""

from pathlib import Path

import click

from pakem.access.passwords import Password
from pakem.cli.access_control import AccessControl, with_access_control
from pakem.cli.connection import Connection, with_connection
from pakem.cli.credentials import with_password
from pakem.cli.output import Output, progress_bars, with_output
from pakem.cli.verdicts import Judge, with_judge
from pakem.crypto.suites import Suite
from pakem.icao.files import DG2, GROUPS, File, names_of, parse_groups
from pakem.reading import read_card
from pakem.trust.saved import Destination, saves_portrait


@click.command("read")
@with_output
@with_judge
@with_connection
@with_access_control
@with_password
@click.option(
    "--groups",
    multiple=True,
    metavar="LIST",
    callback=lambda context, parameter, lists: parse_groups(",".join(lists)) if lists else set(),
    help="Read only these groups, like dg2,dg11, beside DG1 and DG14.",
)
@click.option(
    "--save",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save the files, the portrait and a record of the read in this new or empty folder.",
)
@click.option(
    "--portrait", "portrait_path", type=click.Path(path_type=Path), help="Save the portrait here."
)
def command(
    output: Output,
    judge: Judge,
    connection: Connection,
    access_control: AccessControl,
    password: Password,
    suite: Suite | None,
    groups: set[File],
    folder: Path | None,
    portrait_path: Path | None,
) -> None:
    """Open a channel, show the holder's data, and check it against --trust."""
    destination = Destination(folder, portrait_path)
    destination.check()
    wanted = (groups or set(GROUPS.values())) | ({DG2} if portrait_path else set())
    with connection.open() as card, progress_bars() as progress:
        reading = read_card(
            card,
            password,
            judge.trust,
            terminal=access_control.terminal,
            rights=access_control.asked,
            keys=access_control.keys,
            groups=wanted,
            suite=suite,
            progress=progress,
        )
    document, verification = reading.document, reading.verification

    if lacking := names_of(groups - {*document.files, *document.locked, *document.unreadable}):
        output.note(f"The card has no {' or '.join(lacking)}.")
    saved = destination.save(document, verification)
    if portrait_path and portrait_path not in saved:
        output.note(
            "The card gave no portrait to save."
            if saves_portrait(verification)
            else "The portrait is not saved, as the document cannot be trusted."
        )
    places = [folder, portrait_path if portrait_path in saved else None]
    eac_fields, eac_rows = access_control.report(reading)
    judge.report(
        output,
        document,
        verification,
        {
            "suite": reading.suite.name,
            "eac": eac_fields,
            "saved": [str(path) for path in saved],
            "unread": names_of(document.unread),
        },
        [
            ("Suite", reading.suite.name),
            ("Saved", ", ".join(str(place) for place in places if place)),
            *eac_rows,
        ],
        skipped=document.unread,
    )
    if reading.failure:
        raise reading.failure
