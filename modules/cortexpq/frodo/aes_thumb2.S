/* cpq_frodo_aes_finish(out, left, right, aes) of aes.h. The state alternates between two banks. */

#define ROUND_KEY(round) (1024 + 16 * (round))

    .syntax unified
    .thumb

byte0 .req r0
byte1 .req r1
byte2 .req r2
aes   .req r3
byte3 .req r12
key   .req lr

/*
 * Looks up the diagonal that ShiftRows brings into one column, and the round key's word. The loads
 * stand together, so that all but the first take one cycle.
 */
.macro look_up load, out, a, b, c, d, key_offset
    uxtb    byte0, \a
    uxtb    byte1, \b, ror #8
    uxtb    byte2, \c, ror #16
    lsr     byte3, \d, #24
    \load   byte0, [aes, byte0, lsl #2]
    \load   byte1, [aes, byte1, lsl #2]
    \load   byte2, [aes, byte2, lsl #2]
    \load   byte3, [aes, byte3, lsl #2]
    ldr     \out, [key, #\key_offset]
.endm

.macro column load, out, a, b, c, d, key_offset
    look_up \load, \out, \a, \b, \c, \d, \key_offset
    eor     \out, \out, byte0
    eor     \out, \out, byte1, ror #24
    eor     \out, \out, byte2, ror #16
    eor     \out, \out, byte3, ror #8
.endm

.macro round load, number, out0, out1, out2, out3, in0, in1, in2, in3
    column  \load, \out0, \in0, \in1, \in2, \in3, ROUND_KEY(\number)
    column  \load, \out1, \in1, \in2, \in3, \in0, ROUND_KEY(\number) + 4
    column  \load, \out2, \in2, \in3, \in0, \in1, ROUND_KEY(\number) + 8
    column  \load, \out3, \in3, \in0, \in1, \in2, ROUND_KEY(\number) + 12
.endm

    .section .text.cpq_frodo_aes_finish, "ax", %progbits
    .global cpq_frodo_aes_finish
    .type cpq_frodo_aes_finish, %function
cpq_frodo_aes_finish:
    push    {r0, r4-r11, lr}
    ldm     r1, {r4-r7}
    ldm     r2, {r8-r11}
    eors    r4, r8
    eors    r5, r9
    eors    r6, r10
    eors    r7, r11

    mov     key, aes                    @ moves on by two round keys per turn
    round   ldr, 3, r8, r9, r10, r11, r4, r5, r6, r7
1:  round   ldr, 4, r4, r5, r6, r7, r8, r9, r10, r11
    round   ldr, 5, r8, r9, r10, r11, r4, r5, r6, r7
    add     key, #32
    sub     r0, key, aes
    cmp     r0, #3 * 32
    bne     1b

    adds    aes, #1                     @ the second byte of an entry is the plain S-box
    round   ldrb, (10-6), r4, r5, r6, r7, r8, r9, r10, r11
    pop     {r0}
    stm     r0!, {r4-r7}
    pop     {r4-r11, pc}
    .size cpq_frodo_aes_finish, . - cpq_frodo_aes_finish
