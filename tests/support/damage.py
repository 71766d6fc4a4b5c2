"""Ways to damage a file."""

ODD_VALUES = [
    *(None, True, False, "", [], {}, [[]], -1, 0, 1, 2, 3, 50, 10**30, 1.5, float("nan"), "\0"),
    *("open", "complete", "skip", "swiss", "round robin", "double elimination", "9e99-1", "0--1"),
    *("0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00"),
]


def with_damaged_bytes(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        junk = rng.choice([rng.randbytes(1), bytes([rng.choice(b" 0123456789wb=+-UHZ\r")])])
        end = rng.choice([at, at + 1, at + 1, at + 1, at + 10, len(data)])
        data[at:end] = junk
    return bytes(data)
