"""The app on Robolectric's Android, with IsoDep relayed to the firmware."""

import io
import re
import shutil
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

import pakem
from pakem import issuing
from pakem.icao.files import DG1, DG2, read_card_access
from pakem.icao.lds import Portrait
from pakem.iso7816.apdu import Command
from pakem.issuing.profile import load_profile
from pakem.trust import pki, revocation
from tooling import ROOT
from tooling.android import phone
from tooling.firmware.card import RunningCard

PROFILE = load_profile(ROOT / "examples/profile.toml")
PIN, CAN, WRONG = "246810", "135790", "654321"
SURNAME, NUMBER = "Åström-Müller", "T22000129"
SELECT_HANDSHAKE = 0x22


@pytest.fixture(scope="module")
def android(tmp_path_factory):
    with phone.running(tmp_path_factory.mktemp("phone")) as running:
        yield running


@pytest.fixture
def app(android):
    """Freshly installed."""
    for store in Path(android.screen.storage).rglob("authorities-v1"):
        shutil.rmtree(store)
    android.launch()
    return android


@pytest.fixture(scope="module")
def issued(tmp_path_factory, signer):
    """The card's state, and its files."""
    state = tmp_path_factory.mktemp("issued") / "state"
    with (
        RunningCard("host", state=state, blank=True) as running,
        pakem.connect(running.url) as card,
    ):
        return state, issuing.issue(card, PROFILE, signer)


@pytest.fixture
def connect(start_card):
    with ExitStack() as links:
        yield lambda **options: links.enter_context(pakem.connect(start_card(**options).url))


@pytest.fixture
def card(connect, issued, tmp_path):
    return Wallet(connect(state=shutil.copy(issued[0], tmp_path / "state")))


@pytest.fixture
def trust(app, tmp_path):
    def import_file(content):
        (tmp_path / "picked").write_bytes(content)
        app.press("Trusted issuers")
        app.press("Import a file")
        app.come_back(picked=tmp_path / "picked")
        shown = app.screen
        app.back()
        return shown

    return import_file


class Wallet:
    """A card that notes what it is sent."""

    def __init__(self, card):
        self.card, self.sent, self.selections = card, [], []

    def transmit(self, apdu):
        self.sent.append(apdu)
        answer = self.card.transport.transmit(apdu)
        if Command.decode(apdu).ins == SELECT_HANDSHAKE:
            self.selections.append(answer.hex())
        return answer

    @property
    def handshakes(self):
        return len(self.selections)


def enter(app, label, digits):
    app.press(label)
    app.type(f"{label}:", digits)
    app.press("Read card")


def enter_zone(app, *fields):
    app.press("MRZ")
    labels = ("Document number", "Date of birth", "Date of expiry")
    for label, text in zip(labels, fields, strict=True):
        app.type(label, text)
    app.press("Read card")


def read(app, card, label="CAN", digits=CAN):
    enter(app, label, digits)
    app.tap(card)
    return app.screen


def resume(app, card, pin, can):
    app.type("PIN:", pin)
    app.type("CAN:", can)
    app.press("Read card")
    app.tap(card)
    return app.screen


def says(screen, *phrases):
    assert [phrase for phrase in phrases if phrase not in screen] == [], screen.texts


def is_forgotten(screen):
    everything = " ".join(screen.texts + screen.hidden_texts)
    return screen.picture is None and not re.search(f"{SURNAME}|{NUMBER}|{PIN}|{CAN}", everything)


@pytest.mark.parametrize("longest", [phone.SHORT_APDU_BYTES, phone.EXTENDED_APDU_BYTES])
def test_a_read_shows_progress_and_then_the_holder(app, card, trust, csca, longest):
    says(trust(pki.to_pem(csca.certificate)), "Imported", "Utopia CSCA")
    enter(app, "PIN", PIN)
    says(app.screen, "Hold the card to the phone")
    on_the_way = app.tap(card, longest)

    says(on_the_way[0], "Keep the card still", "Opening")
    percents = [screen.percent for screen in on_the_way if "portrait" in screen]
    assert percents == sorted(percents)
    assert len(set(percents)) > 10 or longest > phone.SHORT_APDU_BYTES
    says(app.screen, "Verified", SURNAME, "Zoë Anaïs", "1988-03-24", NUMBER, "2036-10-31")
    says(app.screen, "Genuine", "3 tries left", "Utopia Document Signer", "mlkem1024")
    assert app.screen.picture == "240x320" and card.handshakes == 1


