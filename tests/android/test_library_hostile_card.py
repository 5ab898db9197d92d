"""The Java library against cards that lie, ramble or belong to another maker."""

import random
from dataclasses import replace

import pytest
from cryptography import x509

from pakem.crypto.suites import DEFAULT_SUITE, SUITES, choose_suite
from pakem.errors import NoCommonSuiteError
from pakem.icao import lds
from pakem.icao.card_access import FIRST_OID, with_info
from pakem.icao.files import CARD_ACCESS, DG1, DG2, DG3, DG4, DG11, DG14, SOD
from pakem.iso7816 import tlv
from pakem.iso7816.apdu import Response
from pakem.trust import pki
from pakem.trust.sod import sign_groups
from support.bits import flipped
from support.eac_world import PROFILE
from support.foreign_card import ForeignCard, pace_info
from support.hostile_card import CSCA, OFFER, OK, SIGNER, WEAKER, HostileCard, signed
from support.java_driver import JavaError
from support.model_card import ModelCard, card_access

PIN = ("PIN", "123456")


@pytest.fixture
def card(java):
    java.trust_in(CSCA)
    java.present(made := HostileCard())
    return made


def tap(java):
    java.pakem(*PIN)
    reading = java.read()
    return reading["verdict"], reading["chip"]


def fails_once(java, reason):
    with pytest.raises(JavaError) as raised:
        tap(java)
    assert raised.value.reason == reason and raised.value.message.isprintable()
    assert java.handshakes <= 1 and len(java.sent) < 2000
    return raised.value


def test_the_card_passes_while_it_is_honest(java, card):
    assert tap(java) == ("verified", "genuine")


def test_the_suite_is_the_one_that_python_chooses(java):
    generator = random.Random(2)
    names = [name for name in SUITES if "mlkem" in name or "-saber" in name]
    for _ in range(40):
        offered = generator.sample(names, generator.randrange(1, 6))
        offered += [DEFAULT_SUITE.name] * (generator.random() < 0.2)
        java.present(ModelCard(*offered))
        try:
            assert java.pakem(*PIN) == choose_suite([SUITES[name] for name in offered]).name
        except JavaError as error:
            assert (error.reason, java.handshakes) == ("ONLY_WEAK_SUITES", 0)
            with pytest.raises(NoCommonSuiteError):
                choose_suite([SUITES[name] for name in offered])


