import segno

from tambola_site.server.banner import banner

# Each character is two modules, one above the other; what is drawn is light.
DARK_HALVES = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}


def drawn_code(text):
    lines = [line[2:] for line in text.splitlines() if line[2:3] in ("█", "▀")]
    rows = [[DARK_HALVES[block][half] for block in line] for line in lines for half in (0, 1)]
    return [row[2:-2] for row in rows[2:-3]]


def modules(url):
    return [list(row) for row in segno.make_qr(url).matrix]


def test_the_banner_gives_both_addresses_and_a_code_for_the_wifi_one(adapters):
    adapters(wlan0="192.168.1.7")
    text = banner("0.0.0.0", 8000)
    assert "On this computer: http://localhost:8000/" in text
    assert "On the same Wi-Fi: http://192.168.1.7:8000/" in text
    assert drawn_code(text) == modules("http://192.168.1.7:8000/")


def test_a_loopback_server_promises_phones_nothing(adapters):
    adapters(wlan0="192.168.1.7")
    text = banner("::1", 8000)
    assert "http://[::1]:8000/" in text
    assert "only be reached from this computer" in text
    assert "192.168" not in text
    assert not drawn_code(text)


def test_a_machine_with_no_network_is_told_so(adapters):
    adapters()
    assert "No network was found" in banner("0.0.0.0", 8000)


def test_the_public_url_gets_the_code(settings):
    settings.PUBLIC_URL = "https://tambola.example"
    assert drawn_code(banner("127.0.0.1", 8000)) == modules("https://tambola.example/")


def test_a_terminal_without_block_characters_still_gets_the_addresses(adapters):
    adapters(wlan0="192.168.1.7")
    assert b"192.168.1.7" in banner("0.0.0.0", 8000, encoding="ascii").encode("ascii")
