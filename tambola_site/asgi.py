"""The ASGI application: Django for pages, Channels for the tables' sockets."""

import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

from tambola_site.server import collecting

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tambola_site.settings")
django.setup()
collecting.collect()  # Before the layer that serves them is made, as it lists them once.

# These need Django set up.
from rooms.routing import websocket_urlpatterns  # noqa: E402
from tambola_site.middleware import body_limit, proxies, static_files  # noqa: E402

_pages: Any = get_asgi_application()
_router: Any = ProtocolTypeRouter(
    {
        "http": static_files.from_memory(body_limit.bounded(_pages)),
        "websocket": URLRouter(websocket_urlpatterns),
    }
)
application = proxies.forwarded(_router)
