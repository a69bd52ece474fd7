"""Sentences and refusals in a given language, for code that may be outside any request."""

from functools import lru_cache

from django.utils import translation

from game.words import Phrase, Refused


def explain(refused: Refused, language: str | None = None) -> str:
    """The refusal's sentence, in `language` or else the request's."""
    language = language or translation.get_language()
    values = {name: _in_words(value, language) for name, value in refused.values.items()}
    return say(language, refused.message) % values


def _in_words(value: object, language: str) -> object:
    if isinstance(value, Refused):
        return explain(value, language)
    return say(language, value) if isinstance(value, Phrase) else value


@lru_cache(maxsize=4096)
def say(language: str, message: str) -> str:
    with translation.override(language):
        return translation.gettext(message)
