/* A Unicorn hook that does to the stack what an interrupt before every instruction would. */
#include <string.h>
#include <unicorn/unicorn.h>

/* An exception frame with the FPU's registers, and a word to align it. */
#define FRAME_BYTES 108

struct interrupts {
    uint32_t count;
};

void interrupt(uc_engine *engine, uint64_t address, uint32_t size, void *state)
{
    struct interrupts *interrupts = state;
    uint8_t frame[FRAME_BYTES];
    uint32_t sp = 0;

    (void)address;
    (void)size;
    memset(frame, 0xA5, sizeof(frame));
    uc_reg_read(engine, UC_ARM_REG_SP, &sp);
    interrupts->count += uc_mem_write(engine, sp - FRAME_BYTES, frame, FRAME_BYTES) == UC_ERR_OK;
}
