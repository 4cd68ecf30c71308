"""Where the compiled copies of the engine's hottest modules are kept.

The folder is named after the source that it was built from, so after any edit Python finds nothing
there and runs the source. `scripts/compile_engine.py` builds it.
"""

from hashlib import sha256
from importlib.machinery import SourceFileLoader
from pkgutil import iter_modules

PARENT = "_compiled"


def compiled_folder(package: str) -> str:
    """For the source that is now in the folder `package`. It need not exist."""
    # Every module counts, since compiled code has other modules' constants and types built in.
    digest = sha256()
    for module in iter_modules([package]):
        path = f"{package}/{module.name}.py"
        try:
            source = SourceFileLoader(module.name, path).get_data(path)
        except OSError:
            continue  # It has no source here, as in a zip file.
        digest.update(module.name.encode() + sha256(source).digest())
    return f"{package}/{PARENT}/{digest.hexdigest()[:16]}"
