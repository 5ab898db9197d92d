/* One card on the rig, and the rules that hold whatever it is sent. */
#ifndef FUZZ_BENCH_H
#define FUZZ_BENCH_H

#include "input.h"
#include "rig.h"
#include "terminal.h"

#include <pakem/card.h>

#define BLOCK_BYTES 16384
#define FLASH_BYTES (3 * BLOCK_BYTES)

extern struct rig rig;
extern struct pakem_card card;
extern uint8_t flash[FLASH_BYTES];

void erase_everything(void);
/* Each call gives the same card afresh. */
void insert_blank_card(void);
void insert_issued_card(void);

/* Plays a terminal that knows the password, without the cost of the handshake. */
void open_channel(enum pakem_password password, uint8_t key_bytes);

/* Sends a command, protected if there is a channel, and gives the plain answer. */
uint16_t send_command(struct message *answer, const struct pakem_command *command);

/* `data` has DATA_ROOM. Gives the step's first byte, whose lowest three bits are still unused. */
uint8_t take_command(struct pakem_command *command, uint8_t *data, struct pakem_span *input);

/* Sends the commands, resets and power cuts that the input describes. */
void play(struct pakem_span input);

#endif
