"""Finding a table, and what its link shows: the invitation, the table, or why neither."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.words import Refused, text
from rooms.forms import CodeForm, NameForm
from rooms.table.seating import can_wait, is_full, spare_computer
from rooms.table.state import Table
from rooms.views.guards import any_spelling, at_table
from rooms.web import seats, service
from rooms.web.addresses import qr_svg, site_url
from rooms.web.codes import read_code
from rooms.web.previews import preview
from rooms.web.requests import address_of


@require_safe
@never_cache
async def join(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.GET if "code" in request.GET else None)
    if form.is_valid():
        try:
            found = await service.look(_code_in(form.cleaned_data["code"]), address_of(request))
            return redirect("rooms:table", found.code)
        except Refused as refused:
            form.refuse(refused, "code")
    status = 404 if form.status == 400 else form.status
    return render(request, "join/code.html", {"form": form}, status=status)


def _code_in(typed: str) -> str:
    if code := read_code(typed):
        return code
    raise Refused("no_table", text("A code is six letters, with no vowels or digits."))


@require_http_methods(["GET", "HEAD", "POST"])
@any_spelling
@at_table
async def table(request: HttpRequest, found: Table) -> HttpResponse:
    watching = request.GET.get("watch") == "1"
    token = seats.token_of(request)
    seated = service.has_seat(found, token)
    if found.is_caller_only:
        return redirect("rooms:calling" if seated and not watching else "rooms:screen", found.code)
    if request.method == "POST":
        return seats.to_table(found.code) if seated else await _take_seat(request, found)
    if not seated and not watching:
        return _door(request, found, NameForm())
    response = _table_page(request, found.code, watching)
    if seated:
        # Renewed, so that a table in daily use never outlives its cookies.
        seats.keep_seat(request, response, found.code, token)
    return response


@require_safe
@at_table
async def console(request: HttpRequest, found: Table) -> HttpResponse:
    """The part of the table page that only a host or co-host fetches."""
    if found.staff.isdisjoint(seats.held(request, found)):
        return render(request, "table/host_only.html", {"code": found.code}, status=403)
    return render(request, "hall/console.html", {"code": found.code})


async def _take_seat(request: HttpRequest, found: Table) -> HttpResponse:
    form = NameForm(request.POST)
    if form.is_valid():
        try:
            name, wait = form.cleaned_data["name"], "wait" in request.POST
            return seats.to_seat(request, await seats.join_once(request, found, name, wait=wait))
        except Refused as refused:
            form.refuse(refused)
    return _door(request, found, form)


def _door(request: HttpRequest, found: Table, form: NameForm) -> HttpResponse:
    """What a newcomer is shown: the invitation, or why there is none."""
    if found.locked:
        template = "join/locked.html"
    elif is_full(found) and not can_wait(found):
        template = "join/full.html"
    else:
        return _invitation(request, found, form)
    context = {"code": found.code, "capacity": found.size, **preview(request)}
    return render(request, template, context, status=form.status)


def _table_page(request: HttpRequest, code: str, watching: bool) -> HttpResponse:
    path = reverse("rooms:table", args=[code])
    link = site_url(request) + path
    query = {"lang": get_language(), "prompt": "1", **({"watch": "1"} if watching else {})}
    context = {
        "code": code,
        "link": link,
        "qr": qr_svg(link),
        "socket_path": f"{path}ws?{urlencode(query)}",
        "watching": watching,
        **preview(request),
    }
    return render(request, "table/table.html", context)


def _invitation(request: HttpRequest, found: Table, form: NameForm) -> HttpResponse:
    host = found.seats[found.host].name_in_company or found.seats[found.host].name
    context = {
        "code": found.code,
        "form": form,
        "host": host,
        "deals": found.is_hall or (found.grow and not spare_computer(found)),
        "full": is_full(found),
        "under_way": found.running is not None,
        **preview(request, gettext("Play tambola with %(host)s") % {"host": host}),
    }
    return render(request, "join/invitation.html", context, status=form.status)
