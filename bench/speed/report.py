"""A run's results as a table, a chart and JSON."""

import json
import platform
import subprocess
from html import escape
from importlib.metadata import distributions
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from .plan import SERVERS
from .programs import PEERS, ROOT, node
from .store import Store
from .targets import Standing, Trial

PACKAGES = {"hiredis", "python-socketio", "redis", "uvicorn", "uvloop", "websockets"}


def short(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def trial_line(trial: Trial) -> str:
    heading = f"{trial['round']} {trial['load']:<10} {trial['server']:<8}"
    if trial["load"] == "dealing":
        return (
            f"{heading} {short(trial['cpu_ms_per_deal'])} ms for each of {trial['deals']} deals;"
            f" the release {short(trial['release_ms_per_deal'])} for {trial['release_deals']}"
        )
    return (
        f"{heading} {trial['moves_per_second']:6,.0f} moves/s"
        f" {trial['cpu_us_per_move']:5,.0f} µs each (children {trial['children_us_per_move']:.0f},"
        f" Redis {trial['redis_us_per_move']:.0f}), p99 {short(trial['ack_ms']['p99'])} ms,"
        f" busy {trial['server_busy']:.0%}; generator busy {trial['generator_busy']:.0%},"
        f" late {short(trial['late_ms']['p99'])} ms"
    ) + "".join(f"\n    ? {doubt}" for doubt in trial["doubts"])


def table(standings: list[Standing]) -> str:
    rows = [("Row", "Measure", "Ours", "Against", "Theirs", "Result", "Target", "")]
    for standing in standings:
        target = standing.target
        sides = (_spread(standing.ours), target.against or "", _spread(standing.theirs))
        rows.append((target.row, target.title, *sides, *_verdict(standing)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    if any(standing.doubted for standing in standings):
        lines.append("? marks a result with a trial in doubt: see that trial's line above.")
    return "\n".join(lines)


def _spread(figures: list[float]) -> str:
    if len(figures) < 2:
        return "".join(map(short, figures))
    return f"{short(median(figures))} ({short(min(figures))} to {short(max(figures))})"


def _verdict(standing: Standing) -> tuple[str, str, str]:
    target = standing.target
    unit = "x" if target.against else ""
    result = "" if standing.value is None else short(standing.value) + unit
    sign, bound = ("≤", target.most) if target.most else ("≥", target.least)
    word = {True: "met", False: "MISSED", None: ""}[standing.met] + " ?" * standing.doubted
    return result, f"{sign} {short(bound)}{unit}" if bound else "", word


def chart(standings: list[Standing]) -> str:
    """A pair of bars for each target, each pair on a scale of its own."""
    marks = []

    def text(x: float, y: float, words: str, style: str = "") -> None:
        marks.append(f'<text x="{x:.0f}" y="{y}" {style}>{escape(words)}</text>')

    for index, standing in enumerate(standings):
        target, top = standing.target, 16 + 52 * index
        result, bound, word = _verdict(standing)
        text(16, top + 13, f"{target.row}: {target.title}", 'font-weight="600"')
        ink = "#b3261e" if standing.met is False else "#555"
        text(16, top + 31, " ".join([result, bound and f"(target {bound})", word]), f'fill="{ink}"')
        ours = "rainbow" if target.against in (None, *SERVERS) else target.load
        sides = [(ours, standing.ours, "#1f7a5a"), (target.against, standing.theirs, "#9aa3ab")]
        bars = [(name, median(figures), fill) for name, figures, fill in sides if figures]
        longest = max(value for _, value, _ in bars) or 1
        for place, (name, value, fill) in enumerate(bars):
            y, width = top + 18 * place, max(330 * value / longest, 1)
            text(372, y + 12, name or "", 'text-anchor="end"')
            marks.append(f'<rect x="380" y="{y}" width="{width:.0f}" height="15" fill="{fill}"/>')
            text(386 + width, y + 12, short(value))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 780 {52 * len(standings) + 16}"'
        ' font-family="sans-serif" font-size="13" fill="#222">\n'
        "<title>Rainbow Race against its targets</title>\n"
        '<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join(marks) + "\n</svg>\n"
    )


def setting(store: Store, servers: set[str]) -> dict[str, Any]:
    """The hardware, and the version of everything that took part."""
    about = Path("/proc/cpuinfo").read_text().splitlines()
    models = [line.partition(": ")[2] for line in about if line.startswith("model name")]
    redis = store.redis.info("server")
    found = {
        "cpu": models[0] if models else platform.machine(),
        "cores": psutil.cpu_count(),
        "memory_gb": round(psutil.virtual_memory().total / 2**30),
        "system": platform.platform(),
        "commit": _output("git", "describe", "--always", "--dirty"),
        "python": platform.python_version(),
        "store": {key: redis[key] for key in ("redis_version", "valkey_version") if key in redis},
        "packages": _versions(),
    }
    if servers & {"socketio", "floor"}:
        found["peer_packages"] = _versions(path=[*map(str, PEERS.glob(".venv/lib/*/site-*"))])
    if "colyseus" in servers:
        found["node"] = _output(node(), "--version")
        found["node_packages"] = json.loads((PEERS / "package.json").read_text())["dependencies"]
    return found


def _versions(**where: Any) -> dict[str, str]:
    return {each.name: each.version for each in distributions(**where) if each.name in PACKAGES}


def _output(*words: Any) -> str:
    return subprocess.run(words, cwd=ROOT, capture_output=True, text=True).stdout.strip()


def write(stem: Path, run: dict[str, Any], standings: list[Standing]) -> None:
    targets = [
        {**each.target._asdict(), "value": each.value, "met": each.met, "doubted": each.doubted}
        for each in standings
    ]
    Path(f"{stem}.json").write_text(json.dumps({**run, "targets": targets}, indent=1) + "\n")
    Path(f"{stem}.svg").write_text(chart(standings))
