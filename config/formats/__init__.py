"""Where a language writes dates otherwise than Django would."""
