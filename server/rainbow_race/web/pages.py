"""The browser client's one page, and the two files that make it installable."""

import html
import json
import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from .responses import POLICY, Reply, text

TITLE = "Rainbow Race"
_PACKAGE = Path(__file__).parent.parent


def find_client(chosen: Path | None) -> Path:
    """The chosen folder; else, in a checkout, where the client is built; else the wheel's copy."""
    checkout = _PACKAGE.parent.parent / "client_js"
    return chosen or (checkout / "dist" if checkout.is_dir() else _PACKAGE / "static")


class Pages:
    def __init__(self, folder: Path, origins: tuple[str, ...] = ()) -> None:
        """`origins` are the other sites that may frame any page."""
        self._framed_by = " ".join(origins) or "'none'"
        self._folder = folder
        index = folder / "index.html"
        self._index = index.read_text(encoding="utf-8") if index.is_file() else None
        self.release = sha256((self._index or "").encode()).hexdigest()[:12]
        """Names this build of the client, since the page names its files by their hashes."""
        inline = re.findall("<script>(.*?)</script>", self._index or "", re.DOTALL)
        hashes = [f"'sha256-{b64encode(sha256(s.encode()).digest()).decode()}'" for s in inline]
        self._policy = " ".join([f"{POLICY}; script-src 'self'", *hashes])

    def page(self, path: str, title: str, description: str, status: int = 200) -> Reply:
        """The one page, titled for chat apps, and with a base that holds under any sub-path."""
        if self._index is None:
            return text(503, "The browser client has not been built. Run `make run`.")
        base = "../" * (path.count("/") - 1) or "./"
        head = (
            f"<title>{html.escape(title)}</title>"
            f'<meta name="release" content="{self.release}">'
            f'<meta property="og:site_name" content="{TITLE}">'
            f'<meta property="og:title" content="{html.escape(title)}">'
            f'<meta property="og:description" content="{html.escape(description)}">'
        )
        page = self._index.replace('<base href="./">', f'<base href="{base}">', 1)
        page = page.replace(f"<title>{TITLE}</title>", head, 1)
        kind = "text/html; charset=utf-8"
        return Reply(
            page.encode(), kind, status, "no-cache", policy=self._policy, framed_by=self._framed_by
        ).with_gzip(1)

    def installable(self, pages: Iterable[tuple[str, int]]) -> dict[str, Reply]:
        """The manifest and the service worker, whose names are the same in every release.

        The worker is told which addresses are pages, so that it answers for nothing else on the
        origin. Each is its first part, and the number of parts after that.
        """
        listed = json.dumps(sorted(f"{kind}/{parts}" for kind, parts in pages))
        files = {
            "manifest.webmanifest": ("application/manifest+json", ""),
            "service-worker.js": ("text/javascript", f"const PAGES = {listed};\n"),
        }
        return {
            name: Reply(lead.encode() + path.read_bytes(), kind, cache="no-cache").with_gzip()
            for name, (kind, lead) in files.items()
            if (path := self._folder / name).is_file()
        }
