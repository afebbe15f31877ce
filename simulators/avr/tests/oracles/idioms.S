/* Source as people write it. Its bytes are compared with avr-gcc's; it is never run. */
#include <avr/io.h>
#define ACC r18
#define PAIR(low) r ## low
#define TWICE(x) \
    ((x) * 2)
#if defined(__AVR__) && TWICE(2) == 4 && !defined NOT_SET
#define WIDTH 3
#elif 1
#define WIDTH 4
#else
#error never
#endif

    .equ LIMBS, WIDTH + 1       ; a comment
    .set offset, 0              // another
zero = 2

.macro mac x, y, carry=zero
    mul \x, \y
    add ACC, r0 $ adc r19, r1
    adc r20, \carry
.endm

.macro load first:req count
    .if \count > 0
        ldd \first, Y + offset
        .set offset, offset + 1
        load \first+1, \count-1
    .endif
.endm

.macro wait name, rest:vararg
\name\()_loop: dec r24
    brne \name\()_loop
    .ifnb \rest
        .byte \rest
        .exitm
    .endif
    .ifc \name, short
        sec
    .elseif LIMBS == 4
        clc
    .else
        nop
    .endif
.endm

    .section .text
    .global start
    .type start, @function
start:
    in r0, _SFR_IO_ADDR(SREG)
    sts SPL, r28
    sbi _SFR_IO_ADDR(PORTB), 3
    ldi r30, lo8(table + 1)
    ldi r31, hi8(table + 1)
    subi r26, lo8(-(buffer))
    sbci r27, hi8(-(buffer))
    ldi r30, pm_lo8(start + 0x100)
    ldi r31, hi8(pm(start + 0x400))
    ldi r16, hlo8(0x123456)
    ldi r16, 'A'
    ldi r16, -1
    ldi r16, _BV(3) | 0b101 + 017
    ldi r16, 1 + 2 << 3 & 0x1F ^ ~0xFD
    lds PAIR(24), value
    load 4, LIMBS
    mac r4, r5
    mac r4 r6 r3
    mac y=r7, x=r8
    wait short
    wait long
    wait data, 1, 2
1:  .rept LIMBS
    .irp register, 2, 3
    push r\register
    .endr
    breq 1f
    .endr
    rjmp 1b
1:  .irpc digit, 123
    pop r1\digit
    .endr
    CLR R3 $ lsl r4 $ rol r5 $ tst r6 $ ser r17
    sbr r16, 3 $ cbr r16, 3
    brlo 1b $ brsh .+2 $ brbs 3, 1b $ bset 6
    ldd r0, Z+0 $ ld r0, -Y $ lpm r0, Z
    .ifdef LIMBS
    call start
    .endif
    .ifndef LIMBS
    jmp start
    .endif
table:
    .byte 1, -2, 3 < 4, end - table
    .word 0x1234, table, pm(start + 2)
    .long 0x12345678
    .int 7
    .ascii "a;b//c\n", "\x41\101"
    .asciz "z"
    .balign 4
    .fill 2, 2, 0xABCD
    .space 3, 7
    .p2align 1
end:
    .size start, . - start

    .data
value:
    .word 5
    .section .bss
buffer:
