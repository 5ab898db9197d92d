#include <pakem/internal/metrics.h>

#include <pakem/internal/bytes.h>

#include <string.h>

#define FORMAT_VERSION 1

static uint32_t take_stack_peak(const struct pakem_port *port)
{
    return port->take_stack_peak != NULL ? port->take_stack_peak(port->context) : 0;
}

void pakem_metrics_start_lap(struct pakem_metrics *metrics)
{
    (void)take_stack_peak(metrics->port);
    metrics->lap_started = metrics->port->microseconds(metrics->port->context);
}

void pakem_metrics_end_lap(struct pakem_metrics *metrics, enum pakem_part part)
{
    const struct pakem_port *port = metrics->port;

    metrics->parts[part].microseconds += port->microseconds(port->context) - metrics->lap_started;
    /* Looking at the stack takes time, which belongs to no part. */
    uint32_t stack_bytes = take_stack_peak(port);

    if (stack_bytes > metrics->parts[part].stack_bytes) {
        metrics->parts[part].stack_bytes = stack_bytes;
    }
    metrics->lap_started = port->microseconds(port->context);
}

static void put(struct pakem_response *out, size_t length, uint32_t number)
{
    pakem_save(out->data + out->length, length, number);
    out->length += length;
}

void pakem_metrics_report(struct pakem_response *out, struct pakem_metrics *metrics,
                          uint32_t damaged_frames)
{
    put(out, 1, FORMAT_VERSION);
    put(out, 4, damaged_frames);
    for (uint32_t part = 0; part < PAKEM_PART_COUNT; part++) {
        put(out, 1, part);
        put(out, 4, metrics->parts[part].microseconds);
        put(out, 4, metrics->parts[part].stack_bytes);
    }
    memset(metrics->parts, 0, sizeof(metrics->parts));
}
