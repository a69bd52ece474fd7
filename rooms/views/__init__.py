"""The pages and JSON routes, by subject."""