@pytest.mark.parametrize(
    "fields",
    [
        (NUMBER, "1988-03-24", "2036-10-31"),
        (" t22 000 129 ", "880324 ", "31.10.2036"),
        (" ".join(PROFILE.zone.lines), "", " "),
    ],
)
def test_a_zone_as_people_type_or_paste_it(app, card, fields):
    enter_zone(app, *fields)
    app.tap(card)
    says(app.screen, SURNAME)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (("", "", ""), "“Document number”"),
        ((NUMBER, "", ""), "“Date of birth”"),
        ((NUMBER, "1988-03-24", " "), "“Date of expiry”"),
        ((NUMBER, "1988-13-24", "2036-10-31"), "date of birth"),
        (("<" * 3000, "", ""), "2,000 characters"),
    ],
)
def test_an_impossible_zone_is_explained_and_stays_to_be_corrected(app, fields, cause):
    enter_zone(app, *fields)
    says(app.screen, "Check what you typed", cause, *filter(None, fields))


def test_an_impossible_pin_never_reaches_the_card(app, card):
    says(read(app, card, "PIN", "24681"), "Check what you typed", "6 digits")
    assert card.sent == []


def test_a_wrong_can_or_zone_can_be_corrected(app, card):
    says(read(app, card, "CAN", WRONG), "Wrong CAN", WRONG)
    enter_zone(app, NUMBER, "1988-03-25", "2036-10-31")
    app.tap(card)
    says(app.screen, "do not open the card", "1988-03-25")


def test_a_wrong_pin_is_offered_once_however_often_the_card_is_tapped(app, card):
    says(read(app, card, "PIN", WRONG), "Wrong PIN", "2 tries left")
    assert app.tap(card) == [] and card.handshakes == 1
    says(read(app, card), "2 tries left", SURNAME)


def test_a_suspended_pin_is_resumed_with_the_can(app, card):
    read(app, card, "PIN", WRONG)
    says(read(app, card, "PIN", WRONG), "The PIN is suspended", "together with the CAN")
    app.launch()
    says(read(app, card, "PIN", PIN), "The PIN is suspended", "1 try left")
    says(resume(app, card, PIN, WRONG), "Wrong CAN")
    says(resume(app, card, PIN, CAN), SURNAME, "3 tries left")
    app.press("Done")
    assert "CAN:" not in app.screen


def test_a_blocked_pin_leads_to_the_can(app, card):
    read(app, card, "PIN", WRONG)
    read(app, card, "PIN", WRONG)
    says(resume(app, card, WRONG, CAN), "The PIN is blocked", "PUK", "CAN:")
    says(read(app, card), SURNAME, "0 tries left")


def test_a_card_pulled_away_at_any_point_says_what_to_do(app, card):
    read(app, card, "PIN", PIN)
    app.press("Done")
    at_stake = 0
    for answered in range(len(card.sent)):
        enter(app, "PIN", PIN)
        app.present()
        for _ in zip(range(answered + 1), app.relay(card), strict=False):
            pass
        app.take_away()
        if is_at_stake := "may be spent" in app.screen:
            at_stake += 1
            says(app.screen, "Type the PIN again")
            assert app.tap(card) == []
            enter(app, "PIN", PIN)
        else:
            says(app.screen, "The card moved away", "Hold it to the phone again", "No try")
        app.tap(card)
        says(app.screen, SURNAME)
        assert is_at_stake or card.selections[-1] == "9000"  # all tries were there
        app.press("Done")
    assert at_stake == 2


