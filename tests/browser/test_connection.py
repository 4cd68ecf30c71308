import asyncio

import msgpack
from playwright.async_api import expect

from tests.browser.steps import (
    WINNING_MOVES,
    at_table,
    button,
    choose,
    heading,
    open_room,
    race_a_rival,
    seats,
    set_hidden,
    stop,
)
from tests.browser.table import play_line, play_move, settled, shown_board


class Line:
    """Stands between a page and the real server, to cut or silence the socket."""

    def __init__(self):
        self.sockets = []
        self.down = False
        self.silent = None
        self.unavailable = set()
        """Types of request to refuse once each, as a server does when its store is away."""

    async def tap(self, page):
        await page.route_web_socket("**/ws", self._carry)
        return self

    async def cut(self):
        self.down = True
        await self.sockets[-1].close(code=1012)

    def _carry(self, socket):
        if self.down:
            self.closing = asyncio.ensure_future(socket.close(code=1012))
            return
        self.sockets.append(socket)
        server = socket.connect_to_server()

        def forward(frame):
            about = msgpack.unpackb(frame)["type"]
            if about in self.unavailable:
                self.unavailable.remove(about)
                error = {"type": "error", "code": "unavailable", "message": "", "about": about}
                socket.send(msgpack.packb(error))
            elif socket is not self.silent:
                server.send(frame)

        socket.on_message(forward)
        server.on_message(lambda frame: socket is self.silent or socket.send(frame))


async def seconds_left(page):
    minutes, seconds = (await page.get_by_role("timer").inner_text()).split(":")
    return int(minutes) * 60 + int(seconds)


async def test_a_reload_or_a_swipe_back_keeps_the_seat_board_and_clock(server, visitor):
    page = await visitor(server.url)
    await button(page, "Practise alone").click()
    await play_line(page, ["d", "d", "d"])
    await settled(page)
    await expect(page.get_by_role("timer")).not_to_have_text("10:00")
    board, before = await shown_board(page), await seconds_left(page)

    await page.reload()
    await expect(page.locator('.card[data-pile="w"]')).to_have_count(3)
    assert await shown_board(page) == board
    assert before - 60 < await seconds_left(page) <= before

    await page.go_back()
    await button(page, "Back to your race").click()
    await expect(page.locator('.card[data-pile="w"]')).to_have_count(3)
    assert await shown_board(page) == board


async def test_a_second_tab_takes_the_seat_and_the_first_stays_quiet(server, visitor, guest):
    first = await visitor()
    await first.clock.install()
    await race_a_rival(first, server, guest)
    sockets = []
    first.on("websocket", lambda socket: sockets.append(socket))
    second = await first.context.new_page()
    await second.goto(first.url)
    await expect(heading(first)).to_have_text("You're playing somewhere else")
    await first.clock.fast_forward("01:00")
    await set_hidden(first, False)
    await play_move(second, "d")
    await settled(second)
    assert sockets == []

    await button(first, "Play here").click()
    await expect(first.locator('.card[data-pile="w"]')).to_have_count(1)
    await expect(heading(second)).to_have_text("You're playing somewhere else")


async def test_moves_made_while_cut_off_are_stored_on_return(server, network, visitor, guest):
    page = await visitor()
    rival = await race_a_rival(page, server, guest, network.url)
    await play_move(page, "d")
    network.cut()
    await expect(page.get_by_text("Reconnecting…")).to_be_visible()
    await play_move(page, "d")
    await play_move(page, "d")
    await rival.play(20)
    network.restore()
    await settled(page)
    await expect(page.get_by_text("Reconnecting…")).to_be_hidden()
    await expect(seats(page).last).to_contain_text("1st")
    await page.reload()
    await expect(page.locator('.card[data-pile="w"]')).to_have_count(3)


async def test_a_tab_hidden_for_minutes_finds_its_socket_dead_and_catches_up(
    server, visitor, guest
):
    page = await visitor()
    await page.clock.install()
    line = await Line().tap(page)
    rival = await race_a_rival(page, server, guest)
    await play_line(page, WINNING_MOVES[:3])
    await settled(page)
    board = await shown_board(page)

    await set_hidden(page, True)
    line.silent = line.sockets[-1]
    await rival.play(20)
    await page.clock.fast_forward("03:00")
    await set_hidden(page, False)
    await page.clock.fast_forward("00:10")
    await expect(seats(page).last).to_contain_text("1st")
    assert await shown_board(page) == board
    assert await seconds_left(page) > 500
    await play_move(page, WINNING_MOVES[3])
    await settled(page)


async def test_requests_that_find_the_store_away_are_sent_again(server, visitor):
    page = await visitor()
    line = await Line().tap(page)
    line.unavailable = {"hello", "create", "configure", "ready"}
    await page.goto(server.url)
    await open_room(page)
    await choose(page, "Seats", "Practice")
    await button(page, "Deal").click()
    await at_table(page)
    assert line.unavailable == set()


async def test_someone_away_for_the_whole_result_is_led_to_the_review(server, visitor, guest):
    page = await visitor()
    line = await Line().tap(page)
    rival = await race_a_rival(page, server, guest)
    await stop(page)
    await expect(heading(page)).to_have_text("Watching the race")
    await line.cut()
    await rival.stop()
    await rival.guest.expect("room", phase="over")
    await rival.guest.ask("rematch")
    line.down = False
    for link in ("See how it went", "Review the last race"):
        await expect(page.get_by_role("link", name=link)).to_have_attribute(
            "href", f"{server.url}/review/{rival.race}"
        )
