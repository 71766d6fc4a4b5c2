"""What a stage looks like on a page, worked out from its state alone."""
