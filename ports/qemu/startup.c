/* From reset to main(), and the end of a program that faults. */
#include "memory.h"
#include "platform.h"
#include "semihosting.h"

#include <string.h>

#define FAULT_STATUS       REGISTER(0xE000ED28)
#define COPROCESSOR_ACCESS REGISTER(0xE000ED88)
#define MPU_CONTROL        REGISTER(0xE000ED94)
#define MPU_REGION_BASE    REGISTER(0xE000ED9C)
#define MPU_REGION_SETUP   REGISTER(0xE000EDA0)

#define MPU_ON_OVER_DEFAULT_MAP 5U
#define MPU_REGION_0            0x10U
#define MPU_FORBIDDEN(log2size) (1U << 28 | ((log2size)-1U) << 1 | 1U)
#define FAULT_MPU_DATA_ACCESS   0x12U
#define FPU_FULL_ACCESS         (0xFU << 20)

/* No frame is large enough to step over 16 MB. */
#define GUARD_LOG2_BYTES 24
#define MAX_ARGUMENTS    4

int main(int count, char **arguments);

_Noreturn void reset(void)
{
    char *arguments[MAX_ARGUMENTS];

#ifdef __ARM_FP
    COPROCESSOR_ACCESS = FPU_FULL_ACCESS;
#endif
    MPU_REGION_BASE = ((uintptr_t)stack_bottom - (1U << GUARD_LOG2_BYTES)) | MPU_REGION_0;
    MPU_REGION_SETUP = MPU_FORBIDDEN(GUARD_LOG2_BYTES);
    MPU_CONTROL = MPU_ON_OVER_DEFAULT_MAP;
    /* Interrupts only ever wake the processor; no handler runs. */
    __asm__ volatile("dsb; isb; cpsid i" : : : "memory");

    memcpy(data_start, data_in_flash, (uintptr_t)data_end - (uintptr_t)data_start);
    memset(data_end, 0, (uintptr_t)free_ram_start - (uintptr_t)data_end);
    for (void (*const *constructor)(void) = constructors_start; constructor != constructors_end;
         constructor++) {
        (*constructor)();
    }
    platform_exit(main(semihosting_arguments(arguments, MAX_ARGUMENTS), arguments));
}

_Noreturn void report_fault(void)
{
    platform_print((FAULT_STATUS & FAULT_MPU_DATA_ACCESS) != 0
                       ? "fault: stack overflow\n"
                       : "fault: bad instruction or address\n");
    platform_exit(2);
}

/* The old stack may be what failed, so start a new one. */
__attribute__((naked)) static void fault(void)
{
    __asm__("ldr r0, =stack_top; mov sp, r0; b report_fault");
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*reset)(void);
    void (*non_maskable)(void);
    void (*hard_fault)(void);
} vectors = {stack_top, reset, fault, fault};
