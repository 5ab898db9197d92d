"""Writing a document to a blank card. Until lock(), an attempt can simply be made again."""

from collections.abc import Iterable, Mapping

from pakem import lds, pki
from pakem.apdu import PROPRIETARY, Command, Instruction
from pakem.card import Card, Deadline
from pakem.card_status import CardStatus, LifeCycle
from pakem.errors import InputError, RefusedError
from pakem.files import (
    COM,
    DG1,
    DG2,
    DG3,
    DG14,
    SOD,
    File,
    Progress,
    no_progress,
    read_card_access,
)
from pakem.passwords import Password, PasswordKind
from pakem.profile import CHOSEN_PASSWORDS, Profile
from pakem.sod import sign_groups

_FILE_ALIGNMENT = 32


def issue(
    card: Card, profile: Profile, signer: pki.Signer, progress: Progress = no_progress
) -> dict[File, bytes]:
    """Writes the document, locks the card for good, and returns the files."""
    files = write_document(card, profile, signer, progress)
    lock(card)
    return files


def write_document(
    card: Card, profile: Profile, signer: pki.Signer, progress: Progress = no_progress
) -> dict[File, bytes]:
    """Everything but the lock. What cannot succeed is refused before anything is written."""
    if missing := [kind.name for kind in CHOSEN_PASSWORDS if kind not in profile.passwords]:
        raise InputError(f"The profile has no {missing[0]}.")
    status = blank_status(card)
    files = build_files(profile, read_card_access(card), signer)
    _check_room(files, status.capacity)

    card.transmit(Command(PROPRIETARY, Instruction.BEGIN_ISSUING)).expect_ok("begin issuing")
    for file, content in files.items():
        write_file(card, file, content, progress)
    mrz = Password(PasswordKind.MRZ, profile.zone.information.encode("ascii"))
    _set_passwords(card, [mrz, *profile.passwords.values()])
    return files


def blank_status(card: Card) -> CardStatus:
    status = card.read_status()
    if status is None or status.life_cycle is not LifeCycle.BLANK:
        raise RefusedError(
            "The card is not blank, and an issued card is locked for good. "
            "`scripts/card --blank` starts a blank one."
        )
    return status


def build_files(profile: Profile, card_access: bytes, signer: pki.Signer) -> dict[File, bytes]:
    if not pki.may_sign_documents(signer.certificate):
        raise InputError("This certificate may not sign documents. Give a document signer's.")
    if not pki.is_current(signer.certificate):
        raise InputError("The signer's certificate is not valid today. Run `pakem pki signer`.")
    groups = {DG1: lds.encode_dg1(profile.zone), DG2: lds.encode_dg2(profile.portrait)}
    if profile.dg3:
        groups[DG3] = profile.dg3
    groups[DG14] = lds.encode_dg14(card_access)
    return {COM: lds.encode_com(groups), **groups, SOD: sign_groups(groups, signer)}


def write_file(card: Card, file: File, content: bytes, progress: Progress = no_progress) -> None:
    deadline, size = Deadline(), card.piece_bytes
    header = file.id.to_bytes(2, "big") + len(content).to_bytes(4, "big")
    create = Command(PROPRIETARY, Instruction.CREATE_FILE, data=header)
    card.transmit(create).expect_ok(f"create {file.name}")
    for start in range(0, len(content), size):
        progress(file.name, start, len(content))
        deadline.check()
        append = Command(PROPRIETARY, Instruction.APPEND, data=content[start : start + size])
        card.transmit(append).expect_ok(f"write {file.name}")
    progress(file.name, len(content), len(content))


def lock(card: Card) -> None:
    card.transmit(Command(PROPRIETARY, Instruction.ACTIVATE)).expect_ok("lock itself")


def _set_passwords(card: Card, passwords: Iterable[Password]) -> None:
    for password in passwords:
        command = Command(PROPRIETARY, Instruction.PUT_PASSWORD, 0, password.kind, password.secret)
        card.transmit(command).expect_ok(f"take the {password.kind.name}")


def _check_room(files: Mapping[File, bytes], capacity: int) -> None:
    needed = sum(len(content) + -len(content) % _FILE_ALIGNMENT for content in files.values())
    if needed > capacity:
        raise InputError(
            f"The document needs {needed:,} bytes and the card has room for {capacity:,}. "
            f"Make the portrait at least {needed - capacity + _FILE_ALIGNMENT:,} bytes smaller."
        )
