<resources>
    <string name="app_name">PAKEM Reader</string>

    <string name="entry_title">Read an identity card</string>
    <string name="entry_help">Any of its three passwords opens the card. Nothing that is read stays on this phone.</string>
    <string name="pin">PIN</string>
    <string name="can">CAN</string>
    <string name="mrz">MRZ</string>
    <string name="pin_label">PIN: the holder’s six digits</string>
    <string name="can_label">CAN: the six digits printed on the card</string>
    <string name="number">Document number</string>
    <string name="number_label">Document number, or the whole zone</string>
    <string name="birth">Date of birth</string>
    <string name="expiry">Date of expiry</string>
    <string name="date_hint">YYYY-MM-DD</string>
    <string name="read">Read card</string>

    <string name="hold_card">Hold the card to the phone</string>
    <string name="hold_card_advice">Lay it flat against the back, and move it slowly until reading starts.</string>
    <string name="keep_still">Keep the card still</string>
    <string name="opening_channel">Opening a post-quantum channel…</string>
    <string name="reading">Reading %s…</string>
    <string name="reading_portrait">Reading the portrait (%s)…</string>
    <string name="cancel">Cancel</string>

    <string name="no_nfc">This phone has no NFC</string>
    <string name="no_nfc_advice">Use a phone that has it to read a card.</string>
    <string name="nfc_off">NFC is turned off</string>
    <string name="nfc_advice">Turn it on in Settings, then come back.</string>
    <string name="open_settings">Open Settings</string>

    <string name="check_entry">Check what you typed</string>
    <string name="empty_field">Fill in the field “%s”.</string>
    <string name="no_card">No card came</string>
    <string name="no_card_advice">The password was dropped, so that it cannot reach the wrong card. Type it again.</string>
    <string name="card_lost">The card moved away</string>
    <string name="card_lost_advice">Hold it to the phone again, and keep it still. No try was spent.</string>
    <string name="broken_off">The read broke off</string>
    <string name="broken_off_advice">Try again, and keep the card still.</string>
    <string name="try_at_stake_advice">Type the PIN again, and keep the card still. If that was its last try, the PIN may be blocked.</string>
    <string name="wrong_pin">Wrong PIN</string>
    <string name="wrong_pin_advice">Type it again, or use the CAN.</string>
    <string name="suspended">The PIN is suspended</string>
    <string name="suspended_advice">Enter the right PIN together with the CAN. Another wrong PIN blocks it.</string>
    <string name="blocked">The PIN is blocked</string>
    <string name="blocked_advice">No tries left. The card’s issuer can unblock it with the PUK. The CAN or the MRZ still reads the card.</string>
    <string name="wrong_can">Wrong CAN</string>
    <string name="wrong_can_advice">Compare it with the six digits printed on the card.</string>
    <string name="wrong_mrz">These details do not open the card</string>
    <string name="wrong_mrz_advice">Compare the number and both dates with the card.</string>
    <string name="unreadable">This card cannot be read</string>
    <string name="unreadable_advice">Check that it is an issued PAKEM card, and that no other card is near.</string>
    <string name="unexpected_advice">Something unexpected went wrong. Try again, or ask the card’s issuer.</string>
    <string name="store_failed">The trusted issuers cannot be loaded</string>
    <string name="store_failed_advice">Under Trusted issuers, remove any damaged file and import it again.</string>
    <plurals name="tries_left">
        <item quantity="one">%d try left</item>
        <item quantity="other">%d tries left</item>
    </plurals>

    <string name="verified">Verified</string>
    <string name="verified_advice">A trusted issuer signed this data, and it is unaltered.</string>
    <string name="hidden_portrait">Portrait denied</string>
    <string name="hidden_advice">Do not accept this document. The card denies its portrait, and has not proved that it is no copy.</string>
    <string name="not_verified">Not verified</string>
    <string name="not_verified_advice">This app trusts no issuer yet, so anyone could have written this data. Import the issuer’s CA, then read the card again.</string>
    <string name="unknown_issuer">Unknown issuer</string>
    <string name="unknown_advice">No CA that you trust vouches for this data. %s If the issuer’s CA is missing, get it from an official source, import it, and read the card again.</string>
    <string name="import_ca">Import a CA</string>
    <string name="unsupported">Cannot be checked</string>
    <string name="expired">Expired</string>
    <string name="revoked">Signer revoked</string>
    <string name="clone">Cloned chip</string>
    <string name="altered">Altered data</string>
    <string name="refused_advice">Do not accept this document. %s</string>

    <string name="portrait">Portrait</string>
    <string name="no_portrait">The card gave none.</string>
    <string name="jpeg_2000">It is a JPEG 2000 picture, which Android cannot show.</string>
    <string name="bad_portrait">It is damaged, or too large to show.</string>
    <string name="no_holder">No readable name</string>
    <string name="zone_date">%s (YYMMDD)</string>
    <string name="nationality_and_sex">Nationality and sex</string>
    <string name="document">Document number and issuing state</string>
    <string name="zone_name">Name in the machine-readable zone</string>
    <string name="chip">Chip</string>
    <string name="chip_genuine">Genuine. %s</string>
    <string name="chip_clone">Clone. %s</string>
    <string name="chip_unchecked">Not checked. %s</string>
    <string name="signer">Signer named by the card</string>
    <string name="channel">Channel</string>
    <string name="note">Note</string>
    <string name="done">Done</string>

    <string name="authorities">Trusted issuers</string>
    <string name="authorities_help">A card is verified only if one of these CAs vouches for it. Import certificates, revocation lists and master lists only from a source that you trust.</string>
    <string name="no_files">None yet.</string>
    <string name="import_file">Import a file</string>
    <string name="remove">Remove</string>
    <string name="imported">Imported</string>
    <string name="imported_advice">Go back and read the card.</string>
    <string name="not_imported">Nothing was imported</string>
    <string name="not_imported_advice">Choose the issuer’s CA certificate, such as csca.pem.</string>
    <string name="copy_failed">The file could not be copied. Save it on the phone, check for free space, and try again.</string>
    <string name="damaged_file">A damaged file</string>
    <string name="no_ca_inside">Revocation lists or signers’ certificates, and no CA</string>
    <string name="more_cas">and %d more</string>
    <string name="skipped">Unusable items, left out: %d</string>

    <string name="benchmark">Benchmark</string>
    <string name="benchmark_title">Kyber and ML-KEM</string>
    <string name="benchmark_help">Makes a key pair, wraps a session key and unwraps it, with Kyber768 of rounds 2 and 3 and with ML-KEM-768.</string>
    <string name="quick">Quick run</string>
    <string name="full">Full run: 30 × 1,000</string>
    <string name="failed">The benchmark failed</string>
</resources>
