"""The `pakem` command: one module per subcommand, and the one handler of expected failures."""

import sys
from collections.abc import Sequence

import click

from pakem.cli import bench, bridge, chat, info, issue, keyserver, mrz, pin, pki, ports, read
from pakem.cli.output import Output
from pakem.errors import InputError, PakemError

INTERRUPTED = 130


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="pakem")
def pakem() -> None:
    """The terminal for PAKEM, an open post-quantum eID card."""


for module in (bench, bridge, chat, info, issue, keyserver, mrz, pin, pki, ports, read):
    pakem.add_command(module.command)


def run(arguments: Sequence[str]) -> int:
    """Runs one command line and returns its exit status."""
    output = Output()
    # Known before parsing, so that a usage error is JSON too.
    output.as_json = "--json" in arguments
    try:
        return pakem.main(list(arguments), "pakem", standalone_mode=False, obj=output) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return InputError.exit_status
    except click.ClickException as error:
        return output.failure(InputError(" ".join(error.format_message().split())))
    except PakemError as error:
        return output.failure(error)
    except OSError as error:
        return output.failure(PakemError(str(error)))
    except click.Abort:
        output.note("Interrupted.")
        return INTERRUPTED


def main() -> None:
    sys.exit(run(sys.argv[1:]))
