"""Testing and tuning the rating systems on a history."""
