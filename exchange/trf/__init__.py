"""FIDE's Tournament Report File: TRF16, with the usual extensions for events under way."""
