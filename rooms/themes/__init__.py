"""A party's look."""

THEMES = ("classic",)
