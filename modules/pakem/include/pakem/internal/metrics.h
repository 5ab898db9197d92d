/* Time and stack for each part of a handshake, in measuring builds. */
#ifndef PAKEM_INTERNAL_METRICS_H
#define PAKEM_INTERNAL_METRICS_H

#include <pakem/internal/apdu.h>
#include <pakem/port.h>

/* These numbers are sent to the terminal. */
enum pakem_part {
    PAKEM_PART_SETUP,       /* Select and step 1 */
    PAKEM_PART_KEYGEN,      /* with hiding; ahead of step 2 if the card was idle */
    PAKEM_PART_TAKE_TRY,    /* step 2 */
    PAKEM_PART_PASSWORD,    /* step 2: CPace and e */
    PAKEM_PART_MASK,        /* step 2 */
    PAKEM_PART_HASH_AHEAD,  /* between steps 2 and 3 if the card was idle */
    PAKEM_PART_DECAPS,      /* step 3 */
    PAKEM_PART_DERIVE,      /* step 3 */
    PAKEM_PART_RESTORE_TRY, /* step 3 */
    PAKEM_PART_COUNT,
};

struct pakem_metrics {
    const struct pakem_port *port;
    uint64_t lap_started;
    struct {
        uint32_t microseconds;
        uint32_t stack_bytes;
    } parts[PAKEM_PART_COUNT];
};

#ifdef CONFIG_PAKEM_METRICS
#define PAKEM_LAP_START(card) pakem_metrics_start_lap(&(card)->metrics)
#define PAKEM_LAP(card, part) pakem_metrics_end_lap(&(card)->metrics, part)
#else
#define PAKEM_LAP_START(card) ((void)0)
#define PAKEM_LAP(card, part) ((void)0)
#endif

void pakem_metrics_start_lap(struct pakem_metrics *metrics);
/* Also starts the next. */
void pakem_metrics_end_lap(struct pakem_metrics *metrics, enum pakem_part part);

/* Writes the totals since the last report, and clears them. */
void pakem_metrics_report(struct pakem_response *out, struct pakem_metrics *metrics,
                          uint32_t damaged_frames);

#endif