def test_a_pin_that_was_left_behind_reaches_no_later_card(app, card):
    enter(app, "PIN", PIN)
    app.wait(20)
    app.present()
    next(app.relay(card))
    app.take_away()
    app.wait(29)
    says(app.screen, "Hold it to the phone again")
    app.wait(2)
    says(app.screen, "No card came", "Type it again")
    assert app.tap(card) == []


def test_the_wait_for_a_card_does_not_end_a_slow_read_or_its_result(app, card):
    enter(app, "PIN", PIN)
    app.present()
    for _ in app.relay(card):
        app.wait(10)
    app.wait(60)
    says(app.screen, SURNAME)


def test_a_card_that_lies_on_the_phone_already_is_read(app, card):
    app.present()
    enter(app, "CAN", CAN)
    list(app.relay(card))
    says(app.screen, SURNAME)


def test_cancelling_in_the_handshake_costs_no_try(app, card):
    enter(app, "PIN", PIN)
    app.present()
    app.press("Cancel")
    list(app.relay(card))
    app.take_away()
    assert is_forgotten(app.screen) and card.handshakes == 1
    says(read(app, card), "3 tries left")


def test_nfc_turned_off_leads_to_the_settings(app, card):
    app.switch_nfc(on=False)
    says(app.screen, "NFC is turned off")
    app.press("Open Settings")
    assert app.screen.other_app == "android.settings.NFC_SETTINGS"
    app.switch_nfc(on=True)
    app.come_back()
    assert "NFC is turned off" not in app.screen
    says(read(app, card), SURNAME)


def test_a_phone_without_nfc_says_so(app):
    app.launch(has_nfc=False)
    says(app.screen, "This phone has no NFC")


def test_a_blank_card_is_named(app, connect):
    says(read(app, Wallet(connect(blank=True))), "cannot be read", "blank")


def test_the_verdict_follows_what_is_imported_and_removed(app, card, trust, csca, signer):
    def verdict():
        shown = read(app, card)
        says(shown, SURNAME)
        app.press("Done")
        return shown

    says(verdict(), "Not verified", "Import a CA")
    trust(pki.to_pem(pki.create_csca("DE", "Another CSCA").certificate))
    says(verdict(), "Unknown issuer", "It names CN=Utopia CSCA", "import it", "Import a CA")
    trust(csca.certificate.encoded)
    assert trust(csca.certificate.encoded).texts.count("Remove") == 2
    app.launch()
    says(verdict(), "Verified")
    says(trust(revocation.make_crl(csca, [signer.certificate])), "Revocation lists")
    says(verdict(), "Signer revoked", "Do not accept")
    app.press("Trusted issuers")
    for _ in range(3):
        app.press("Remove")
    says(app.screen, "None yet")
    app.back()
    says(verdict(), "Not verified")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "cannot be used"), (b"a letter", "cannot be used"), (bytes(8_000_001), "over 8 MB")],
    ids=["empty", "text", "huge"],
)
def test_a_bad_import_is_explained_and_loses_nothing(app, trust, csca, content, cause):
    trust(csca.certificate.encoded)
    shown = trust(content)
    says(shown, "Nothing was imported", cause, "Utopia CSCA")
    assert shown.texts.count("Remove") == 1


def test_a_damaged_store_gives_no_verdict_and_costs_no_try(app, card, trust, csca):
    trust(csca.certificate.encoded)
    (stored,) = Path(app.screen.storage).rglob("*.trust")
    stored.write_bytes(b"damaged")
    says(read(app, card, "PIN", PIN), "cannot be loaded", "remove any damaged file")
    assert card.sent == []
    app.press("Trusted issuers")
    says(app.screen, "A damaged file", "Remove")


@pytest.mark.parametrize(("number", "verdict"), [(NUMBER, "Cloned"), ("T22000130", "Altered")])
def test_a_copy_is_refused(app, connect, issued, trust, csca, number, verdict):
    copy, files = connect(blank=True), issued[1]
    changed = {DG1: files[DG1].replace(NUMBER.encode(), number.encode())}
    issuing.write_files(copy, files | changed, PROFILE)
    issuing.lock(copy)
    trust(csca.certificate.encoded)
    says(read(app, Wallet(copy)), verdict, "Do not accept")
    assert "Genuine" not in app.screen


