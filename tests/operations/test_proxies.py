"""The Caddyfile of the compose file, and the nginx snippet of the manual."""

import asyncio
import os
import signal
import socket
import ssl
from ipaddress import ip_network
from types import SimpleNamespace

import pytest
from playwright.async_api import expect
from websockets.exceptions import InvalidStatus

from scripts.needs import program
from tests.browser.conftest import browser, visitor
from tests.browser.steps import at_table, button, open_room, seats
from tests.operations.chores import ROOT, SEED, WIN, logged, metrics, rejoin, snippet
from tests.support.servers import fetch, running_server, until_ready
from tests.support.stores import free_port
from tests.support.waiting import until
from tests.support.wire import Guest, start_race

__all__ = ["browser", "visitor"]

NGINX = """
daemon off;
master_process off;
user {user} {group};
pid {folder}/nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    scgi_temp_path {folder}; uwsgi_temp_path {folder};
    {site}
}}
"""


@pytest.fixture
def caddy(command, tmp_path):
    async def start(*servers):
        front = SimpleNamespace(url=f"http://127.0.0.1:{free_port()}")
        settings = {
            "RAINBOW_SITE": front.url,
            "RAINBOW_BIND": "127.0.0.1",
            "RAINBOW_SERVERS": " ".join(f"127.0.0.1:{server.port}" for server in servers),
            "XDG_CONFIG_HOME": str(tmp_path),
            "XDG_DATA_HOME": str(tmp_path),
        }
        words = (program("caddy"), "run", "--config", ROOT / "Caddyfile")
        front.caddy = await command(*words, env=settings)
        await until_ready(front)
        return front

    return start


@pytest.fixture
def nginx(command, tmp_path, certificates):
    async def start(server):
        port = int(os.environ.get("RAINBOW_NGINX_PORT") or free_port())
        site = snippet("proxy_pass")
        for example, here in {
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/ssl/example.org": f"{certificates}/site",
            "127.0.0.1:8765": f"127.0.0.1:{server.port}",
        }.items():
            assert example in site
            site = site.replace(example, here)
        # Started by root, nginx wants the group `nobody`, which Debian does not have.
        owner = {"user": tmp_path.owner(), "group": tmp_path.group()}
        (tmp_path / "nginx.conf").write_text(NGINX.format(folder=tmp_path, site=site, **owner))
        proxy = await command(program("nginx"), "-e", "stderr", "-c", tmp_path / "nginx.conf")

        def listening():
            assert proxy.process.returncode is None, proxy.errors
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        await until(listening)
        return SimpleNamespace(url=f"https://127.0.0.1:{port}".removesuffix(":443") + "/race")

    return start


async def status_of_handshake(front, **options):
    try:
        await (await Guest.connect(front, **options)).close()
    except InvalidStatus as refusal:
        return refusal.response.status_code
    return 101


async def test_a_rolling_restart_behind_caddy_ends_no_race(launch, caddy, redis_url, guest):
    async def start(port):
        settings = {"RAINBOW_REDIS_URL": redis_url, "RAINBOW_TRUSTED_PROXIES": "127.0.0.1"}
        return await (await launch(RAINBOW_PORT=port, **settings)).ready()

    servers = await asyncio.gather(start(free_port()), start(free_port()))
    front = await caddy(*servers)
    racers = [await guest(front), await guest(front)]
    assert [(await metrics(server))["rainbow_connections"] for server in servers] == [1, 1]
    await start_race(*racers, seed=SEED)
    race = racers[0].room["race"]
    for number, server in enumerate(servers):
        server.process.send_signal(signal.SIGTERM)
        assert await server.ended() == 0
        # The tests' store keeps no append-only file, which gets its one warning.
        warned = [line["logger"] for line in logged(server) if line["level"] != "info"]
        assert warned == ["rainbow_race.store.durability"]
        # The second server holds both racers by the time that it stops.
        await until(lambda n=number: sum(bool(r.socket.close_code) for r in racers) == n + 1)
        for seat, racer in enumerate(racers):
            if racer.socket.close_code:
                assert racer.socket.close_code == 1012
                racers[seat] = await rejoin(guest, front, racer)
            await racers[seat].play(*WIN[racer.n :][:10])
        await start(server.port)
    for racer in racers:
        assert (racer.room["race"], racer.room["phase"], racer.n) == (race, "racing", 20)


async def test_caddy_hides_the_metrics_and_tells_visitors_apart(serve, caddy, guest):
    server = await serve(per_address=1, trusted_proxies=(ip_network("127.0.0.1"),))
    front = await caddy(server)
    for path in ("/metrics", "/metrics/", "/metrics?x", "//metrics", "/x/../metrics"):
        assert (await fetch(front, path)).status == 404
    assert await status_of_handshake(front, origin="https://elsewhere.example") == 403
    await guest(front)
    forged = {"X-Forwarded-For": "203.0.113.9"}
    assert await status_of_handshake(front, origin=front.url, additional_headers=forged) == 429
    assert await status_of_handshake(front, origin=front.url, local_addr=("127.0.0.2", 0)) == 101


async def test_caddy_logs_no_token_for_a_request_that_fails(redis_url, caddy):
    async with running_server(redis_url=redis_url) as server:
        front = await caddy(server)
    answer = await fetch(front, "/api/identity/keep", headers={"Rainbow-Token": "a-secret"})
    assert answer.status in (502, 503)
    await until(lambda: "/api/identity/keep" in front.caddy.errors)
    assert "a-secret" not in front.caddy.errors


async def test_page_socket_and_invitation_work_behind_nginx(serve, nginx, visitor, certificates):
    front = await nginx(await serve(trusted_proxies=(ip_network("127.0.0.1"),)))
    host = await visitor(front.url, ignore_https_errors=True)
    link = await open_room(host)
    assert link.startswith(f"{front.url}/r/")
    friend = await visitor(link, ignore_https_errors=True)
    await expect(seats(friend)).to_have_count(2)
    for page in (host, friend):
        await button(page, "I'm ready").click()
    await at_table(friend)

    # The token goes nowhere but to the route that gives it back, and it does come back.
    token = await friend.evaluate("localStorage.getItem('rainbow.token')")
    cookies = await friend.context.cookies()
    assert [cookie["path"] for cookie in cookies if token in cookie["value"]] == [
        "/race/api/identity"
    ]
    assert all(cookie["secure"] and cookie["httpOnly"] for cookie in cookies)
    await friend.evaluate("localStorage.clear()")
    await friend.reload()
    await at_table(friend)

    for path in ("/metrics", "/metrics/", "//metrics", "/%6detrics"):
        assert (await host.request.get(front.url + path)).status == 404
    tls = {"ssl": ssl.create_default_context(cafile=certificates / "ca.crt")}
    assert await status_of_handshake(front, origin=front.url.removesuffix("/race"), **tls) == 101
    forged = {"additional_headers": {"X-Forwarded-Host": "elsewhere.example"}}
    for extra in ({}, forged):
        origin = "https://elsewhere.example"
        assert await status_of_handshake(front, origin=origin, **tls, **extra) == 403
