/*
 * Two Montgomery multiplications for the ATmega128 that differ only in their last step.
 * Both give r = a * b / 2^32 mod M, for M = 0xDCFB10F7 and a, b below M.
 *
 *   branching  subtracts M only when it must, so its time depends on a and b
 *   masked     always subtracts, either M or 0
 */

.equ M, 0xDCFB10F7
.equ M_PRIME, 0x39              /* -1/M mod 256 */

#define ZERO  r17
#define DIGIT r16               /* B[j], then the quotient digit */
#define CARRY r25
#define BYTE  r24
.equ T, 18                      /* the sum is r18 to r23 */

/* T[i] += BYTE * DIGIT + CARRY, and CARRY takes what is left over. */
.macro multiply_add i
    mul BYTE, DIGIT
    add r0, CARRY
    adc r1, ZERO
    add T + \i, r0
    adc r1, ZERO
    mov CARRY, r1
.endm

.macro add_carry
    add T + 4, CARRY
    adc T + 5, ZERO
    clr CARRY
.endm

/* Leaves a * b / 2^32, which is below 2M, in T[0..4]. */
.macro montgomery
    push r16
    push r17
    push r24
    push r25
    movw r30, r22
    movw r26, r20
    .irp register, ZERO, CARRY, T, T + 1, T + 2, T + 3, T + 4, T + 5
        clr \register
    .endr
    .rept 4
        ld DIGIT, X+
        .irp i, 0, 1, 2, 3
            ldd BYTE, Z + \i
            multiply_add \i
        .endr
        add_carry

        ldi BYTE, M_PRIME
        mul T, BYTE
        mov DIGIT, r0
        .irp i, 0, 1, 2, 3
            ldi BYTE, lo8(M >> (8 * \i))
            multiply_add \i
        .endr
        add_carry

        .irp i, 0, 1, 2, 3, 4   /* T[0] is now zero: divide by 256 */
            mov T + \i, T + \i + 1
        .endr
        clr T + 5
    .endr
.endm

/* Sets the carry if T < M. */
.macro compare
    clc
    .irp i, 0, 1, 2, 3, 4
        ldi BYTE, lo8(M >> (8 * \i))
        cpc T + \i, BYTE
    .endr
.endm

.macro store_and_return
    pop r31
    pop r30
    .irp i, 0, 1, 2, 3
        st Z+, T + \i
    .endr
    clr r1
    pop r17
    pop r16
    ret
.endm

    .text
    .global branching
branching:
    montgomery
    compare
    brcs 1f                     /* the leak: taken or not by the value of the secret */
    .irp i, 0, 1, 2, 3
        sbci T + \i, lo8(M >> (8 * \i))
    .endr
1:  store_and_return

    .global masked
masked:
    montgomery
    compare
    sbc CARRY, CARRY
    com CARRY                   /* 0xFF if T >= M, else 0 */
    clc
    .irp i, 0, 1, 2, 3
        ldi BYTE, lo8(M >> (8 * \i))
        and BYTE, CARRY
        sbc T + \i, BYTE
    .endr
    store_and_return
