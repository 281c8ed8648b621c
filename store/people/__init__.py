"""Who is who: one person behind several nicknames and ids."""
