"""`{% digits %}` prints numbers as the reader likes them; `{% words %}` carries a catalogue."""

import json
from functools import cache
from gettext import c2py

from django import template
from django.template.context import Context
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation.trans_real import DjangoTranslation
from django.views.i18n import JavaScriptCatalog

from rooms.language.digits import SCRIPTS, USUAL, in_script, script_of
from rooms.language.languages import LOCALE, Digits

PLURALS_LISTED = 200
"""Every language's rule repeats itself by the hundred from there."""

register = template.Library()


@register.simple_tag(takes_context=True)
def digits_script(context: Context) -> str:
    return script_of(context.get("request"))


@register.simple_tag
def digits_offered() -> list[Digits]:
    return list(SCRIPTS.values())


@register.simple_tag(takes_context=True)
def unusual_figures(context: Context) -> str:
    """Zero to nine, for the page's scripts, unless they are the Latin ones."""
    script = digits_script(context)
    return "" if script == USUAL else SCRIPTS[script].figures


@register.simple_block_tag(takes_context=True)
def digits(context: Context, content: str) -> SafeString:
    """A block, so that it reaches the numbers inside translated sentences too."""
    return mark_safe(in_script(content, digits_script(context)))


@register.simple_tag
def words() -> SafeString:
    return _words(get_language())


@cache
def _words(language: str) -> SafeString:
    view = JavaScriptCatalog()
    view.translation = DjangoTranslation(language, domain="djangojs", localedirs=[str(LOCALE)])
    catalogue = view.get_catalog()
    if rule := view.get_plural():
        # The form for each count, since a page may not evaluate the rule itself.
        catalogue[""] = "".join(
            str(int(form)) for form in map(c2py(str(rule)), range(PLURALS_LISTED))
        )
    return script_of_words(catalogue)


def script_of_words(catalogue: object) -> SafeString:
    # Django's json_script would spell each Devanagari letter in six bytes.
    text = json.dumps(catalogue, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
    return mark_safe(f'<script id="words" type="application/json">{text}</script>')
