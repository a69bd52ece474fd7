"""The clock that the running parts are given, and what is built on it."""
