"""Posting the outbox's results to the operator's address, signed as Standard Webhooks says."""

import asyncio
import hmac
import logging
import random
import ssl
import time
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress

import httpx

from .protocol.errors import Refusal
from .store import outbox as stored
from .store.client import Store
from .store.outbox import Outbox, Waiting

log = logging.getLogger(__name__)

AT_ONCE = 16
LEASE_MARGIN_MS = 5_000
SHORTEST_WAIT_MS, LONGEST_WAIT_MS = 1_000, 3_600_000
SECONDS_BETWEEN_WARNINGS = 60


class Webhook:
    def __init__(
        self,
        url: str,
        secret: bytes | None,
        store: Store,
        outbox: Outbox,
        on_count: Callable[[int], None],
    ) -> None:
        """`on_count` is told how many results wait."""
        self._url, self._secret, self._store, self._outbox = url, secret, store, outbox
        self._on_count = on_count
        self._sending = 0
        self._warn_at = 0.0
        # The system's certificates, and no proxy: results go to the operator's address alone.
        self._client = httpx.AsyncClient(
            verify=ssl.create_default_context(),
            trust_env=False,
            follow_redirects=False,
            timeout=None,
            headers={"Content-Type": "application/json", "User-Agent": "rainbow-race"},
        )

    async def run(self) -> None:
        outbox, timings = self._outbox, self._store.timings
        async with self._client, asyncio.TaskGroup() as tasks:
            while True:
                outbox.changed.clear()
                with suppress(Refusal):
                    lease = timings.webhook_answer + LEASE_MARGIN_MS
                    due, count = await outbox.claim(AT_ONCE - self._sending, lease)
                    self._on_count(count)
                    self._sending += len(due)
                    for result in due:
                        tasks.create_task(self._deliver(result))
                with suppress(TimeoutError):
                    async with asyncio.timeout(timings.pulse / 1000):
                        await outbox.changed.wait()

    async def _deliver(self, result: Waiting) -> None:
        """If the store is away at any point, the result's lease brings it round again."""
        try:
            with suppress(Refusal):
                fault = await self._post(
                    result, self._secret or await stored.shared_secret(self._store)
                )
                if fault is None:
                    await self._outbox.remove(result.id)
                    # Only a success brings the next claim forward, so failures cannot run hot.
                    self._outbox.changed.set()
                else:
                    await self._try_later(result, fault)
        except Exception:
            log.exception("A webhook's delivery failed.")
        finally:
            self._sending -= 1

    async def _post(self, result: Waiting, key: bytes) -> str | None:
        """What went wrong, if anything, in words that cannot quote the address."""
        sent_at, body = str(int(time.time())), result.body.encode()
        signature = hmac.digest(key, f"{result.id}.{sent_at}.".encode() + body, "sha256")
        headers = {
            "webhook-id": result.id,
            "webhook-timestamp": sent_at,
            "webhook-signature": f"v1,{b64encode(signature).decode()}",
        }
        try:
            # As a stream, since the answer's body is never read.
            async with (
                asyncio.timeout(self._store.timings.webhook_answer / 1000),
                self._client.stream("POST", self._url, content=body, headers=headers) as answer,
            ):
                return None if answer.is_success else f"HTTP {answer.status_code}"
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as fault:
            return type(fault).__name__

    async def _try_later(self, result: Waiting, fault: str) -> None:
        now, facts = self._store.now(), {"id": result.id, "cause": fault}
        if (age := now - result.since) >= stored.KEPT:
            log.warning("The webhook refused a result for 30 days; giving it up.", extra=facts)
            return await self._outbox.remove(result.id)
        if time.monotonic() >= self._warn_at:
            self._warn_at = time.monotonic() + SECONDS_BETWEEN_WARNINGS
            log.warning("The webhook did not take a result; it will be sent again.", extra=facts)
        wait = min(max(age * random.uniform(0.25, 0.5), SHORTEST_WAIT_MS), LONGEST_WAIT_MS)
        return await self._outbox.postpone(result.id, now + int(wait))
