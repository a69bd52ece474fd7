"""Playing a real table quickly, at the manual pace."""


def start(host):
    """Start the game, and return the host's ticket."""
    assert host.send("start")["ok"]
    return host.state["tickets"][0]


def count_of(player):
    """The count of calls on the player's screen."""
    for frame in reversed(player.frames):
        if frame["type"] == "call":
            return frame["count"]
        if frame["type"] == "state":
            return len(frame["called"])
    return 0


def called(player):
    numbers = []
    for frame in list(player.frames):
        if frame["type"] == "state":
            numbers = list(frame["called"])
        elif frame["type"] == "call":
            numbers.append(frame["number"])
    return numbers


def draw(host):
    assert host.send("next", seen=count_of(host))["ok"]
    return called(host)[-1]


def numbers_of(ticket):
    return {number for row in ticket["grid"] for number in row if number}


def draw_until(host, ticket, hits):
    """Draw until `hits` of the ticket's numbers are out, and return the count."""
    while len(numbers_of(ticket) & set(called(host))) < hits:
        draw(host)
    return count_of(host)


def finish(host):
    """Draw to the end of the game, and return the `ended` message."""
    before = -1
    while count_of(host) > before:
        before = count_of(host)
        assert host.send("next", seen=before)["ok"]
    return host.wait_for("ended")
