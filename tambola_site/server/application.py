"""The layers of the ASGI application: Django for pages, Channels for the tables' sockets."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter

from rooms.routing import websocket_urlpatterns
from tambola_site.middleware import body_limit, proxies, static_files
from tambola_site.middleware.pages import PageHandler
from tambola_site.middleware.types import Application
from tambola_site.server import collecting


def assembled() -> Application:
    collecting.collect()  # Before the layer that serves them is made, as it lists them once.
    pages: Any = PageHandler()
    router: Any = ProtocolTypeRouter(
        {
            "http": static_files.from_memory(body_limit.bounded(pages)),
            "websocket": URLRouter(websocket_urlpatterns),
        }
    )
    return proxies.forwarded(router)
