"""Moving a whole league out to an archive, and in from one."""
