"""Pages that every guest of a table gets alike, drawn once and given each one's own CSRF token."""

import secrets
from collections import OrderedDict
from collections.abc import Callable, Mapping

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.translation import get_language

from rooms.language.digits import script_of

MOST_KEPT = 128

_TOKEN = secrets.token_hex(16)
"""Stands for the token. Nobody can know it, so nobody's words can be taken for it."""
_kept: OrderedDict[object, list[bytes]] = OrderedDict()


def render_shared(
    request: HttpRequest,
    template: str,
    context: Mapping[str, object],
    derived: Callable[[], Mapping[str, object]] = dict,
) -> HttpResponse:
    """The `repr` of `context` must say all of it. `derived` gives more, which follows from that."""
    key = (template, get_language(), script_of(request), request.get_full_path(), repr(context))
    if key not in _kept:
        page = render_to_string(template, {**context, **derived(), "csrf_token": _TOKEN}, request)
        _kept[key] = page.encode().split(_TOKEN.encode())
    _kept.move_to_end(key)
    if len(_kept) > MOST_KEPT:
        _kept.popitem(last=False)
    return HttpResponse(get_token(request).encode().join(_kept[key]))
