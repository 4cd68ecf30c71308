"""The ways in which a call to the store can fail."""

from redis.exceptions import RedisError

from ..protocol.errors import Refusal


class StoreDown(Refusal):
    """The store did not answer. A write may or may not have been made."""

    def __init__(self) -> None:
        sentence = "The server's store did not answer. Send that again."
        super().__init__("unavailable", "store_down", sentence)

    @property
    def lacks_replicas(self) -> bool:
        return isinstance(self.__cause__, TooFewReplicas)


class ServerBusy(StoreDown):
    """The same for a caller, but the store is not to blame."""

    def __init__(self) -> None:
        sentence = "This server is overloaded just now. Send that again."
        super(StoreDown, self).__init__("unavailable", "server_busy", sentence)


class Redirected(StoreDown):
    """The command was not run, since its slot is moving or has moved to another shard."""


class StoreFull(Refusal):
    def __init__(self) -> None:
        sentence = "This server is full just now. Try again in a while."
        super().__init__("unavailable", "server_full", sentence)


class TooFewReplicas(RedisError):
    pass


class PrimaryMoved(RedisError):
    pass


def because(refusal: Refusal, fault: BaseException) -> Refusal:
    """For a refusal that is returned and not raised. A traceback would make a reference cycle."""
    refusal.__cause__ = fault.with_traceback(None)
    return refusal
