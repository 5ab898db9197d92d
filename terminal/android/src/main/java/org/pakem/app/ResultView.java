package org.pakem.app;

import android.content.Context;
import android.content.Intent;
import android.view.View;
import android.view.ViewGroup;
import android.widget.ImageView;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.pakem.icao.Document;
import org.pakem.icao.Portrait;
import org.pakem.icao.Zone;
import org.pakem.trust.Chip;
import org.pakem.trust.Verdict;
import org.pakem.trust.Verification;

/** Fills R.layout.result: the verdict first, then the holder, then how it was checked. */
final class ResultView implements View.OnClickListener {
    private final View view;
    private final Context context;
    private final Advice advice;

    ResultView(View view) {
        this.view = view;
        context = view.getContext();
        advice = new Advice(view.getResources());
    }

    void show(Attempt attempt) {
        Verification verification = attempt.reading.verification();
        View box = view.findViewById(R.id.verdict);
        Notice.show(box, advice.on(attempt.reading));
        Verdict verdict = verification.verdict();
        if (verdict == Verdict.UNKNOWN_ISSUER || verdict == Verdict.NOT_VERIFIED) {
            Notice.offer(box, R.string.import_ca, this);
        }
        showPortrait(attempt);
        showHolder(attempt.reading.document());
        showChecks(attempt, verification);
    }

    @Override
    public void onClick(View button) {
        context.startActivity(new Intent(context, AuthoritiesActivity.class));
    }

    private void showPortrait(Attempt attempt) {
        ImageView image = view.findViewById(R.id.portrait);
        image.setImageBitmap(attempt.portrait);
        image.setClipToOutline(true);
        Views.show(image, attempt.portrait != null);
        if (attempt.portrait == null) {
            Portrait portrait = attempt.reading.document().portrait();
            int why = portrait == null ? R.string.no_portrait
                    : portrait.isJpeg2000() ? R.string.jpeg_2000 : R.string.bad_portrait;
            row(R.id.data, R.string.portrait, context.getString(why));
        }
    }

    private void showHolder(Document document) {
        Zone zone = document.holder();
        if (zone == null) {
            Views.setText(view, R.id.surname, context.getString(R.string.no_holder));
            return;
        }
        // DG11 has the name in its own script, and the whole date of birth.
        Map<String, String> details = new LinkedHashMap<>(document.details());
        Views.setText(view, R.id.surname, take(details, "surname", zone.surname()));
        Views.setText(view, R.id.given_names, take(details, "given_names", zone.givenNames()));
        String shortBirth = context.getString(R.string.zone_date, zone.birthDate());
        row(R.id.beside, R.string.birth, take(details, "birth_date", shortBirth));
        row(R.id.beside, R.string.nationality_and_sex, zone.nationality() + " · " + zone.sex());

        LocalDate lastDay = zone.lastDay(LocalDate.now());
        row(R.id.data, R.string.document, zone.documentNumber() + " · " + zone.issuingState());
        row(R.id.data, R.string.expiry, lastDay == null ? zone.expiryDate() : lastDay.toString());
        row(R.id.data, R.string.zone_name, zone.surname() + ", " + zone.givenNames());
        for (Map.Entry<String, String> detail : details.entrySet()) {
            String name = detail.getKey().replace('_', ' ');
            String label = name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
            row(R.id.data, label, detail.getValue());
        }
    }

    private static String take(Map<String, String> details, String name, String otherwise) {
        return details.containsKey(name) ? details.remove(name) : otherwise;
    }

    private void showChecks(Attempt attempt, Verification verification) {
        Chip chip = verification.chip().state();
        int state = chip == Chip.GENUINE ? R.string.chip_genuine
                : chip == Chip.CLONE ? R.string.chip_clone : R.string.chip_unchecked;
        row(R.id.checks, R.string.chip, context.getString(state, verification.chip().reason()));
        if (attempt.pinTries >= 0) {
            row(R.id.checks, R.string.pin, advice.tries(attempt.pinTries));
        }
        if (verification.signer() != null) {
            row(R.id.checks, R.string.signer, verification.signer());
        }
        row(R.id.checks, R.string.channel, attempt.reading.suite().toString());
        for (String note : verification.notes()) {
            row(R.id.checks, R.string.note, note);
        }
    }

    private void row(int list, int label, String value) {
        row(list, context.getString(label), value);
    }

    private void row(int list, String label, String value) {
        View row = Views.add(view.<ViewGroup>findViewById(list), R.layout.row);
        Views.setText(row, R.id.label, label);
        Views.setText(row, R.id.value, value);
    }
}
