"""What to do about a failure at the command line. The library knows no commands or options."""

from pakem.errors import PakemError
from pakem.reasons import Reason

_TRIES = "`pakem pin status` shows the tries left."
_SUITES = "`pakem info` lists the card's suites."

ADVICE = {
    Reason.PORT_MISSING: "See `pakem ports`, or give an emulated card as socket://127.0.0.1:N.",
    Reason.NOTHING_LISTENS: "Start a card there with scripts/card.",
    Reason.CANNOT_LISTEN: "Choose others with --listen.",
    Reason.NO_READER: "For a card on a serial port, see `pakem bridge --help`.",
    Reason.SEVERAL_CARDS: "Name one with --port pcsc:NAME.",
    Reason.NO_CARD: "A card starts at 115200 baud; --baud is for one that was built otherwise.",
    Reason.READER_FAILED: "Some readers need --short-apdus.",
    Reason.UNKNOWN_SUITE: _SUITES,
    Reason.SUITE_NOT_OFFERED: _SUITES,
    Reason.ONLY_WEAK_SUITES: (
        f"If you trust one with this password, name it with --suite. {_SUITES}"
    ),
    Reason.WRONG_PUK: _TRIES,
    Reason.PIN_ACTIVE: "--new-pin replaces one that is forgotten.",
    Reason.PIN_SUSPENDED: "Run `pakem pin resume`, which needs the CAN.",
    Reason.PIN_BLOCKED: "Run `pakem pin unblock`, which needs the PUK.",
    Reason.TRY_MAY_BE_SPENT: "See `pakem pin status` before you use it again.",
    Reason.PIN_MAY_BE_CHANGED: (
        "To find out, see that `pakem pin status` shows 3 tries, and `pakem read` with the new "
        "PIN once. If that is wrong, the old PIN holds, and gives the spent try back."
    ),
    Reason.PIN_MAY_BE_UNBLOCKED: "`pakem pin status` shows whether it was.",
    Reason.CARD_MAY_BE_LOCKED: "`pakem info` shows whether it is issued or still blank.",
    Reason.KEY_MAY_BE_REPLACED: "`pakem keyserver status` shows the key that it has.",
    Reason.PUK_SUSPENDED: "Run `pakem pin unblock` with --can.",
    Reason.WRONG_TRANSPORT: "Give the board's own with --transport-file or --transport.",
    Reason.CARD_NEEDS_ERASING: "`pakem erase` makes it blank again.",
    Reason.CARD_MAY_BE_BLANK: "`pakem info` shows whether it is.",
    Reason.CARD_BLANK: "Run `pakem issue`.",
    Reason.CARD_NOT_BLANK: "`scripts/card --blank` starts a blank one.",
    Reason.SIGNER_NOT_CURRENT: "Run `pakem pki signer`.",
    Reason.SIGNER_FOREIGN: "Run `pakem pki init --country` for the issuing state.",
    Reason.DEFECT: "Only for a test card, give --allow-defects.",
    Reason.NEEDS_CVCA: "Give --cvca.",
    Reason.HOLDER_HAS_CARD: "--again issues a second one.",
    Reason.HOLDER_MAY_HAVE_CARD: "If that card is still blank, or is destroyed, add --again.",
    Reason.UNKNOWN_ISSUER: "--trust names the CAs that are trusted.",
    Reason.NO_TRUST: "Give the issuer's CA with --trust, or do without by --no-verify.",
    Reason.PORTRAIT_DENIED: "If you need no portrait, leave DG2 out with --groups.",
    Reason.KEY_ENCRYPTED: "Type it, pipe it in, or set $PAKEM_PASSPHRASE.",
    Reason.SEALED_FOR_ANOTHER_KEY: "Give that one with --key.",
    Reason.NO_EAC: "Issue one with --cvca.",
    Reason.NOT_A_CV_CERTIFICATE: "`pakem pki` makes them.",
    Reason.KEY_NOT_IN_STORE: (
        "Give --keys the key server's folder, or run `pakem keyserver recover` with the card's PIN."
    ),
    Reason.MALFORMED_KEY_HASH: "`pakem keyserver list` shows them.",
}


def with_advice(error: PakemError) -> str:
    message = str(error)
    if error.reason not in ADVICE:
        return message
    full_stop = "" if message.endswith((".", "?")) else "."
    return f"{message}{full_stop} {ADVICE[error.reason]}"
