"""All that touches the database. Its functions block, so they are given to `Database.run`."""
