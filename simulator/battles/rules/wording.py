"""Chances and counts in words that keep their meaning at the extremes."""

from decimal import Decimal

_LARGE_NUMBERS = ["million", "billion", "trillion", "quadrillion", "quintillion"]
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def chance_in_words(chance: float) -> str:
    """A percentage that reads 0% or 100% only for a certainty; a long shot reads “1 in 12,523”."""
    if chance <= 0 or chance >= 1:
        return f"{chance:.0%}"
    if chance < 0.001:
        return f"1 in {count_in_words(round(1 / Decimal(chance)))}"
    return "over 99.9%" if chance > 0.999 else f"{chance:.1%}"


def count_in_words(count: int) -> str:
    """In full below a million, then as “16.3 quadrillion”, then with a power of ten."""
    if count < 10**6:
        return f"{count:,}"
    mantissa, _, exponent = f"{Decimal(count):.2e}".partition("e+")
    thousands, shift = divmod(int(exponent), 3)
    if thousands - 2 < len(_LARGE_NUMBERS):
        return f"{float(mantissa) * 10**shift:.3g} {_LARGE_NUMBERS[thousands - 2]}"
    return f"{mantissa} × {power_of_ten(int(exponent))}"


def power_of_ten(exponent: int) -> str:
    return f"10{str(exponent).translate(_SUPERSCRIPTS)}" if exponent > 1 else str(10**exponent)
