"""`tambola serve`: the whole site in one process."""

from argparse import ArgumentTypeError
from importlib.util import find_spec
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from tambola_site.server.daphne import DaphneServer


def port_number(typed: str) -> int:
    if typed.strip().isdecimal() and int(typed) <= 65535:
        return int(typed)
    raise ArgumentTypeError("A port is a number from 0 to 65535.")


class Command(BaseCommand):
    help = "Migrates the database, then serves the pages, the sockets and the caller."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default="",
            help="the address to listen on (default: TAMBOLA_HOST, or all of them)",
        )
        parser.add_argument(
            "--port",
            type=port_number,
            default=settings.PORT,
            help="the port to listen on (default: PORT, or 8000; 0 takes any free port)",
        )
        parser.add_argument(
            "--no-caller", action="store_true", help="leave the calling to another process"
        )
        parser.add_argument(
            "--server",
            choices=("daphne", "uvicorn"),
            default="daphne",
            help="what serves (default: daphne; uvicorn needs the extra of that name)",
        )

    def handle(
        self, *args: Any, host: str, port: int, no_caller: bool, server: str, **options: Any
    ) -> None:
        make = _uvicorn() if server == "uvicorn" else DaphneServer
        make(host.strip() or settings.LISTEN_HOST, port, caller=not no_caller).run()


def _uvicorn() -> Any:
    if not find_spec("uvicorn"):
        raise CommandError('uvicorn is not installed. In a clone, run: pip install ".[uvicorn]"')
    from tambola_site.server.uvicorn import UvicornServer

    return UvicornServer
