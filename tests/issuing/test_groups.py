"""Data groups beyond the zone and the portrait: onto a card, and off it."""

import os
from pathlib import Path

import pytest

from pakem.errors import InputError
from pakem.icao.details import decode_details
from pakem.icao.document import Document
from pakem.icao.files import DG11, DG12, GROUPS, parse_groups
from pakem.iso7816 import tlv
from pakem.issuing.profile import load_profile

DETAILS = {
    "personal_number": "880324-0017",
    "place_of_birth": "Zürich",
    "address": "Straße des 17. Juni 5\n10623 Berlin",
    "telephone": "+49 30 0000",
    "profession": "Ship's engineer",
    "issuing_authority": "Zenith City Hall",
    "issue_date": "2024-02-29",
}


@pytest.fixture
def read(pakem, keys, start_card):
    """Issues a profile, and gives a way to read its card."""

    def issue(path, *options):
        port = ("--port", start_card(blank=True).url)
        result = pakem("issue", path, *options, *port)
        assert result.status == 0, result.err
        return lambda *more: pakem(
            "read", "--can", "135790", "--trust", "pki/csca.pem", *port, *more
        )

    return issue


def test_encoding_of_dg11_and_dg12(with_fields):
    path = with_fields(surname="Öz", given_names="A B", address="X 1\nY", issue_date="1.2.2024")
    assert load_profile(path).groups == {
        DG11: b"\x6b\x26\x5c\x06\x5f\x0e\x5f\x2b\x5f\x42"
        + b"\x5f\x0e\x08\xc3\x96z<<A<B\x5f\x2b\x0819880324\x5f\x42\x05X 1<Y",
        DG12: b"\x6c\x0f\x5c\x02\x5f\x26\x5f\x26\x0820240201",
    }


def test_icaos_example(vectors):
    content = Path(os.environ["PAKEM_VECTORS"], "specimens/icao-9303-10/DG11.bin").read_bytes()
    assert decode_details(DG11, content) == {
        "surname": "SMITH",
        "given_names": "JOHN J",
        "place_of_birth": "ANYTOWN\nMN",
        "address": "123 MAPLE RD\nANYTOWN\nMN",
        "telephone": "16125551212",
        "profession": "TRAVEL AGENT",
    }


def test_unreadable_group_costs_no_other():
    packed = tlv.encode(DG12.tag, tlv.encode(0x5F26, bytes.fromhex("20240201")))
    document = Document({DG11: tlv.encode(DG11.tag, b"\x5f"), DG12: packed})
    assert document.details() == {"issue_date": "2024-02-01"}
    assert any("DG11 cannot be shown" in each for each in document.defects())


def test_details_are_shown_and_groups_can_be_chosen(read, with_fields):
    run = read(with_fields(**DETAILS))
    name = {"surname": "Åström-Müller", "given_names": "Zoë Anaïs", "birth_date": "1988-03-24"}
    assert run("--json").json["details"] == name | DETAILS
    assert "Straße des 17. Juni 5, 10623 Berlin" in run().out

    result = run("--groups", "dg12,7", "--json", "--save", "some")
    assert (result.json["verdict"], result.json["unread"]) == ("verified", ["DG2", "DG11"])
    assert {name for name in result.json["files"] if "DG" in name} == {"DG1", "DG12", "DG14"}
    assert "no DG7" in result.err
    assert run("--groups", "1", "--portrait", "face.jpg", "--json").json["saved"] == ["face.jpg"]


def test_card_text_stays_text(read, with_fields, profile_path):
    content = tlv.encode(DG11.tag, tlv.encode(0x5F42, b"\x1b[2J\xff\rVerdict"))
    profile_path.with_name("dg11.bin").write_bytes(content)
    assert r"\x1b[2J\xff\rVerdict" in read(with_fields(dg11="dg11.bin"))().out


@pytest.mark.parametrize("typed", ["dg2,dg11", "DG2 DG 11", "2;11", "EF.DG02, 11"])
def test_lists_of_groups(typed):
    assert parse_groups(typed) == {GROUPS[2], DG11}


@pytest.mark.parametrize("typed", ["", "dg17", "0", "photo", "2-4"])
def test_no_list_of_groups(typed):
    with pytest.raises(InputError, match="dg1 to dg16"):
        parse_groups(typed)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"dg7": "portrait.jpg"}, "dg7.*tag 67"),
        ({"dg11": "portrait.jpg", "address": "Here"}, "address.*also given as a file"),
        ({"dg11_access": "none"}, "dg11_access.*password, dg3"),
        ({"personal_number": "1.98803E+11"}, "personal_number.*rounded"),
    ],
)
def test_wrong_group_is_named(with_fields, fields, message):
    with pytest.raises(InputError, match=message):
        load_profile(with_fields(**fields))


def test_a_genuine_chip_may_lock_its_portrait(pakem, read, with_fields):
    pakem("pki", "cvca", "--name", "UTCVCA00001")
    result = read(with_fields(dg2_access="dg3"), "--cvca", "pki/cvca.cvc")("--json")
    assert (result.status, result.json["chip"], result.json["locked"]) == (0, "genuine", ["DG2"])


def test_all_sixteen_groups_under_their_rules(pakem, read, with_fields, profile_path):
    contents = {n: tlv.encode(GROUPS[n].tag, bytes([n]) * 40) for n in (*range(3, 11), 13, 15, 16)}
    for number, content in contents.items():
        profile_path.with_name(f"{number}.bin").write_bytes(content)
    rules = {
        "dg4_access": "password",
        "dg7_access": "dg4",
        "dg11_access": "DG3",
        "dg13_access": "dg3+dg4",
    }
    path = with_fields(**DETAILS, **rules, **{f"dg{n}": f"{n}.bin" for n in contents})
    pakem("pki", "cvca", "--name", "UTCVCA00001")
    pakem("pki", "dv", "--name", "UTDV00001")
    run = read(path, "--cvca", "pki/cvca.cvc")

    plain = run("--json").json
    assert (plain["verdict"], plain["locked"]) == ("verified", ["DG3", "DG7", "DG11", "DG13"])
    assert "address" not in plain["details"]
    for rights, locked in {"dg3": ["DG7", "DG13"], "dg3,dg4": []}.items():
        name = f"T{len(locked)}"
        pakem("pki", "terminal", f"pki/{name}.cvc", "--name", f"UT{name}00001", "--rights", rights)
        result = run("--terminal-cert", f"pki/{name}.cvc", "--save", name, "--json").json
        assert (result["verdict"], result["chip"], result["locked"]) == (
            "verified",
            "genuine",
            locked,
        )
        assert result["details"]["address"] == DETAILS["address"]
    assert len(list(Path("T0").glob("DG*.bin"))) == 16
    assert {n: Path(f"T0/DG{n}.bin").read_bytes() for n in contents} == contents
