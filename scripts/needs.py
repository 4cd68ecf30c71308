"""The programs that the tests need, and how `make test` gets them.

To add one, add a line to NEEDS. A test finds it with `program(name)`.
"""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from rainbow_race.embedded.choice import STORE
from rainbow_race.embedded.programs import MissingProgram, Program


@dataclass(frozen=True)
class Need:
    """Taken from its variable, else PATH, else apt when root, else conda-forge or Playwright."""

    name: str
    aliases: tuple[str, ...] = ()
    apt: str | None = None
    conda: str | None = None
    playwright: bool = False
    oldest: tuple[int, int] | None = None
    exact: bool = False
    """Only the version in `conda` will do, so PATH is not searched."""

    @property
    def variable(self) -> str:
        return "RAINBOW_" + self.name.upper().replace("-", "_")

    @property
    def cure(self) -> str:
        example = f" (on Debian: sudo apt-get install {self.apt})" if self.apt else ""
        return f"install {self.name}{example}, or set {self.variable} to its path"

    def installed(self) -> Path | None:
        if chosen := os.environ.get(self.variable):
            if found := shutil.which(chosen):
                return Path(found)
            raise MissingProgram(f"{self.variable} names no program ({chosen}): {self.cure}.")
        return None if self.exact else self._program().on_path()

    def find(self) -> Path:
        if found := self.installed():
            return found
        if self.conda:
            return self._program().fetched()
        if self.playwright and (found := _from_playwright(self.name)):
            return found
        raise MissingProgram(f"The tests need {self.name}, and it could not be had: {self.cure}.")

    def _program(self) -> Program:
        return Program((self.name, *self.aliases), self.conda or "", self.cure, self.oldest)


CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first opens no windows, and so costs the tests least."""

NEEDS = [
    Need("chromium", CHROMIUMS, apt="chromium-headless-shell", playwright=True),
    Need("firefox", ("firefox-esr",), apt="firefox-esr", conda="firefox"),
    Need("geckodriver", conda="geckodriver"),
    Need("WebKitWebDriver", apt="webkit2gtk-driver"),
    Need("Xvfb", apt="xvfb"),
    Need("gcc", apt="build-essential"),
    Need("docker-compose", conda="docker-compose", oldest=(2, 0)),
    # Not from apt, whose packages start a system service.
    Need("caddy", conda="caddy", oldest=(2, 7)),
    Need("nginx", conda="nginx"),
    Need("openssl", conda="openssl"),
    # The oldest store that is supported. One on PATH would be of any version.
    Need("redis-server", conda="redis-server=7.0", exact=True),
    Need("valkey-server", conda=STORE.conda),
]


def program(name: str) -> Path:
    """The path of one of NEEDS. Raises MissingProgram, with the cure."""
    return {need.name: need for need in NEEDS}[name].find()


def install_system_packages() -> None:
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        return
    packages = [need.apt for need in NEEDS if need.apt and not need.installed()]
    if not packages:
        return
    print(f"Installing {', '.join(packages)} with apt", file=sys.stderr)
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    for step in (["update"], ["install", "--yes", "--no-install-recommends", *packages]):
        # apt reports its own failure, and `find` then tries the next source or gives the cure.
        subprocess.run(["apt-get", "-qq", *step], env=quiet, stdout=subprocess.DEVNULL)


def _from_playwright(browser: str) -> Path | None:
    # In a child, since Playwright will not answer inside a test's running event loop.
    ask = (
        "from playwright.sync_api import sync_playwright\n"
        f"with sync_playwright() as driver: print(driver.{browser}.executable_path)"
    )
    path = Path(subprocess.check_output([sys.executable, "-c", ask], text=True).strip())
    if not path.exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", browser])
    return path if path.exists() else None


if __name__ == "__main__":
    try:
        if sys.argv[1:] == ["--apt-only"]:
            install_system_packages()
        elif sys.argv[1:] == ["--conda-only"]:
            for need in NEEDS:
                if need.conda and not need.apt:
                    need.find()
        else:
            STORE.find()
            # What only apt has fails just its own tests, so the rest run on any system.
            for need in NEEDS:
                if need.conda or need.playwright:
                    need.find()
    except MissingProgram as missing:
        sys.exit(str(missing))
