"""Who should play whom. Players are rows of a `Pool`."""
