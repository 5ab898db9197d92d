"""pakem issue"""

import dataclasses
from pathlib import Path

import click

from pakem.cli.connection import Connection, with_connection
from pakem.cli.credentials import obtain
from pakem.cli.mrz import zone_fields, zone_rows
from pakem.cli.output import Output, progress_bars, with_output
from pakem.cli.pki import DEFAULT_FOLDER
from pakem.errors import InputError
from pakem.issuing import issue
from pakem.pki import load_signer
from pakem.profile import CHOSEN_PASSWORDS, Profile, load_profile


@click.command("issue")
@click.argument("path", metavar="PROFILE.toml", type=click.Path(path_type=Path))
@click.option(
    "--signer",
    "signer_path",
    type=click.Path(dir_okay=False, path_type=Path),
    default=DEFAULT_FOLDER / "signer.pem",
    show_default=True,
    help="The document signer's certificate, with its .key file beside it.",
)
@click.option("--check", is_flag=True, help="Only check the profile and show its zone.")
@with_output
@with_connection
def command(
    output: Output, connection: Connection, path: Path, signer_path: Path, check: bool
) -> None:
    """Write a profile to a blank card, and lock the card for good."""
    profile = load_profile(path)
    if profile.name_was_cut:
        output.note("The name is too long for the zone, and is cut short there.")
    sizes = {} if check else _issue(connection, profile, signer_path)
    zone = profile.zone
    output.result(
        {"issued": not check, "holder": zone_fields(zone), "files": sizes},
        [
            *zone_rows(zone),
            *(("Zone", line) for line in zone.lines),
            ("Portrait", f"{profile.portrait.width} x {profile.portrait.height} pixels"),
            ("Files", ", ".join(f"{name} {size:,} bytes" for name, size in sizes.items())),
            ("Card", "not touched" if check else "issued and locked"),
        ],
    )


def _issue(connection: Connection, profile: Profile, signer_path: Path) -> dict[str, int]:
    connection.require_port()
    if not signer_path.exists():
        raise InputError(f"There is no {signer_path}. Run `pakem pki init`, or give --signer.")
    signer = load_signer(signer_path)
    passwords = {
        kind: profile.passwords.get(kind) or obtain(kind, None, new=True)
        for kind in CHOSEN_PASSWORDS
    }
    with connection.open() as card, progress_bars() as progress:
        files = issue(card, dataclasses.replace(profile, passwords=passwords), signer, progress)
    return {file.name: len(content) for file, content in files.items()}
