"""Starting, stopping and watching a process, on Daphne or uvicorn."""
