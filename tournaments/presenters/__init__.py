"""A stored tournament as pages show it, starting from `TournamentDisplay`. Drafts are left out."""
