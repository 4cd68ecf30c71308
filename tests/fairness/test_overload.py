"""A call to the store that times out is blamed on whichever was at fault."""

import time

from tests.support.wire import start_race


async def test_a_stalled_server_says_so_and_does_not_blame_the_store(serve, proxy, guest, caplog):
    server = await serve(redis_url=proxy.url, store_timeout=2000)
    ada = await guest(server)
    await start_race(ada, seed="busy")
    move = {"race": ada.room["race"], "n": 1, "move": "d"}
    proxy.holding = '"move":"d"'
    await ada.send("move", **move)
    await proxy.held.wait()
    time.sleep(2.1)  # The server runs in this loop.
    error = await ada.expect("error")
    assert (error["code"], error["reason"], error["n"]) == ("unavailable", "server_busy", 1)
    assert "store" not in error["message"]
    assert [record.message for record in caplog.records if "store" in record.name] == [
        "This process is overloaded. Give it more CPU, or add workers."
    ]
    proxy.release()
    await ada.send("move", **move)
    await ada.expect("ack", n=1)
