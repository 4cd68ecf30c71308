from tests.support.wire import Guest

SECRET = "correct horse battery"


async def act(operator, kind, **fields):
    await operator.send(f"operator_{kind}", **fields)
    await operator.expect("operator_done", about=f"operator_{kind}")


async def look(operator, **fields):
    await operator.send("operator_look", **fields)
    return await operator.expect("operator_view")


async def report(guest, **fields):
    await guest.send("report", **fields)
    await guest.expect("reported")


async def connect(server, cleanup, address="192.0.2.1"):
    """As if through a proxy, from that address."""
    guest = await Guest.connect(server, additional_headers={"X-Forwarded-For": address})
    cleanup.push_async_callback(guest.close)
    return guest
