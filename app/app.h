/* The parts of the Zephyr port. Those that can fail give zero on success. */
#ifndef APP_APP_H
#define APP_APP_H

#include <pakem/port.h>

#include <stdbool.h>

int app_link_open(void);
void app_link_send(void *context, const uint8_t *bytes, size_t length);
int app_link_receive(void *context, uint8_t *out, size_t capacity, bool may_wait);

int app_random(void *context, uint8_t *out, size_t length);

/* Fills in the port's read, program, erase and geometry. */
int app_storage_open(struct pakem_port *port);

/* Whatever waits or takes long feeds the watchdog at least this often. */
#define APP_FEED_MILLISECONDS 1000U

int app_watchdog_start(void);
void app_watchdog_feed(void);

uint32_t app_take_stack_peak(void *context);

#endif
