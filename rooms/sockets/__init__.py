"""The open sockets: one connection, those of a table, and who is sent what."""