def test_a_copy_that_denies_the_portrait_is_refused(app, connect, trust, csca, signer):
    copy = connect(blank=True)
    files_without_a_chip_key = issuing.build_files(PROFILE, read_card_access(copy), signer)
    denying = replace(PROFILE, access={DG2: pakem.Rights.DG3})
    issuing.write_files(copy, files_without_a_chip_key, denying)
    issuing.lock(copy)
    trust(csca.certificate.encoded)
    says(read(app, Wallet(copy)), "Portrait denied", "Do not accept", SURNAME)
    assert "Verified" not in app.screen


def wide_jpeg():
    Image.new("L", (4000, 8)).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("image", "why"),
    [(wide_jpeg(), "too large"), (b"\xff\xd8\xff", "damaged"), (b"\xff\x4f\xff\x51", "JPEG 2000")],
    ids=["wide", "cut", "jpeg2000"],
)
def test_the_rest_is_shown_without_a_usable_portrait(app, connect, signer, image, why):
    profile = replace(PROFILE, portrait=Portrait(image, 240, 320))
    issuing.issue(card := connect(blank=True), profile, signer, allow_defects=True)
    says(read(app, Wallet(card)), why, SURNAME)
    assert app.screen.picture is None


def test_text_from_a_card_stays_text(app, connect, signer, profile_path):
    markup = "%s $1 '&' http://example.org"
    text = profile_path.read_text().replace("[holder]", f'[holder]\nprofession = "{markup}"')
    profile_path.write_text(text)
    issuing.issue(card := connect(blank=True), load_profile(profile_path), signer)
    assert markup in read(app, Wallet(card)).texts


def test_a_read_outlives_a_change_of_theme(app, card):
    enter(app, "PIN", PIN)
    app.present()
    for step, _ in enumerate(app.relay(card)):
        if step == 4:
            app.configure("night")
    app.configure("notnight")
    says(app.screen, SURNAME)
    assert app.screen.picture and card.handshakes == 1


@pytest.mark.parametrize("way_out", ["Done", "back", "leave"])
def test_nothing_personal_is_kept(app, card, way_out):
    shown = read(app, card, "PIN", PIN)
    assert shown.is_secure and not is_forgotten(shown)
    if way_out == "Done":
        app.press(way_out)
    else:
        getattr(app, way_out)()
    assert is_forgotten(app.screen)

    files = [file for file in Path(shown.storage).rglob("*") if file.is_file()]
    kept = b"".join(file.read_bytes() for file in [app.log, *files])
    kept += bytes.fromhex(shown.saved_state)
    words = (SURNAME, "AASTROEM", NUMBER, PIN, CAN)
    traces = [word.encode(coding) for word in words for coding in ("utf-8", "utf-16-le")]
    assert [trace for trace in [*traces, PROFILE.portrait.image[-64:]] if trace in kept] == []


def test_leaving_the_app_drops_the_password(app, card):
    app.type("PIN:", PIN)
    assert PIN.encode("utf-16-le") not in bytes.fromhex(app.screen.saved_state)
    app.press("Read card")
    app.leave()
    app.come_back()
    assert app.tap(card) == [] and is_forgotten(app.screen)


def test_the_benchmark_screen_times_every_contestant(app):
    app.press("Benchmark")
    app.press("Quick run")
    says(app.screen, "Round 2", "Round 3", "Our ML-KEM", "Bouncy Castle", "Unwrap by function")
    means = [float(text.split("±")[0]) for text in app.screen.texts if "±" in text]
    assert len(means) == 12 and min(means) > 0


def test_leaving_the_benchmark_stops_it(app):
    app.press("Benchmark")
    app.press_and_leave("Full run")
    app.come_back()
    assert "Mean of" not in app.screen and "failed" not in app.screen
    assert app.screen.percent is None
