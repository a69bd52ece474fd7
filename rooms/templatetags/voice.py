"""What a page needs to know of each language's voice."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from game.rules import PACES_S
from rooms.language.languages import LANGUAGES
from rooms.voice.files import files_of, longest_number_s

register = template.Library()


@register.simple_tag
@cache
def voice_files() -> SafeString:
    """As attributes, for js/voice/clips.js."""
    files = (each for code in LANGUAGES for each in files_of(code).items())
    return format_html_join(" ", 'data-{}="{}"', ((key, static(name)) for key, name in files))


@register.simple_tag
@cache
def voice_options() -> SafeString:
    """For js/voice/settings.js."""
    return format_html_join(
        "",
        '<option value="{0}" lang="{0}" data-read-by="{1}" data-longest="{2}"{3}>{4}</option>',
        (
            (
                code,
                " ".join(each.read_by),
                longest_number_s(code),
                " data-blind" if "blind" in each.caller.remarks else "",
                each.name,
            )
            for code, each in LANGUAGES.items()
        ),
    )


@register.simple_tag
def pace_seconds(pace: str) -> str:
    """So that js/voice/pacing.js can withdraw a pace that leaves the voice no time."""
    return str(PACES_S[pace])
