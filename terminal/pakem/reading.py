"""The whole inspection of a card in one call, with the verdict beside the data."""

import os
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from pakem.access.handshake import authenticate
from pakem.access.passwords import Password
from pakem.crypto.suites import Suite
from pakem.eac.chip_check import check_chip
from pakem.eac.cv_authority import Credentials
from pakem.eac.cvc import Rights
from pakem.eac.inspection import Access, EncapsulateMcEliece, check_terminal
from pakem.errors import PakemError, ProtocolError, RefusedError
from pakem.icao.document import Document, Groups, read_document, to_groups
from pakem.icao.files import DG2, Progress, no_progress
from pakem.icao.lds import Portrait
from pakem.icao.mrz import Zone
from pakem.iso7816.card import Card
from pakem.iso7816.connection import connect
from pakem.mceliece.key_store import CachedKeys, KeyStore
from pakem.mceliece.keys import KeyId
from pakem.reasons import Reason
from pakem.trust.passive import verify_document
from pakem.trust.saved import readable_portrait
from pakem.trust.store import Trusted, to_trust
from pakem.trust.verdict import Chip, Verdict, Verification

Keys = str | os.PathLike[str] | KeyStore | CachedKeys


@dataclass(frozen=True)
class Reading:
    """What a card gave, and what that is worth. It is true only if it is `accepted`."""

    document: Document
    verification: Verification
    suite: Suite
    access: Access | None = None
    """What extended access control granted."""
    failure: PakemError | None = None
    """Why the read is incomplete: extended access control stopped, or the portrait is denied."""

    @property
    def accepted(self) -> bool:
        """The verdict is `verified`, and every check that was asked for has run."""
        return self.verdict is Verdict.VERIFIED and self.failure is None

    def __bool__(self) -> bool:
        return self.accepted

    @property
    def verdict(self) -> Verdict:
        """On the files and the chip together."""
        return self.verification.verdict

    @property
    def reason(self) -> str:
        """Why it is accepted or not, in a sentence."""
        stopped = self.failure and self.verdict is Verdict.VERIFIED
        return f"{str(self.failure).rstrip('.')}." if stopped else self.verification.reason

    @property
    def chip(self) -> Chip:
        """Whether this is the chip that the files were issued to."""
        return self.verification.chip.state

    @property
    def holder(self) -> Zone | None:
        """The machine-readable zone, if it could be read, whatever the verdict."""
        try:
            return self.document.holder()
        except ProtocolError:
            return None

    @property
    def portrait(self) -> Portrait | None:
        """The portrait, if it could be read, whatever the verdict."""
        return readable_portrait(self.document)

    def raise_if_failed(self, *, allow_unverified: bool = False) -> None:
        """Raises as `Verification.raise_if_failed` does, or else the `failure`."""
        self.verification.raise_if_failed(allow_unverified=allow_unverified)
        if self.failure:
            raise self.failure


def read_card(
    where: str | os.PathLike[str] | Card,
    password: Password,
    trust: Trusted = (),
    *,
    terminal: Credentials | None = None,
    rights: Rights | str = Rights.ALL,
    keys: Keys | None = None,
    groups: Groups | None = None,
    suite: Suite | str | None = None,
    baud: int | None = None,
    progress: Progress = no_progress,
) -> Reading:
    """Opens a channel to the card at a port, reads it, checks its chip and verifies it all.

    It raises only if the read cannot be finished, as for a wrong password or a card that is
    taken away. Without `trust` nothing is accepted. `terminal` runs extended access control,
    which asks for `rights` and may need the folder of Classic McEliece `keys`.
    """
    trust, groups = to_trust(trust), to_groups(groups)
    rights = Rights.parse(rights) if isinstance(rights, str) else rights
    if terminal:
        check_terminal(terminal)
    with nullcontext(where) if isinstance(where, Card) else connect(where, baud) as card:
        session = authenticate(card, password, suite, rights=rights if terminal else None)
        document = read_document(card, progress, groups)
        chip, access, failure = check_chip(
            card, session, document, terminal, progress, encapsulate_mceliece=_using(keys)
        )
    # Nobody signs a lock, and by this one a copy could hide that its bearer has another face.
    if DG2 in document.locked and chip.state is not Chip.GENUINE and not failure:
        message = "The card denies the portrait, and has not proved that it is no copy."
        failure = RefusedError(message, reason=Reason.PORTRAIT_DENIED)
    verification = verify_document(document, trust, chip=chip)
    return Reading(document, verification, session.suite, access, failure)


def _using(keys: Keys | None) -> EncapsulateMcEliece | None:
    if keys is None:
        return None
    store = keys if isinstance(keys, KeyStore | CachedKeys) else KeyStore(Path(keys))
    return lambda signed_id: store.find(KeyId.decode(signed_id)).encapsulate()
