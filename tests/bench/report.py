"""The rounds' figures as tables and a chart."""

from statistics import median
from xml.sax.saxutils import escape

CPU = "server CPU per delivered call"

# What is measured, the figure, its unit, the run, and the run to compare with.
RATIOS = [
    (f"{CPU}, 250 tables of 8, Daphne : stock", "cpu_us", "µs", "daphne 250", "stock 250"),
    ("the same, hall, Daphne : stock", "cpu_us", "µs", "daphne hall", "stock hall"),
    ("the same, hall, uvicorn : socket.io", "cpu_us", "µs", "uvicorn hall", "socket.io hall"),
    ("the same, 1,000 tables, uvicorn : socket.io", "cpu_us", "µs",
     "uvicorn 1000", "socket.io 1000"),
    ("the same, 250 tables, a routed cluster : one df39e5b", "cpu_us", "µs",
     "cluster", "released 250"),
    ("the same, with no routing", "cpu_us", "µs", "cluster spread", "released 250"),
    ("server CPU for a phone's arrival : df39e5b", "cpu_ms", "ms", "arrivals", "released arrivals"),
    ("p99 from link to lobby, 1,000 in 20 s : df39e5b", "wait_ms", "ms",
     "arrivals", "released arrivals"),
    ("most threads meanwhile : df39e5b", "threads", "", "arrivals", "released arrivals"),
    ("hall, p99 from draw to arrival, Daphne : stock", "arrival_ms", "ms",
     "daphne hall", "stock hall"),
    ("p99 from claim to verdict, 1,000 tables : idle", "claim_ms", "ms", "daphne 1000", "idle"),
    ("memory per player, 250 tables, Daphne : stock", "memory_kib", "KiB",
     "daphne 250", "stock 250"),
    ("CPU per call, 1,000 tables : 100", "cpu_us", "µs", "daphne 1000", "daphne 100"),
    ("memory per player, 1,000 tables : 100", "memory_kib", "KiB",
     "daphne 1000", "daphne 100"),
]  # fmt: skip

OTHERS = [
    ("an idle server's share of a core", "cpu_percent", "%", "idle"),
    ("players on one core, playing, p99 under 250 ms, Daphne", "most_players", "", "daphne 1000"),
    ("p99 of how late a call is drawn, 1,000 tables", "late_ms", "ms", "daphne 1000"),
    ("the same, hall", "late_ms", "ms", "daphne hall"),
    ("p99 from draw to arrival, 1,000 tables playing", "playing_arrival_ms", "ms", "daphne 1000"),
    ("the same, hall playing", "playing_arrival_ms", "ms", "daphne hall"),
    (f"{CPU}, 1,000 tables playing", "playing_cpu_us", "µs", "daphne 1000"),
    ("a rich hall starts: the longest that another table waits", "start_ms", "ms", "big moments"),
    ("the same, as it pauses and carries on", "pause_ms", "ms", "big moments"),
    ("the same, as all 1,000 claim at once", "claims_ms", "ms", "big moments"),
    ("the same, as it ends", "end_ms", "ms", "big moments"),
    ("its largest `ended`, on brief sockets", "ended_bytes", "bytes", "big moments"),
    ("a hall of 10,000: CPU for one of the first 1,000 joins", "first_join_ms", "ms",
     "ten thousand"),
    ("the same, the last 1,000", "last_join_ms", "ms", "ten thousand"),
    ("from its first phone to its last, the slowest call", "spread_ms", "ms", "ten thousand"),
    ("the longest that another table waits, start to end", "held_ms", "ms", "ten thousand"),
    ("the server's memory", "memory_mib", "MiB", "ten thousand"),
    ("CPU per delivered call in a routed cluster: the two servers", "servers_us", "µs", "cluster"),
    ("the caller", "caller_us", "µs", "cluster"),
    ("PostgreSQL", "postgres_us", "µs", "cluster"),
    ("Redis", "redis_us", "µs", "cluster"),
    ("strips dealt a second", "per_s", "", "strips"),
    ("slow 3G, CPU slowed 4 times: link to invitation", "invitation_s", "s", "phone"),
    ("the same: link to a playable ticket", "playable_s", "s", "phone"),
]  # fmt: skip

BARS = {
    "250 tables of 8": ["daphne 250", "stock 250"],
    "One hall of 1,000": ["daphne hall", "uvicorn hall", "stock hall", "socket.io hall"],
    "1,000 tables of 8": ["daphne 1000", "uvicorn 1000", "socket.io 1000"],
}
NAMES = {
    "daphne": "Tambola on Daphne",
    "uvicorn": "Tambola on uvicorn",
    "stock": "bare relay, stock Channels",
    "socket.io": "bare relay, socket.io",
}


def values(results, run, figure):
    return [found[figure] for found in results.get(run, ()) if figure in found]


def spread(found, unit):
    def shown(value):
        return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"

    around = f" ({shown(min(found))}-{shown(max(found))})" if len(found) > 1 else ""
    return f"{shown(median(found))} {unit}".strip() + around


def tables(results):
    lines = ["| measure | ours | against | ratio |", "|---|---|---|---|"]
    for measure, figure, unit, ours, theirs in RATIOS:
        if (top := values(results, ours, figure)) and (bottom := values(results, theirs, figure)):
            ratio = median(top) / median(bottom)
            cells = [measure, spread(top, unit), spread(bottom, unit), f"{ratio:.2f}"]
            lines.append(f"| {' | '.join(cells)} |")
    lines += ["", "| measure | figure |", "|---|---|"]
    for measure, figure, unit, run in OTHERS:
        if found := values(results, run, figure):
            lines.append(f"| {measure} | {spread(found, unit)} |")
    return "\n".join(lines)


def chart(results):
    """Server CPU per delivered call, as bars in SVG."""
    cost = {run: median(values(results, run, "cpu_us")) for runs in BARS.values() for run in runs}
    parts, y = [], 28
    parts.append(
        f'<text x="12" y="{y}" font-weight="bold">Server CPU per delivered call, in µs</text>'
    )
    for workload, runs in BARS.items():
        y += 32
        parts.append(f'<text x="12" y="{y}" font-weight="bold">{escape(workload)}</text>')
        for run in runs:
            y += 24
            name, width = NAMES[run.split()[0]], 390 * cost[run] / max(cost.values())
            colour = "#d1146a" if name.startswith("Tambola") else "#8d8496"
            parts += [
                f'<text x="200" y="{y}" text-anchor="end">{name}</text>',
                f'<rect x="208" y="{y - 14}" width="{width:.0f}" height="18" fill="{colour}"/>',
                f'<text x="{214 + width:.0f}" y="{y}">{cost[run]:,.0f}</text>',
            ]
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 660 {y + 20}" font-family="sans-serif" font-size="14">'  # noqa: E501
    return "\n".join([head, '<rect width="100%" height="100%" fill="#fff"/>', *parts, "</svg>\n"])
