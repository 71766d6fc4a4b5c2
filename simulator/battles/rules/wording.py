"""Chances and counts in words that keep their meaning at the extremes."""

from decimal import Decimal
from math import ceil

from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from core.wording import decimal_number, percentage, plain_number, whole_number

_LARGE_NUMBERS = [
    ngettext_lazy("%(value)s million", "%(value)s million", "count"),
    ngettext_lazy("%(value)s billion", "%(value)s billion", "count"),
    ngettext_lazy("%(value)s trillion", "%(value)s trillion", "count"),
    ngettext_lazy("%(value)s quadrillion", "%(value)s quadrillion", "count"),
    ngettext_lazy("%(value)s quintillion", "%(value)s quintillion", "count"),
]
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def chance_in_words(chance: float) -> str:
    """Write a percentage that is 0% or 100% only for a certainty, or “1 in 12,523” if tiny."""
    if chance <= 0 or chance >= 1:
        return percentage(chance)
    if chance < 0.001:
        return _("1 in %(count)s") % {"count": count_in_words(round(1 / Decimal(chance)))}
    if chance > 0.999:
        return _("over %(chance)s") % {"chance": percentage(0.999, 1)}
    return percentage(chance, 1)


def count_in_words(count: int) -> str:
    """Write a count in full below a million, then as “16.3 quadrillion”, then as a power of ten."""
    if count < 10**6:
        return whole_number(count)
    mantissa, exponent = f"{Decimal(count):.2e}".split("e+")
    thousands, shift = divmod(int(exponent), 3)
    if thousands - 2 < len(_LARGE_NUMBERS):
        value = float(f"{mantissa}e{shift}")
        return _LARGE_NUMBERS[thousands - 2] % {"value": plain_number(value), "count": ceil(value)}
    return f"{decimal_number(float(mantissa), 2)} × {power_of_ten(int(exponent))}"


def power_of_ten(exponent: int) -> str:
    return f"10{str(exponent).translate(_SUPERSCRIPTS)}" if exponent > 1 else str(10**exponent)
