"""Who is asking, and the shape of a view."""

from collections.abc import Callable, Coroutine
from typing import Any

from django.http import HttpRequest, HttpResponse

View = Callable[..., Coroutine[Any, Any, HttpResponse]]


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))
