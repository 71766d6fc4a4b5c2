"""Readers and writers of other formats: bytes in, plain data out, and back again."""