@pytest.mark.parametrize(
    ("offer", "reason"),
    [
        (card_access("x448-mlkem512-sha256-aes256", "mlkem1024-sha256-aes256"), "ONLY_WEAK_SUITES"),
        (tlv.encode(0x31, pace_info()), "ONLY_WEAK_SUITES"),
        (OFFER.replace(b"\x02\x01\x01", b"\x02\x01\x02"), "UNSUPPORTED_PROTOCOL"),
        (b"\x31\x00", "UNSUPPORTED_PROTOCOL"),
        (None, "UNSUPPORTED_PROTOCOL"),
        (OFFER.replace(b"\x04\x04", b"\x04\x03"), "PROTOCOL"),
        (OFFER[:-1], "PROTOCOL"),
        (b"\x31\x84\x7f\xff\xff\xff" + bytes(99), "PROTOCOL"),
        (b"\x31\x80" * 99, "PROTOCOL"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_weak_or_malformed_offer_costs_no_try(java, card, offer, reason):
    card.files[CARD_ACCESS.id] = offer
    fails_once(java, reason)
    assert java.handshakes == 0


def test_a_named_suite_is_the_only_one_taken(java, card):
    java.fails("SUITE_NOT_OFFERED", "pakem", *PIN, "x448-mlkem1024-sha256-aes256")
    java.fails("UNKNOWN_SUITE", "pakem", *PIN, "mlkem1024-sha256-aes256")
    assert java.handshakes == 0 and java.pakem(*PIN, f" {WEAKER.upper()}") == WEAKER


def test_the_oid_of_the_first_release_is_sent_back(java, card):
    card.files[CARD_ACCESS.id] = card_access(WEAKER, oid=FIRST_OID)
    java.pakem(*PIN)
    assert [tlv.find(c.data, 0x80) for c in card.commands if c.ins == 0x22] == [FIRST_OID]


def test_an_offer_that_is_weakened_on_the_wire_gives_no_channel(java, card):
    card.on_wire = lambda _, answer: answer.replace(DEFAULT_SUITE.id, SUITES[WEAKER].id)
    assert fails_once(java, "WRONG_PIN").tries == 2


def test_an_offer_that_the_card_weakens_is_altered(java, card):
    card.files[CARD_ACCESS.id] = card_access(WEAKER)
    assert tap(java)[0] == "altered"


def inside(change):
    return lambda data: tlv.encode(0x7C, change(tlv.unwrap(data, 0x7C)))


@pytest.mark.parametrize("step", [0x80, 0x82, 0x85])
@pytest.mark.parametrize(
    "change",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: data * 30,
        lambda data: b"\x7c\x84\xff\xff\xff\xff",
        lambda data: b"\x7c\x80" + data + bytes(2),
        inside(lambda objects: objects + b"\x88\x00"),
        inside(lambda objects: b"\x8f" + objects[1:]),
        inside(lambda objects: tlv.encode(objects[0], b"short")),
    ],
)
def test_a_malformed_step_ends_the_handshake(java, card, step, change):
    def tamper(command, response):
        is_step = command.ins == 0x86 and tlv.unwrap(command.data, 0x7C)[0] == step
        return replace(response, data=change(response.data)) if is_step else response

    card.tamper = tamper
    assert fails_once(java, "PROTOCOL").spent == (step != 0x80)


@pytest.mark.parametrize("tag", [0x83, 0x87], ids=["a share of low order", "a wrong tag"])
def test_a_card_that_lacks_the_password_gets_no_channel(java, card, tag):
    def zeroed(objects):
        return b"".join(tlv.encode(t, bytes(32) if t == tag else v) for t, v in tlv.items(objects))

    card.tamper = lambda c, r: replace(r, data=inside(zeroed)(r.data)) if c.ins == 0x86 else r
    fails_once(java, "PROTOCOL")
    java.fails("CHANNEL_LOST", "read")


@pytest.mark.parametrize("piece", [b"", b"\0", bytes(200)], ids=len)
def test_an_endless_answer_is_cut_off(java, card, piece):
    card.tamper = lambda c, r: Response(piece, 0x6100) if c.ins in (0x86, 0xC0) else r
    fails_once(java, "PROTOCOL")


@pytest.mark.parametrize("status", [b"\x80\x01\x01", b"\x80\x01\x01\x82\x01\x00\x84\x01\x03"])
def test_an_impossible_status_is_refused(java, card, status):
    card.tamper = lambda c, r: Response(status, OK) if c.ins == 0xCA else r
    fails_once(java, "PROTOCOL")


@pytest.mark.parametrize(
    "change",
    [
        lambda answer: flipped(answer, 8 * (len(answer) - 3)),
        lambda answer: flipped(answer, 80),
        lambda answer: answer[:-12] + answer[-2:],
        lambda answer: answer[:-2] + b"\x87\x00" + answer[-2:],
        lambda answer: b"\x87\x84\x7f\xff\xff\xf1\x01" + answer[-16:],
        lambda answer: b"\x08\x07\x87\x84\x7f\xff\xff\xf1\x01\x07\x00" + answer[-16:],
        lambda answer: b"forged\x67\x00",
        lambda answer: b"\x90\x00",
        lambda answer: b"\x69\x82",
        lambda answer: b"\x6a\x82",
    ],
)
def test_a_forged_answer_ends_the_channel_for_good(java, card, change):
    card.on_wire = lambda c, answer: change(answer) if card.is_reading(c, DG2) else answer
    fails_once(java, "CHANNEL_LOST")
    count = len(java.sent)
    java.fails("CHANNEL_LOST", "read")
    assert len(java.sent) == count


@pytest.mark.parametrize(
    "change",
    [
        lambda command, response: Response(b"\x75\x84\x7f\xff\xff\xff\0\0", OK),
        lambda command, response: Response(b"\x75\x84\xff\xff\xff\xff\0\0", OK),
        lambda command, response: Response(b"\x75\x80" + bytes(6), OK),
        lambda command, response: Response(response.data * 2, OK),
        lambda command, response: Response(b"", OK) if command.p2 else response,
        lambda command, response: Response(b"", 0x6F00) if command.p2 else response,
        lambda command, response: Response(b"", 0x6C10),
    ],
)
def test_a_signed_file_that_never_arrives_is_altered(java, card, change):
    card.tamper = lambda c, r: change(c, r) if card.is_reading(c, DG2) else r
    java.pakem(*PIN)
    reading = java.read()
    assert reading["verdict"] == "altered" and "DG2 cannot be read" in reading["notes"][0]
    with pytest.raises(JavaError):
        java.streams("DG2")
    assert len(java.sent) < 50


def test_a_file_that_trickles_is_read_until_the_time_is_up(java, card):
    card.tamper = lambda c, r: replace(r, data=r.data[:1]) if card.is_reading(c, DG2) else r
    assert tap(java) == ("verified", "genuine")
    java.fails("CARD_TOO_SLOW", "read", "DG2", 0)


@pytest.mark.parametrize(
    ("file", "verdict"), [(DG2, "verified"), (DG1, "altered"), (DG14, "altered"), (SOD, "altered")]
)
def test_only_some_files_may_be_denied(java, card, file, verdict):
    card.tamper = lambda c, r: Response(b"", 0x6982) if card.is_reading(c, file) else r
    assert tap(java)[0] == verdict


@pytest.mark.parametrize(
    "answer",
    [
        *(Response(b"", status) for status in (OK, 0x6D00, 0x6982, 0x6F00, 0x6100)),
        Response(tlv.encode(0x81, bytes(32)), OK),
        Response(bytes(900), OK),
    ],
    ids=lambda answer: f"{len(answer.data)}-{answer.status:X}",
)
def test_any_other_proof_is_a_clones(java, card, answer):
    card.tamper = lambda command, response: answer if command.ins in (0x88, 0xC0) else response
    assert tap(java) == ("clone", "clone")


def test_a_plain_refusal_is_a_clones_unless_the_channel_broke(java, card):
    card.on_wire = lambda command, answer: b"\x6d\x00" if command.ins == 0x88 else answer
    assert tap(java) == ("clone", "clone")
    for status, reason in ((b"\x69\x88", "CHANNEL_LOST"), (b"", "CARD_DISCONNECTED")):
        card.reset()
        java.present(card)
        card.on_wire = lambda c, answer, status=status: status if c.ins == 0x88 else answer
        fails_once(java, reason)


@pytest.mark.parametrize(
    ("infos", "phrase"),
    [
        (OFFER, "name no chip key"),
        (with_info(OFFER, b"\x02"), "a terminal with a certificate"),
        (with_info(OFFER, b"\x03"), "another version"),
        (with_info(OFFER, b"\x03", b"\xff" * 1184), "not a valid ML-KEM-768 key"),
    ],
    ids=["none", "eac", "later", "unreduced"],
)
def test_files_that_name_no_usable_key_leave_the_chip_unchecked(java, card, infos, phrase):
    java.present(HostileCard(signed({DG14: lds.encode_dg14(infos)})))
    java.pakem(*PIN)
    reading = java.read()
    assert (reading["verdict"], reading["chip"]) == ("verified", "unchecked")
    assert phrase in reading["chip_reason"]


def test_text_cannot_steer_a_screen(java, card):
    evil = "\x1b[2J\x00\r\n\u202e\x9b"
    files = signed(
        {
            DG1: lds.encode_dg1(PROFILE.zone).replace(b"UTOAAS", b"\x1b\x07\x00\x1b[J"),
            DG11: tlv.encode(DG11.tag, tlv.encode(0x5F0E, f"A{evil}<<B".encode(), b"\xff")),
        }
    )
    groups = {group: files[group] for group in (DG1, DG2, DG11, DG14)}
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, f"Signer{evil}")])
    certificate = pki.certify_signer(CSCA, pki.Applicant(name, SIGNER.key.public_key()))
    files[SOD] = sign_groups(groups, replace(SIGNER, certificate=certificate))
    java.present(HostileCard(files))
    java.pakem(*PIN)
    reading = java.read()
    shown = [reading["reason"], reading["signer"], *reading["notes"]]
    shown += [*reading["holder"].values(), *reading["details"].values()]
    assert all(text.isprintable() for text in shown)
    assert sum("\ufffd" in text for text in shown) >= 5


