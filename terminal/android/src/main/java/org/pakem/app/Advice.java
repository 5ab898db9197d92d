package org.pakem.app;

import android.content.res.Resources;
import java.io.IOException;
import java.util.concurrent.TimeoutException;
import org.pakem.Reading;
import org.pakem.app.Notice.Tone;
import org.pakem.base.PakemException;
import org.pakem.trust.Verification;

/** What to tell the holder about a failure or a verdict. The library knows no screens. */
final class Advice {
    private final Resources resources;

    Advice(Resources resources) {
        this.resources = resources;
    }

    /** Null for no failure. */
    Notice on(Exception failure) {
        if (failure instanceof PakemException) {
            return onKnown((PakemException) failure);
        }
        if (failure instanceof IOException) {
            return notice(Tone.BAD, R.string.store_failed, R.string.store_failed_advice);
        }
        if (failure instanceof TimeoutException) {
            return notice(Tone.CAUTION, R.string.no_card, R.string.no_card_advice);
        }
        return failure == null ? null
                : notice(Tone.BAD, R.string.unreadable, R.string.unexpected_advice);
    }

    private Notice onKnown(PakemException failure) {
        if (failure.tryMayBeSpent()) {
            return explained(R.string.broken_off, failure, R.string.try_at_stake_advice);
        }
        switch (failure.reason()) {
            case CARD_DISCONNECTED:
                return notice(Tone.CAUTION, R.string.card_lost, R.string.card_lost_advice);
            case WRONG_PIN:
                String left = failure.triesLeft() < 0 ? "" : tries(failure.triesLeft()) + ". ";
                return new Notice(Tone.BAD, R.string.wrong_pin,
                        left + resources.getString(R.string.wrong_pin_advice));
            case PIN_SUSPENDED:
                // Only the library's message tells whether the PIN just typed was wrong.
                return explained(R.string.suspended, failure, R.string.suspended_advice);
            case PIN_BLOCKED:
                return notice(Tone.BAD, R.string.blocked, R.string.blocked_advice);
            case WRONG_CAN:
                return notice(Tone.BAD, R.string.wrong_can, R.string.wrong_can_advice);
            case WRONG_MRZ:
                return notice(Tone.BAD, R.string.wrong_mrz, R.string.wrong_mrz_advice);
            case MALFORMED_PASSWORD:
            case UNSUPPORTED_ZONE:
                return new Notice(Tone.CAUTION, R.string.check_entry, failure.getMessage());
            case CHANNEL_LOST:
            case CARD_TOO_SLOW:
                return explained(R.string.broken_off, failure, R.string.broken_off_advice);
            case NO_CERTIFICATE:
                return explained(R.string.not_imported, failure, R.string.not_imported_advice);
            default:
                return explained(R.string.unreadable, failure, R.string.unreadable_advice);
        }
    }

    String tries(int left) {
        return resources.getQuantityString(R.plurals.tries_left, left, left);
    }

    Notice on(Reading reading) {
        Verification verification = reading.verification();
        switch (verification.verdict()) {
            case VERIFIED:
                return reading.hidesPortrait()
                        ? notice(Tone.BAD, R.string.hidden_portrait, R.string.hidden_advice)
                        : notice(Tone.GOOD, R.string.verified, R.string.verified_advice);
            case NOT_VERIFIED:
                return notice(Tone.CAUTION, R.string.not_verified, R.string.not_verified_advice);
            case UNKNOWN_ISSUER:
                return new Notice(Tone.CAUTION, R.string.unknown_issuer,
                        resources.getString(R.string.unknown_advice, verification.reason()));
            case UNSUPPORTED:
                return refused(R.string.unsupported, verification);
            case EXPIRED:
                return refused(R.string.expired, verification);
            case REVOKED:
                return refused(R.string.revoked, verification);
            case CLONE:
                return refused(R.string.clone, verification);
            default:
                return refused(R.string.altered, verification);
        }
    }

    private Notice refused(int title, Verification verification) {
        return new Notice(Tone.BAD, title,
                resources.getString(R.string.refused_advice, verification.reason()));
    }

    private Notice explained(int title, PakemException failure, int advice) {
        String text = failure.getMessage() + " " + resources.getString(advice);
        return new Notice(Tone.BAD, title, text);
    }

    Notice notice(Tone tone, int title, int advice) {
        return new Notice(tone, title, resources.getString(advice));
    }
}
