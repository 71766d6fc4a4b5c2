"""Reads a sheet's rows into matches or players, and lays matches out for export."""
