"""Takes a visitor's address and scheme from a proxy, if it is one that the settings name."""

from ipaddress import ip_address

from django.conf import settings

from tambola_site.middleware.types import Application, Receive, Scope, Send

SCHEMES = {
    ("http", "http"): "http",
    ("http", "https"): "https",
    ("websocket", "http"): "ws",
    ("websocket", "https"): "wss",
}


def forwarded(application: Application) -> Application:
    async def believe_our_proxies(scope: Scope, receive: Receive, send: Send) -> None:
        await application(as_the_visitor_sent_it(scope), receive, send)

    return believe_our_proxies if settings.TRUSTED_PROXIES else application


def as_the_visitor_sent_it(scope: Scope) -> Scope:
    address = (scope.get("client") or [""])[0]
    if not _is_trusted(address):
        return scope
    # From the right, as each proxy adds to the end, and the visitor can write the beginning.
    hops = _listed(scope, b"x-forwarded-for")
    while hops and _is_trusted(address) and _is_address(hops[-1]):
        address = hops.pop()
    scope = {**scope, "client": [address, 0]}
    if scheme := SCHEMES.get((scope["type"], _listed(scope, b"x-forwarded-proto")[-1])):
        scope["scheme"] = scheme
    return scope


def _listed(scope: Scope, header: bytes) -> list[str]:
    joined = b",".join(value for name, value in scope["headers"] if name == header)
    return [each.strip() for each in joined.decode("latin-1").lower().split(",")]


def _is_address(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True


def _is_trusted(text: str) -> bool:
    if not _is_address(text):
        return False
    address = ip_address(text)
    address = getattr(address, "ipv4_mapped", None) or address
    return any(address in network for network in settings.TRUSTED_PROXIES)
