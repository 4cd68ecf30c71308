"""Everything an operator, or a test, can set."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

FOR_EVER = 1000 * 365 * 24 * 3_600_000
"""As `record_kept`, it leaves records with no expiry. What follows them is given this long."""


@dataclass(frozen=True, slots=True)
class Timings:
    """Durations in milliseconds. Processes that share a store must agree on them."""

    countdown: int = 3_000
    after_finish: int = 60_000
    """The most time that remains once someone has finished."""
    lone_idle: int = 60_000
    """Once any racer is done, how long the others may go without a move."""
    delay: int = 30_000
    """How late spectators see a race with `delayed` boards."""
    seat_kept: int = 45_000
    """How long a seat waits, between races, for a player who is not connected."""
    first_move: int = 20_000
    """How long a racer in a quick match has to make a move, before it is called off."""
    seek_penalty: int = 60_000
    """How long whoever made no move then waits to seek again."""
    reaction: int = 2_000
    """The least time between one player's reactions."""
    day: int = 24 * 3_600_000
    daily_try: int = 600_000
    lease: int = 15_000
    """How long a dead process's connections still count as present."""
    pulse: int = 1_000
    """How often a process checks its rooms against the store, and polls the timers."""
    store_timeout: int = 2_000
    hello: int = 10_000
    """How long a new connection has to send its request and say `hello`."""
    keepalive: int = 15_000
    """Silence after which a socket is pinged. As much again, and it is dropped."""
    room_kept: int = 6 * 3_600_000
    """Short enough that one address, at its rate of new rooms, cannot fill the server."""
    deserted_room_kept: int = 60_000
    record_kept: int = 30 * 24 * 3_600_000
    """Unless the store has a setting of its own: see `Config.keep_records`."""
    player_kept: int = 365 * 24 * 3_600_000
    stranger_kept: int = 7 * 24 * 3_600_000
    """For a player who has never raced, and so has only a name to lose."""
    series_shown: int = 6_000
    """How long a series' result stands before a rematch that was asked for in the race."""
    run_kept: int = 7 * 24 * 3_600_000
    """How long a run waits, sealed, for an opponent."""
    bots_alone: int = 30_000
    """With nobody connected, how long after a racer's latest move the bots play on."""
    request_body: int = 5_000
    """How long the body of a POST may take to arrive."""
    webhook_answer: int = 15_000
    """How long the webhook's receiver has to answer."""
    turn: int = 30_000
    """How long someone in a room's queue has to take the seat that is offered to them."""


@dataclass(frozen=True, slots=True)
class Limits:
    per_address: int = 400
    """Connections from one address. The other per-address limits follow it; 0 lifts them all."""
    moves_per_second: int = 30
    move_burst: int = 60
    moves_per_race: int = 5_000
    spectators: int = 10_000
    rooms: int = 100_000
    deal_pool: int = 256
    """Proven deals kept ready in each of the two most used pools."""
    write_buffer: int = 256 * 1024
    """Bytes that may wait for one reader before it is dropped."""
    chances_cpu: int = 25
    """The percentage of one core that a process may spend on chances; 0 turns them off."""
    bots_per_player: int = 16
    """Racing at once. An address may have as many as it may have connections."""


@dataclass(frozen=True, slots=True)
class Config:
    host: str = "127.0.0.1"
    port: int = 8765
    redis_url: str = field(default="redis://127.0.0.1:6379", repr=False)
    client_dir: Path | None = None
    timings: Timings = Timings()
    limits: Limits = Limits()
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    """Peers whose `X-Forwarded-For` and `X-Forwarded-Host` are believed."""
    origins: tuple[str, ...] = ()
    """Sites, besides the server's own, whose pages may open a socket."""
    create_password: str | None = field(default=None, repr=False)
    operator_secret: str | None = field(default=None, repr=False)
    """Opens the operator's page."""
    replicas: int = 0
    """How many must hold a write before it is acknowledged."""
    keep_records: int | None = None
    """Days, or 0 for ever. The store keeps it, for every server and for those started with None."""
    api_token: str | None = field(default=None, repr=False)
    public_url: str | None = None
    """The home page's address, with no last slash, for the links that the API gives."""
    webhook: str | None = field(default=None, repr=False)
    webhook_secret: bytes | None = field(default=None, repr=False)
    """Without one, the servers that share a store share a random one."""
