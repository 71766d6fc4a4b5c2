"""Who should play whom. Players are rows of a `Pool`, and nothing here knows about Django."""
