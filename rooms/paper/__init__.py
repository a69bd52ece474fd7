"""Paper tickets as the pages deal with them: runs of serials, and printed sheets."""
