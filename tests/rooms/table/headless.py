"""A table with no server: requests go through `decide`, on a fake clock. A seed replays it."""

from random import Random

from game.rules import read_rules
from game.words import Refused
from rooms.table import arranging, commands, messages
from rooms.table.changes import fold
from rooms.table.commands import Request
from rooms.table.decide import decide
from rooms.table.state import Table, due_at


class Headless:
    """Each person's device is their name."""

    def __init__(
        self,
        *guests,
        names=("Maya",),
        seats=6,
        seed=0,
        grow=False,
        party=None,
        rounds=None,
        **rules,
    ):
        self.random = Random(seed)
        self.now = 1000.0
        self.journal = [arranging.open_table(names, "Maya", seats, read_rules(rules), grow=grow)]
        if party or rounds:
            planning = commands.Arrange(party=party or {}, rounds=rounds)
            self.journal = [arranging.with_party(self.journal[0], planning, b"", self.now)]
        self.table = fold(Table("BCDFGH"), self.journal)
        for guest in guests:
            self.join(guest)

    @property
    def game(self):
        return self.table.game

    def ask(self, command, by="Maya", **context):
        request = Request(command, by, self.random.randbytes(32), **context)
        happened, reply = decide(self.table, request, self.now)
        self.journal += happened
        self.table = fold(self.table, happened)
        return reply

    def refusal(self, command, by="Maya"):
        try:
            self.ask(command, by)
        except Refused as refused:
            return refused.code
        return None

    def join(self, name, device=None, **options):
        return self.ask(commands.Join(name, **options), device or name)["seat"]

    def start(self):
        self.ask(commands.Start())
        return self

    def tick(self):
        self.now = max(self.now, due_at(self.table))
        self.ask(commands.Tick(), None)

    def run_to(self, count):
        while self.game.count < count and self.game.phase != "ended":
            self.tick()
        return self

    def seen_by(self, device):
        return messages.state(self.table, device, {}, messages.for_everyone(self.table, str))
