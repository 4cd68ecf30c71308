"""The store that a server runs for itself when it is given no Redis URL."""

from .choice import store_program
from .folder import default_data_dir
from .store import embedded_store

__all__ = ["default_data_dir", "embedded_store", "store_program"]
