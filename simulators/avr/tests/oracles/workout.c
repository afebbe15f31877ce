/* Exercises what compiled code uses: wide and signed arithmetic, floats, tables in flash, recursion,
 * calls through pointers and the C library. */
#include <avr/pgmspace.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const uint8_t primes[] PROGMEM = {2, 3, 5, 7, 11, 13, 17, 19};
int16_t values[40] = {-5, 9};
char text[40];
volatile int64_t wide;
volatile float real;

static int compare(const void *a, const void *b) { return *(const int16_t *)a - *(const int16_t *)b; }

static uint16_t fibonacci(uint8_t n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

uint8_t workout(uint16_t seed) {
    uint32_t state = seed;
    for (uint8_t i = 2; i < 40; i++) {
        state = state * 1664525 + 1013904223;
        values[i] = (int8_t)(state >> 24) * (int8_t)pgm_read_byte(primes + i % 8);
        wide = wide * -31 % 1000000007 + (int32_t)state / values[1];
        real += sqrt(state) * sin(values[i]);
    }
    qsort(values, 40, sizeof *values, compare);
    snprintf(text, sizeof text, "%u %s", fibonacci(12), values[0] <= values[39] ? "sorted" : "?");
    return strcmp(text, "144 sorted") == 0;
}

int main(void) { return workout(1); }