def test_random_damage_gives_a_reason_or_a_verdict(java, card):
    generator, outcomes = random.Random(3), set()
    tap(java)
    count = len(card.commands)
    for turn in range(6 * count):

        def tamper(command, response, at=turn % count + 1):
            if len(card.commands) != at:
                return response
            if not response.data or generator.random() < 0.3:
                return Response(b"", generator.choice([0x6100, 0x6282, 0x63C1, 0x6700, 0x6C00]))
            bit = generator.randrange(8 * min(len(response.data), generator.choice([4, 4000])))
            return replace(response, data=flipped(response.data, bit))

        card.reset()
        card.commands, card.tries, card.tamper = [], 3, tamper
        java.present(card)
        try:
            outcomes.add(tap(java)[0])
        except JavaError as error:
            outcomes.add(error.reason)
        assert java.handshakes <= 1
    assert {"altered", "PROTOCOL", "REFUSED"} <= outcomes


@pytest.mark.parametrize(
    ("changes", "chip"), [({}, "genuine"), ({DG14: lds.encode_dg14(OFFER)}, "unchecked")]
)
def test_only_a_genuine_chip_may_deny_its_portrait(java, changes, chip):
    java.trust_in(CSCA)
    java.present(card := HostileCard(signed(changes)))
    card.tamper = lambda command, response: (
        Response(b"", 0x6982) if card.is_reading(command, DG2) else response
    )
    java.pakem(*PIN)
    reading = java.read()
    assert (reading["verdict"], reading["chip"], reading["locked"]) == ("verified", chip, ["DG2"])
    assert reading["accepted"] is (chip == "genuine")


@pytest.mark.parametrize("past_the_end", [0, 0x6C00])
def test_another_makers_passport_that_denies_fingerprints_in_plain(java, past_the_end):
    files = signed({DG3: b"\x63\x01a", DG4: b"\x76\x01b", DG14: b"\x6e\x02\x31\x00"})
    quirks = {"locked": (DG3, DG4), "plain_errors": not past_the_end, "past_the_end": past_the_end}
    java.trust_in(CSCA)
    java.present(foreign := ForeignCard(files, **quirks))
    java.fails("ONLY_WEAK_SUITES", "pakem", "CAN", "500540")
    java.pace("CAN", "500540")
    reading = java.read()
    assert (reading["verdict"], reading["chip"]) == ("verified", "unchecked")
    assert (reading["absent"], foreign.handshakes) == (["DG3", "DG4"], 1)
