"""A browser's hold on its seat: the cookie, and one seat however often the button is tapped."""

from datetime import UTC, datetime

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.crypto import salted_hmac

from rooms.table.state import Table
from rooms.web import host_keys, service
from rooms.web.codes import KEY_COOKIE, SEAT_COOKIE, device_of, new_token
from rooms.web.requests import address_of

COOKIE_DAYS = 30
KEY_DAYS = 400


def token_of(request: HttpRequest) -> str:
    return request.COOKIES.get(SEAT_COOKIE, "")


def held(request: HttpRequest, table: Table) -> tuple[int, ...]:
    """This browser's seats."""
    return table.seats_of(device_of(token_of(request)))


def keep_seat(
    request: HttpRequest,
    response: HttpResponse,
    code: str,
    token: str,
    until: datetime | None = None,
) -> None:
    """`until` is the table's end, which for a party may be a year away."""
    days = max(COOKIE_DAYS, (until - datetime.now(UTC)).days + 2) if until else COOKIE_DAYS
    _keep(request, response, SEAT_COOKIE, token, reverse("rooms:table", args=[code]), days)


def keep_key(request: HttpRequest, response: HttpResponse, code: str, key: str) -> None:
    """The server has only its hash, so the host's browser keeps it for the page that shows it."""
    _keep(request, response, KEY_COOKIE, key, reverse("rooms:key", args=[code]), KEY_DAYS)


def _keep(
    request: HttpRequest, response: HttpResponse, name: str, value: str, path: str, days: int
) -> None:
    response.set_cookie(
        name,
        value,
        max_age=days * 24 * 3600,
        path=path,
        secure=request.is_secure() or settings.PUBLIC_URL.startswith("https://"),
        httponly=True,
        samesite="Lax",
    )


def to_table(code: str) -> HttpResponse:
    return HttpResponseRedirect(reverse("rooms:table", args=[code]), status=303)


def to_seat(request: HttpRequest, joined: service.Joined) -> HttpResponse:
    response = to_table(joined.code)
    keep_seat(request, response, joined.code, joined.token)
    if joined.host_key:
        keep_key(request, response, joined.code, joined.host_key)
    return response


async def join_once(
    request: HttpRequest, table: Table, name: str, team: str, *, wait: bool
) -> service.Joined:
    # A seat that was removed or moved leaves its token in the cookie, so the next is a new one.
    token = _token_for(request, table.code, "join", token_of(request))
    return await service.join(
        table.code, name, address_of(request), wait=wait, team=team, token=token
    )


async def admit_once(request: HttpRequest, table: Table, code: str) -> service.Joined:
    token = _token_for(request, table.code, "pass", code, token_of(request))
    return await service.admit(table.code, code, address_of(request), token)


async def move_once(request: HttpRequest, table: Table, link: str) -> service.Joined:
    token = _token_for(request, table.code, "move", link)
    return await service.move(table.code, link, address_of(request), token)


async def reclaim_once(request: HttpRequest, key: str) -> service.Joined:
    return await host_keys.reclaim(key, address_of(request), _token_for(request, "reclaim", key))


def _token_for(request: HttpRequest, *purpose: str) -> str:
    """The same for each tap of one button, whichever process it reaches.

    On a second tap a browser abandons its first request, and the cookie in the answer with it.
    """
    # The CSRF cookie is the one secret that a browser holds before it has a seat.
    secret = request.META.get("CSRF_COOKIE") or new_token()
    return salted_hmac("seat", ascii((secret, *purpose)), algorithm="sha256").hexdigest()[:48]
