"""`{% floor_script %}` puts the check for old browsers into the page, which saves a request."""

from django import template
from django.utils.safestring import SafeString, mark_safe

from rooms.web.security import floor_source

register = template.Library()


@register.simple_tag
def floor_script() -> SafeString:
    return mark_safe(f"<script>{floor_source()}</script>")
