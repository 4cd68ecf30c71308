import gzip

import pytest

from tests.support.servers import fetch
from tests.support.stored_rooms import until_vacated


@pytest.fixture
async def site(serve, tmp_path):
    client = tmp_path / "client"
    (client / "assets").mkdir(parents=True)
    (client / "index.html").write_text('<base href="./"><title>Rainbow Race</title>')
    (client / "assets" / "app-1234.js").write_text("let a = 1;" * 100)
    (tmp_path / "private.txt").write_text("private")
    return await serve(client_dir=client)


@pytest.mark.parametrize(
    ("path", "base"), [("/", "./"), ("/r/abcdef?x=1", "../"), ("/watch/ABCDEF/", "../../")]
)
async def test_pages_have_a_relative_base_a_title_and_a_strict_policy(site, path, base):
    answer = await fetch(site, path)
    assert f'<base href="{base}">' in answer.body.decode()
    assert b'property="og:title"' in answer.body
    assert "default-src 'self'" in answer.headers["Content-Security-Policy"]
    assert "unsafe" not in answer.headers["Content-Security-Policy"]


async def test_assets_are_compressed_and_cached(site):
    plain = await fetch(site, "/assets/app-1234.js")
    zipped = await fetch(site, "/assets/app-1234.js", headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(zipped.body) == plain.body
    assert "javascript" in plain.headers["Content-Type"]
    assert "immutable" in plain.headers["Cache-Control"]


@pytest.mark.parametrize(
    "path", ["/../private.txt", "/assets/../../private.txt", "/assets/%2e%2e/%2e%2e/private.txt"]
)
async def test_no_path_leaves_the_clients_folder(site, path):
    assert (await fetch(site, path)).status == 404


async def test_head_has_the_length_and_no_body_and_post_is_refused(site):
    head, get = await fetch(site, "/", "HEAD"), await fetch(site, "/")
    assert (head.body, head.headers["Content-Length"]) == (b"", str(len(get.body)))
    assert (await fetch(site, "/", "DELETE")).status == 405


@pytest.mark.parametrize(
    ("path", "status"), [("/healthz", 200), ("/readyz", 200), ("/api/races/abc", 404), ("/x", 404)]
)
async def test_statuses(site, path, status):
    assert (await fetch(site, path)).status == status


async def test_only_public_rooms_are_listed(server, store, ada, ben):
    async def listed():
        return {room["code"] for room in (await fetch(server, "/api/rooms")).json()["rooms"]}

    public = (await ada.ask("create", settings={"public": True}))["code"]
    private = (await ben.ask("create"))["code"]
    assert {public, private} & await listed() == {public}
    await ada.ask("leave")
    await until_vacated(store, public)
    assert public not in await listed()


async def test_the_worker_and_manifest_are_checked_each_time_and_the_worker_knows_the_pages(
    serve, tmp_path
):
    (tmp_path / "service-worker.js").write_text("work();")
    (tmp_path / "manifest.webmanifest").write_text("{}")
    server = await serve(client_dir=tmp_path)
    worker = await fetch(server, "/service-worker.js")
    manifest = await fetch(server, "/manifest.webmanifest")
    assert [
        (it.headers["Content-Type"], it.headers["Cache-Control"]) for it in (worker, manifest)
    ] == [
        ("text/javascript", "no-cache"),
        ("application/manifest+json", "no-cache"),
    ]
    pages, script = worker.body.decode().splitlines()
    assert script == "work();"
    assert all(f'"{page}"' in pages for page in ("r/1", "review/3", "offline/0", "daily/0"))
