/* The power model, as Unicorn hooks. recorder.py mirrors these structures. */
#include <unicorn/unicorn.h>

/* Registers are numbered r0 to r14, a gap for pc, then s0 to s31. */
#define FIRST_FPU_REGISTER 16
#define REGISTERS          48
#define SP                 13
#define LR                 14
#define PC                 15

/* What one instruction does to data. Sets have a bit for each register. */
struct effect {
    uint64_t written;
    uint64_t loaded;
    uint64_t stored;
    uint64_t bus_mask;
};

struct path {
    uint32_t *addresses;
    uint64_t capacity;
    uint64_t length;
};

struct recording {
    const struct effect *effects; /* One for each halfword of flash. */
    uint64_t flash_start;
    const uint32_t *path; /* The instructions that the window must run. */
    uint64_t path_length;
    uint8_t *weights;
    uint8_t *distances;
    uint64_t audit; /* Also checks, slowly, that no register changes unannounced. */

    uint64_t instructions;
    uint64_t samples;
    uint64_t unexplained; /* Counts what the audit found. */
    const struct effect *running;
    uint32_t bus;
    uint32_t registers[REGISTERS];
};

static int unicorn_name(int number)
{
    if (number >= FIRST_FPU_REGISTER) {
        return UC_ARM_REG_S0 + number - FIRST_FPU_REGISTER;
    }
    if (number >= SP) {
        return number == LR ? UC_ARM_REG_LR : UC_ARM_REG_SP;
    }
    return UC_ARM_REG_R0 + number;
}

static uint32_t read_register(uc_engine *engine, int number)
{
    uint32_t value = 0;

    uc_reg_read(engine, unicorn_name(number), &value);
    return value;
}

static unsigned bits_set(uint32_t value)
{
    value -= (value >> 1) & 0x55555555U;
    value = (value & 0x33333333U) + ((value >> 2) & 0x33333333U);
    return (((value + (value >> 4)) & 0x0f0f0f0fU) * 0x01010101U) >> 24;
}

static void add_sample(struct recording *recording, uint32_t value, unsigned distance)
{
    recording->weights[recording->samples] = (uint8_t)bits_set(value);
    recording->distances[recording->samples++] = (uint8_t)distance;
}

/* Gives how many of the data bus's lines change. */
static unsigned drive_bus(struct recording *recording, uint32_t value)
{
    unsigned distance = bits_set(recording->bus ^ value);

    recording->bus = value;
    return distance;
}

/* One sample for each word that the last instruction stored and each register that it wrote. */
static void finish_instruction(struct recording *recording, uc_engine *engine)
{
    const struct effect *effect = recording->running;

    if (effect == NULL) {
        return;
    }
    recording->running = NULL;
    for (uint64_t rest = effect->stored; rest != 0; rest &= rest - 1) {
        uint32_t value = recording->registers[__builtin_ctzll(rest)] & (uint32_t)effect->bus_mask;

        add_sample(recording, value, drive_bus(recording, value));
    }
    for (uint64_t rest = effect->written; rest != 0; rest &= rest - 1) {
        int number = __builtin_ctzll(rest);
        uint32_t value = read_register(engine, number);
        unsigned distance = bits_set(recording->registers[number] ^ value);

        if ((effect->loaded >> number) & 1) {
            distance += drive_bus(recording, value & (uint32_t)effect->bus_mask);
        }
        recording->registers[number] = value;
        add_sample(recording, value, distance);
    }
    for (int number = 0; recording->audit && number < REGISTERS; number++) {
        recording->unexplained +=
            number != PC && recording->registers[number] != read_register(engine, number);
    }
}

/* Stops at the window's end, or early where the run leaves the expected path. */
void record_instruction(uc_engine *engine, uint64_t address, uint32_t size, void *state)
{
    struct recording *recording = state;

    (void)size;
    finish_instruction(recording, engine);
    if (recording->instructions == recording->path_length ||
        recording->path[recording->instructions] != address) {
        uc_emu_stop(engine);
        return;
    }
    recording->instructions++;
    recording->running = &recording->effects[(address - recording->flash_start) / 2];
}

/* Takes over the registers of `leader`, which has run up to the window, and runs the window. */
uc_err record_window(struct recording *recording, uc_engine *engine, uc_engine *leader,
                     uint64_t return_address)
{
    uint32_t flags = 0;

    for (int number = 0; number < REGISTERS; number++) {
        if (number != PC) {
            recording->registers[number] = read_register(leader, number);
            uc_reg_write(engine, unicorn_name(number), &recording->registers[number]);
        }
    }
    uc_reg_read(leader, UC_ARM_REG_APSR, &flags);
    uc_reg_write(engine, UC_ARM_REG_APSR, &flags);
    recording->instructions = 0;
    recording->samples = 0;
    recording->bus = 0;

    uc_err status = uc_emu_start(engine, recording->path[0] | 1, return_address, 0, 0);

    finish_instruction(recording, engine);
    return status;
}

void list_instruction(uc_engine *engine, uint64_t address, uint32_t size, void *state)
{
    struct path *path = state;

    (void)size;
    if (path->length == path->capacity) {
        uc_emu_stop(engine);
        return;
    }
    path->addresses[path->length++] = (uint32_t)address;
}

/* For a hook on one address: stops before the visit that the counter names. */
void count_down(uc_engine *engine, uint64_t address, uint32_t size, void *state)
{
    uint64_t *visits_left = state;

    (void)address;
    (void)size;
    if (--*visits_left == 0) {
        uc_emu_stop(engine);
    }
}

/* Samples are at most 64, so a million traces fit the sums. */
void accumulate(uint32_t *restrict sums, uint32_t *restrict squares,
                const uint8_t *restrict samples, size_t count)
{
    enum {
        LANES = 16
    };
    size_t i = 0;

    /* A loop of fixed length is one that compilers vectorise at -O2. */
    for (; i + LANES <= count; i += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            sums[i + lane] += samples[i + lane];
            squares[i + lane] += (uint16_t)(samples[i + lane] * samples[i + lane]);
        }
    }
    for (; i < count; i++) {
        sums[i] += samples[i];
        squares[i] += (uint32_t)samples[i] * samples[i];
    }
}
