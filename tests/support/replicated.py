"""A real primary with replicas and Sentinels, and the ways in which it can fail over."""

import asyncio
from contextlib import AsyncExitStack, suppress

from redis.asyncio import Redis
from redis.exceptions import RedisError, ResponseError

from rainbow_race.embedded import store_program
from tests.support.stores import Store, free_port
from tests.support.waiting import until

SERVICE, HOST, PATIENCE = "races", "127.0.0.1", 90
# Sentinel's usual periods would make each failover, and the return of the old primary, take 20 s.
# Any shorter, and it would take a replica's report, which comes once a second, to be too old.
# It also reconnects only once a ping period, so `down_after` must stay well above that.
QUICK = {"info-period": 600, "ping-period": 400, "ask-period": 100, "publish-period": 200}
QUICK |= {"tilt-period": 1000, "election-timeout": 1000}


class Member(Store):
    """Replicas and Sentinels log in as `peer`, so they can be shut out while servers are not."""

    def __init__(self):
        self.port = free_port()
        super().__init__(
            *("--bind", HOST, "--port", self.port, "--repl-diskless-sync-delay", 0),
            *("--requirepass", "sesame", "--masteruser", "peer", "--masterauth", "peer"),
            *("--user", "peer", "on", ">peer", "~*", "&*", "+@all", "--hz", 50),
            durable=True,
        )
        self.redis = Redis.from_url(self.url, password="sesame", decode_responses=True)


class Sentinel(Store):
    def __init__(self, primary, quorum, down_after):
        super().__init__()
        self.port, settings = free_port(), self.folder / "sentinel.conf"
        settings.write_text(
            f"bind {HOST}\nport {self.port}\nunixsocket {self.folder}/socket\ndir {self.folder}\n"
            f"sentinel monitor {SERVICE} {HOST} {primary.port} {quorum}\n"
            f"sentinel auth-user {SERVICE} peer\nsentinel auth-pass {SERVICE} peer\n"
            f"sentinel down-after-milliseconds {SERVICE} {down_after}\n"
            f"sentinel failover-timeout {SERVICE} 3000\n"
        )
        self._command = [str(store_program()), str(settings), "--sentinel"]

    async def start(self):
        await super().start()
        await self.ask("DEBUG", *(word for pair in QUICK.items() for word in pair))

    async def ask(self, *words):
        return await self.redis.execute_command("SENTINEL", *words)


class Replicated:
    """`kill`, `start`, `freeze`, `thaw` and `redis` are those of the primary."""

    def __init__(self, replicas=2, sentinels=3):
        self.members = [Member() for _ in range(1 + replicas)]
        self.primary = self.members[0]
        # Sentinels that all notice at once each vote for themselves, and none is elected.
        self.sentinels = [
            Sentinel(self.primary, sentinels // 2 + 1, 1000 + 400 * n) for n in range(sentinels)
        ]
        hosts = ",".join(f"{HOST}:{each.port}" for each in self.sentinels)
        self.url = f"redis+sentinel://:sesame@{hosts}/{SERVICE}"
        self._stack = AsyncExitStack()

    def __getattr__(self, name):
        return getattr(self.primary, name)

    @property
    def replicas(self):
        return [member for member in self.members if member is not self.primary]

    async def __aenter__(self):
        async with self._stack as stack:
            await asyncio.gather(*map(stack.enter_async_context, self.members))
            for replica in self.replicas:
                await replica.redis.replicaof(HOST, self.primary.port)
            await asyncio.gather(*map(stack.enter_async_context, self.sentinels))
            await self.settle()
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    async def fail_over(self):
        """The planned kind. A Sentinel that has not heard from the replicas lately gives it up."""
        sentinel = self.sentinels[-1]

        async def promoted():
            _, port = await sentinel.ask("GET-MASTER-ADDR-BY-NAME", SERVICE)
            if int(port) != self.primary.port:
                return True
            with suppress(ResponseError):
                await sentinel.ask("FAILOVER", SERVICE)
            return False

        await until(promoted, PATIENCE)
        await self._until_replaced()

    async def kill_primary(self):
        await self.primary.kill()
        await self._until_replaced()
        await self.primary.start()

    async def freeze_primary(self):
        self.primary.freeze()
        await self._until_replaced()
        self.primary.thaw()

    async def cut_primary_off(self):
        """From its replicas and the Sentinels. Servers can still write to it."""
        await self.primary.redis.execute_command("ACL", "SETUSER", "peer", "off")
        await self.primary.redis.execute_command("CLIENT", "KILL", "USER", "peer")
        await self._until_replaced()
        await self.primary.redis.execute_command("ACL", "SETUSER", "peer", "on")
        # A Sentinel whose login has just been refused would never try it again.
        await self.primary.redis.client_kill_filter(_type="normal")

    async def settle(self):
        """Wait until there is one primary, with every other member following it."""
        self.primary = await until(self._settled_primary, PATIENCE)

    async def _until_replaced(self):
        async def replaced():
            return self.primary.port not in await self._named_ports()

        await until(replaced, PATIENCE)

    async def _named_ports(self):
        answers = [await each.ask("GET-MASTER-ADDR-BY-NAME", SERVICE) for each in self.sentinels]
        return {int(port) for _, port in answers}

    async def _settled_primary(self):
        await asyncio.sleep(0.1)
        with suppress(RedisError, OSError):
            port, *others = await self._named_ports()
            [primary] = [member for member in self.members if member.port == port]
            states = [await each.redis.sentinel_master(SERVICE) for each in self.sentinels]
            known = (len(self.members) - 1, len(self.sentinels) - 1)
            if others or any(
                (s["flags"], s["num-slaves"], s["num-other-sentinels"]) != ("master", *known)
                for s in states
            ):
                return None
            for member in self.members:
                info = await member.redis.info("replication", "persistence")
                follows = (info.get("master_port"), info.get("master_link_status")) == (port, "up")
                # A member that is killed before it has rewritten its file comes back out of date.
                saving = info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]
                if saving or not (info["role"] == "master" if member is primary else follows):
                    return None
            return primary
        return None
