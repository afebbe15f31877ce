/* Calls, recursion, byte and long arithmetic, tables, a switch and the 16-bit multiplier. */
#include <stdint.h>

#define PORT(address) (*(volatile uint16_t *)(address))

static const uint8_t text[] = "Montgomery multiplication";
uint16_t product[16];
int16_t sorted[12];
uint32_t checks[4];

static uint32_t crc32(const uint8_t *data, int length) {
    uint32_t crc = ~0ul;
    while (length--) {
        crc ^= *data++;
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320ul : 0);
    }
    return ~crc;
}

static uint16_t fibonacci(uint16_t n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

static int16_t scramble(int16_t value, uint8_t how) {
    switch (how & 7) {
    case 0: return value >> 3;
    case 1: return (int8_t)value;
    case 2: return value << 8 | (uint16_t)value >> 8;
    case 3: return -value;
    case 4: return value ^ 0x5A5A;
    default: return value + 0x3039;
    }
}

/* Product scanning: SUMEXT is added up after every MAC. */
static void multiply(volatile const uint16_t *a, volatile const uint16_t *b) {
    uint32_t carried = 0;
    for (int column = 0; column < 16; column++) {
        uint16_t overflows = 0;
        PORT(0x13A) = carried;
        PORT(0x13C) = carried >> 16;
        for (int i = column < 8 ? 0 : column - 7; i <= column && i < 8; i++) {
            PORT(0x134) = a[i];
            PORT(0x138) = b[column - i];
            overflows += PORT(0x13E);
        }
        product[column] = PORT(0x13A);
        carried = PORT(0x13C) | (uint32_t)overflows << 16;
    }
}

int main(void) {
    checks[0] = crc32(text, sizeof text);
    checks[1] = fibonacci(text[0] & 15);
    int16_t value = checks[0];
    for (int i = 0; i < 12; i++) {
        int at = i;
        value = scramble(value + checks[0], text[i]);
        for (; at > 0 && sorted[at - 1] > value; at--) sorted[at] = sorted[at - 1];
        sorted[at] = value;
    }
    multiply((uint16_t *)sorted, (uint16_t *)sorted + 4);
    PORT(0x132) = sorted[0];
    PORT(0x138) = sorted[11];
    checks[2] = PORT(0x13A) | (uint32_t)PORT(0x13C) << 16;
    checks[3] = PORT(0x13E);
    return product[7];
}
