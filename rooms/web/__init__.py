"""What views and the consumer share: the request, its limits and errors, and the way to a table."""
