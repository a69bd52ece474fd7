"""The reader’s language: translating, digits, and finding a prize by any of its names."""
