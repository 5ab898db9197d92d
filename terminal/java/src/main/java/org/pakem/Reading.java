package org.pakem;

import java.time.Instant;
import org.pakem.crypto.Suite;
import org.pakem.icao.Document;
import org.pakem.icao.LdsFile;
import org.pakem.trust.Chip;
import org.pakem.trust.Verdict;
import org.pakem.trust.Verification;

/** What a card gave, and what that is worth. */
public final class Reading {
    private final Document document;
    private final Verification verification;
    private final Suite suite;
    private final Instant time;

    Reading(Document document, Verification verification, Suite suite, Instant time) {
        this.document = document;
        this.verification = verification;
        this.suite = suite;
        this.time = time;
    }

    /** It is there whatever the verdict. */
    public Document document() {
        return document;
    }

    public Verification verification() {
        return verification;
    }

    /** Whether the verdict is VERIFIED, and the card does not hide its portrait. */
    public boolean accepted() {
        return verification.verdict() == Verdict.VERIFIED && !hidesPortrait();
    }

    /**
     * The card denies DG2, and is not known to be genuine. Nobody signs a lock, and by this one a
     * copy could hide that its bearer has another face.
     */
    public boolean hidesPortrait() {
        return document.locked().contains(LdsFile.DG2)
                && verification.chip().state() != Chip.GENUINE;
    }

    /** Null if one of JMRTD's own handshakes opened the channel. */
    public Suite suite() {
        return suite;
    }

    public Instant time() {
        return time;
    }
}
