"""`pakem read` and `pakem verify`: statuses, what they show, and what they save."""

import hashlib
import json
import os
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from pakem.eac.chip_key import announce
from pakem.icao import lds
from pakem.icao.files import CARD_ACCESS, COM, DG1, DG2, DG14, GROUPS, SOD
from pakem.iso7816 import tlv
from pakem.iso7816.apdu import Response
from pakem.trust import pki
from support.model_card import ModelCard

from .documents import NEXT_YEAR, NOW, PORTRAIT, authority, changed, dg1, issued, write_folder

DG7, DG15 = GROUPS[7], GROUPS[15]
RECORD_1 = {
    "version": 1,
    "time": "2026-12-29T06:00:00+00:00",
    "pakem_version": "0.1.0",
    "sha256": {},
    "signer": None,
    "locked": ["DG2"],
    "withheld": [],
    "verdict": "clone",
    "reason": "It failed.",
    "chip": "clone",
    "chip_reason": "It failed.",
}


@pytest.fixture
def read(pakem, plug_in):
    def run(files, *options, denied=None):
        card = ModelCard(files=files)

        def deny(command, response):
            is_denied = command.ins == 0xB0 and denied and card.selected == files[denied]
            return Response(b"", 0x6982) if is_denied else response

        card.tamper = deny
        return pakem("read", "--port", plug_in(card).port, "--pin", "123456", *options)

    return run


def test_statuses_agree_and_the_holder_is_always_shown(pakem, read, trust, leaf, files, tmp_path):
    pki.save_signers({tmp_path / "other.pem": authority()})
    pakem("pki", "crl", "empty.crl", "--csca", "root.pem")
    Path("leaf.pem").write_bytes(pki.to_pem(leaf.certificate))
    pakem("pki", "crl", "revoking.crl", "--csca", "root.pem", "--revoke", "leaf.pem")
    altered = files | {DG1: files[DG1].replace(b"ZOE", b"MAX")}
    unknown_hash = files | {SOD: files[SOD].replace(bytes.fromhex("3d040302"), b"\x3d\4\3\x09")}
    for number, (served, options, status, verdict) in enumerate(
        [
            (files, [*trust, "--trust", "empty.crl"], 0, "verified"),
            (altered, trust, 10, "altered"),
            (altered, ["--no-verify"], 10, "altered"),
            (changed(files, {DG2: None}), trust, 10, "altered"),
            (files, ["--trust", "other.pem"], 11, "unknown-issuer"),
            (files, [], 13, "not-verified"),
            (changed(altered, {SOD: None}), [], 13, "not-verified"),
            (files, ["--no-verify"], 0, "not-verified"),
            (issued(leaf, expiry=date(2001, 1, 1)), trust, 14, "expired"),
            (files, [*trust, "--trust", "revoking.crl"], 15, "revoked"),
            (unknown_hash, ["--no-verify"], 16, "unsupported"),
        ]
    ):
        first = read(served, *options, "--json", "--save", number)
        for result in (first, pakem("verify", number, *options, "--json")):
            assert (result.status, result.json["verdict"]) == (status, verdict), result.err
            assert result.json["holder"]["surname"] == "MUSTER"
            assert result.json["chip"] == "unchecked"
            assert len(result.err.splitlines()) == (status != 0)
        assert "MUSTER" in pakem("verify", number, *options).out


def test_the_specimen_needs_no_trust_and_a_lookalike_does(pakem, read, trust):
    assert read(None, "--save", "copy").status == pakem("verify", "copy").status == 0
    read(None, *trust).assert_fails(11, "no EF.SOD")
    lookalike = {COM: lds.encode_com([DG1]), DG1: dg1()}
    read(lookalike).assert_fails(13, "--trust", "--no-verify")
    read(None, *trust, "--no-verify").assert_fails(2, "either")


def test_an_unchecked_chip_is_said_to_be_so(read, trust, leaf, files):
    with_eac = {DG14: lds.encode_dg14(announce(files[CARD_ACCESS]))}
    for changes, phrase in [
        ({}, "no chip key"),
        (with_eac, "certificate"),
        ({DG15: tlv.encode(DG15.tag)}, "another maker"),
    ]:
        result = read(issued(leaf, changes), *trust, "--json")
        assert (result.status, result.json["chip"]) == (0, "unchecked")
        assert phrase in result.json["chip_reason"]
    assert "--terminal-cert" in read(issued(leaf, with_eac), *trust).out


def test_a_denied_group_is_locked_unless_it_is_dg1_or_dg14(pakem, read, trust, leaf):
    files = issued(leaf, {DG7: tlv.encode(DG7.tag, b"signature")})
    first = read(files, *trust, "--json", "--save", "copy", denied=DG7)
    for result in (first, pakem("verify", "copy", *trust, "--json")):
        assert (result.status, result.json["locked"]) == (0, ["DG7"])
        assert "denies access to DG7" in result.err
    for group in (DG1, DG14):
        read(files, *trust, denied=group).assert_fails(10, f"{group.name} was signed")


def test_an_unproved_chip_that_denies_the_portrait_fails_the_read(read, trust, files):
    for options in (trust, ["--no-verify"], [*trust, "--groups", "dg1", "--portrait", "face.jpg"]):
        result = read(files, *options, "--json", denied=DG2)
        assert (result.status, result.json["locked"]) == (8, ["DG2"])
        assert "denies the portrait" in result.err and result.json["holder"]["surname"] == "MUSTER"
    assert read(files, *trust, "--groups", "dg1", denied=DG2).status == 0


