"""Where sockets go. Any other path gets the same consumer, which says there is no such table."""

from typing import Any

from django.urls import re_path

from rooms.consumers import TableConsumer

_consumer: Any = TableConsumer.as_asgi()

websocket_urlpatterns = [
    re_path(r"^t/(?P<code>[^/]+)/ws/?$", _consumer),
    re_path("", _consumer),
]
