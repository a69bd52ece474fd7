"""Reading a guest list as people paste or save it."""
