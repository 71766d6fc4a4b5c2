"""Ratings as packed arrays: what is stored of a replay, and what is read from it. No Django."""
