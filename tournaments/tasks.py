from tournaments.services.rounds import pair_dutch_round  # noqa: F401  (declared by its service)
