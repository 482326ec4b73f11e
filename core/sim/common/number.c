#include "core/sim/common/number.h"

#include <stdint.h>

/* digits * 10^exponent */
typedef struct decimal {
    uint64_t digits;
    int64_t exponent;
} decimal;

/* Steps past a sign, and says whether it was a minus. Word processors type U+2212 for one. */
static bool take_sign(sim_text *text)
{
    const char *at = text->start;
    if (at < text->end && (*at == '-' || *at == '+'))
        return *text->start++ == '-';
    if (sim_text_length(*text) < 3 || at[0] != '\xE2' || at[1] != '\x88' || at[2] != '\x92')
        return false;
    text->start += 3;
    return true;
}

/* Digits past the nineteenth are dropped: they are far below what a float keeps. */
static size_t take_digits(sim_text *text, bool are_decimals, decimal *number)
{
    const char *first = text->start;
    for (; text->start < text->end && sim_is_digit(*text->start); text->start++) {
        if (number->digits < 1000000000000000000u) {
            number->digits = number->digits * 10 + (uint64_t)(*text->start - '0');
            number->exponent -= are_decimals;
        } else {
            number->exponent += !are_decimals;
        }
    }
    return (size_t)(text->start - first);
}

static bool take_exponent(sim_text *text, decimal *number)
{
    if (text->start == text->end || sim_lower(*text->start) != 'e')
        return true;
    text->start++;
    bool negative = take_sign(text);
    decimal power = {0};
    size_t length = take_digits(text, false, &power);
    int64_t size = power.digits < INT32_MAX ? (int64_t)power.digits : INT32_MAX;
    number->exponent += negative ? -size : size;
    return length > 0;
}

/* Powers of ten up to 10^22 are exact in a double, so up to 15 digits are rounded only once
 * (Clinger 1990). Longer numbers are off by a few bits of a double, which a float never shows but
 * at a tie. Trailing zeros go first, so that every spelling of a number gives the same bits. */
static double to_double(decimal number)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    enum { EXACT = 22, BEYOND_ANY_DOUBLE = 400 };
    for (; number.digits >> 53 != 0 && number.digits % 10 == 0; number.digits /= 10)
        number.exponent++;
    double value = (double)number.digits;
    int64_t left = number.exponent < 0 ? -number.exponent : number.exponent;
    for (left = left < BEYOND_ANY_DOUBLE ? left : BEYOND_ANY_DOUBLE; left > 0; left -= EXACT) {
        double power = powers[left < EXACT ? left : EXACT];
        value = number.exponent < 0 ? value / power : value * power;
    }
    return value;
}

bool sim_number_parse(sim_text text, char point, double *number)
{
    decimal parsed = {0};
    bool negative = take_sign(&text);
    size_t length = take_digits(&text, false, &parsed);
    if (text.start < text.end && *text.start == point) {
        text.start++;
        length += take_digits(&text, true, &parsed);
    }
    if (length == 0 || !take_exponent(&text, &parsed) || text.start != text.end)
        return false;
    double size = to_double(parsed);
    *number = negative ? -size : size;
    return true;
}