@pytest.mark.parametrize("listing", [None, b"\x60\x00", lds.encode_com([DG1])])
def test_the_unsigned_ef_com_hides_no_group(read, trust, files, listing):
    result = read(changed(files, {COM: listing}), *trust, "--json")
    assert (result.status, result.json["portrait"]) == (0, {"width": 120, "height": 160})


def test_unreadable_parts_discard_nothing(read, trust, leaf):
    files = issued(leaf, {DG1: dg1().replace(b"800914", b"800941"), DG2: tlv.encode(DG2.tag)})
    result = read(files, *trust, "--save", "copy", "--portrait", "face.jpg")
    assert result.status == 0 and "800941" in result.out and "verified" in result.out
    assert "irregular" in result.err and "no portrait to save" in result.err
    assert Path("copy/DG2.bin").read_bytes() == files[DG2]
    no_zone = read(issued(leaf, {DG1: tlv.encode(DG1.tag)}), *trust, "--json")
    assert (no_zone.status, no_zone.json["holder"]) == (11, None)


def test_no_picture_of_a_suspect_document_is_saved(read, trust, files):
    result = read(files | {DG1: dg1(code="PD")}, *trust, "--save", "copy", "--portrait", "face.jpg")
    assert result.status == 10 and "portrait is not saved" in result.err
    assert not list(Path().rglob("*.jpg")) and Path("copy/DG2.bin").exists()


@pytest.mark.parametrize(
    "name", ["d/DG1.bin", "d/../d/dg1.BIN", "d/record.json", "d", "d/DG2.bin/x"]
)
def test_the_portrait_replaces_no_saved_file(read, trust, files, name):
    read(files, *trust, "--save", "d", "--portrait", name).assert_fails(2, "another name")
    assert not Path("d").exists()


def test_the_portrait_may_be_the_folders_own(read, trust, files):
    assert (
        read(files, *trust, "--save", "d", "--portrait", Path("d/portrait.jpg").resolve()).status
        == 0
    )
    assert Path("d/portrait.jpg").read_bytes() == PORTRAIT.image


def test_the_record(read, trust, leaf, files):
    read(files, *trust, "--save", "copy")
    record = json.loads(Path("copy/record.json").read_text())
    assert record.keys() == RECORD_1.keys()
    assert NOW - timedelta(seconds=1) <= datetime.fromisoformat(record["time"])
    assert record["sha256"] == {f.name: hashlib.sha256(c).hexdigest() for f, c in files.items()}
    assert record["signer"]["subject"] == "CN=Utopia Document Signer,C=UT"
    assert int(record["signer"]["serial"], 16) == leaf.certificate.serial
    assert (record["version"], record["verdict"], record["chip"]) == (1, "verified", "unchecked")


@pytest.mark.parametrize(
    ("record", "status", "chip", "note"),
    [
        (RECORD_1, 12, "clone", "since the read"),
        (RECORD_1 | {"chip": "genuine", "verdict": "verified"}, 0, "unchecked", "since the read"),
        (RECORD_1 | {"version": 2}, 0, "unchecked", "later release"),
        (RECORD_1 | {"locked": ["../x"]}, 0, "unchecked", "malformed"),
        ([], 0, "unchecked", "malformed"),
    ],
)
def test_a_record_can_only_do_harm(pakem, trust, files, record, status, chip, note):
    Path(write_folder("copy", files), "record.json").write_text(json.dumps(record))
    result = pakem("verify", "copy", *trust, "--json")
    assert (result.status, result.json["chip"]) == (status, chip)
    assert note in result.err


def test_a_folder_of_the_first_release_has_no_record(pakem, trust, files):
    Path(write_folder("copy", files), "portrait.jpg").write_bytes(PORTRAIT.image)
    result = pakem("verify", "copy", *trust)
    assert (result.status, result.err) == (0, "")
    Path("copy/portrait.jpg").write_bytes(b"somebody else")
    assert "not the picture in DG2" in pakem("verify", "copy", *trust).err


def test_a_folder_needs_only_the_sod_and_dg1(pakem, trust, files):
    write_folder("few", {file: files[file] for file in (SOD, DG1)})
    Path("few/DG1.bin").rename("few/dg1.bin")
    result = pakem("verify", "few", *trust, "--json")
    assert (result.status, result.json["absent"]) == (0, ["DG2", "DG14"])
    assert "Absent DG2, DG14" in " ".join(pakem("verify", "few", *trust).out.split())
    Path("few/dg1.bin").unlink()
    pakem("verify", "few", *trust).assert_fails(10, "DG1")


def test_any_day_as_people_write_it(pakem, trust, files):
    write_folder("copy", files)
    after = NEXT_YEAR + timedelta(1)
    for day, status in [
        (NOW.date(), 0),
        (f"{NEXT_YEAR:%d.%m.%Y}", 0),
        (after, 14),
        ("0001-01-01", 11),
    ]:
        assert pakem("verify", "copy", *trust, "--at", day).status == status
    pakem("verify", "copy", "--at", "03/04/2030").assert_fails(2, "day or the month first")


def test_unusable_folders_are_named(pakem, files):
    pakem("verify", "missing").assert_fails(2, "Cannot read missing")
    pakem("verify", write_folder("empty", {})).assert_fails(2, "EF.SOD.bin")
    pakem("verify", write_folder("big", {SOD: bytes(1 << 17)})).assert_fails(2, "limit")
    os.mkfifo(Path(write_folder("pipe", changed(files, {DG2: None})), "DG2.bin"))
    pakem("verify", "pipe").assert_fails(2, "DG2.bin is not one regular file")
