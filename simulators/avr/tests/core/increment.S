    .data
value:
    .byte 41, 0

    .text
    .global increment
increment:
    lds r24, value
    inc r24
    ret
