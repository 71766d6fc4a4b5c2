"""Testing and tuning the rating systems on a history. Nothing here knows about Django."""
