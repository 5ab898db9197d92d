/* Code whose cost is known by counting, to check the instruments against. */
#ifdef __thumb2__

/* 2 * rounds instructions, besides the return. */
__attribute__((naked)) void known_loop(__attribute__((unused)) unsigned rounds)
{
    __asm__("1: subs r0, #1; bne 1b; bx lr");
}

/* 64 * rounds instructions. An emulator gets through them much faster. */
__attribute__((naked)) void known_long_loop(__attribute__((unused)) unsigned rounds)
{
    __asm__("1: .rept 62; nop; .endr; subs r0, #1; bne 1b; bx lr");
}

/* Writes the word `bytes` below the stack pointer. */
__attribute__((naked)) void known_stack(__attribute__((unused)) unsigned bytes)
{
    __asm__("sub sp, r0; str r0, [sp]; add sp, r0; bx lr");
}

/* Counts the odd bytes. Each load is in an IT block and may be the first on its page. */
__attribute__((naked)) void known_conditional_loads(__attribute__((unused)) const char *bytes,
                                                    __attribute__((unused)) unsigned length)
{
    __asm__("movs r2, #0\n"
            "1: cmp r0, r0; ite eq; ldrbeq r3, [r0], #1; movne r3, #0; b 2f\n"
            "2: and r3, #1; add r2, r3; subs r1, #1; bne 1b\n"
            "mov r0, r2; bx lr");
}

/* Gives 1. Its IT block goes on into a page of code that has not been fetched yet. */
__attribute__((naked)) void known_condition_across_pages(void)
{
    __asm__("movs r0, #1; b 1f\n"
            ".balign 1024; .skip 1022\n"
            "1: it eq; moveq r0, #0; bx lr");
}

#endif
