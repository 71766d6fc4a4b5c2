"""A stored tournament as pages show it: `Display(load(tournament))`. Drafts are left out."""
