"""Tables in memory: the command queue, the caller, and sharing tables between processes."""
