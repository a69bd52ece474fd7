"""The host's key: the page on which the host gets it, and the page that it opens."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from game.words import Refused
from rooms.language.translate import explain
from rooms.table.commands import NewKey
from rooms.table.state import Table
from rooms.views.guards import at_table, for_the_host
from rooms.web import host_keys, seats, service
from rooms.web.addresses import site_url
from rooms.web.codes import KEY_COOKIE
from rooms.web.errors import is_for_now, try_later
from rooms.web.previews import unlisted
from rooms.web.requests import address_of
from rooms.web.statuses import status_of


@require_http_methods(["GET", "HEAD", "POST"])
@at_table
@for_the_host
async def keep(request: HttpRequest, found: Table) -> HttpResponse:
    address, link = address_of(request), ""
    if request.method == "POST":
        try:
            reply = await service.ask(found.code, seats.token_of(request), NewKey(), address)
        except Refused as refused:
            return try_later(request, refused)
        response = HttpResponseRedirect(request.path, status=303)
        seats.keep_key(request, response, found.code, str(reply["host_key"]))
        return response
    with suppress(Refused):
        key = request.COOKIES.get(KEY_COOKIE)
        if key and (await host_keys.find(key, address)).code == found.code:
            link = site_url(request) + reverse("rooms:host", args=[key])
    return render(request, "host/keep_key.html", {"code": found.code, "link": link})


# Its address is the secret. With no referrer a browser also sends no origin, which CSRF would need.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@unlisted
async def use(request: HttpRequest, key: str) -> HttpResponse:
    try:
        response = await _use(request, key)
    except Refused as refused:
        context = {"reason": explain(refused), "is_for_now": is_for_now(refused)}
        response = render(request, "host/use_key.html", context, status=status_of(refused))
    response["Referrer-Policy"] = "no-referrer"
    return response


async def _use(request: HttpRequest, key: str) -> HttpResponse:
    if "erase" in request.POST:
        await host_keys.erase(key, address_of(request))
        return render(request, "host/use_key.html", {"is_erased": True})
    if request.method == "POST":
        return seats.to_seat(request, await seats.reclaim_once(request, key))
    owner = await host_keys.find(key, address_of(request))
    return render(request, "host/use_key.html", {"has_table": bool(owner.code)})
