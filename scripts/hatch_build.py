"""Puts the bundled client and the compiled engine into the wheel."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildParts(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory(prefix="rainbow-race-build-")
        # An editable install would keep a stale copy. In a checkout, `make` builds both parts.
        if version == "editable":
            return
        # Hatch loads this file by its path, and nothing of the project is installed yet.
        sys.path[:0] = [str(Path(self.root, folder)) for folder in ("", "engine", "server")]
        self._bundle_client(build_data, str(Path(self._scratch.name, "client")))
        self._compile_engine(build_data)

    def _compile_engine(self, build_data: dict[str, Any]) -> None:
        from rainbow_engine.compiled import PARENT
        from scripts.compile_engine import compile_engine

        if folder := compile_engine(Path(self._scratch.name)):
            build_data["force_include"][str(folder)] = f"rainbow_engine/{PARENT}/{folder.name}"
            build_data.update(pure_python=False, infer_tag=True)

    def _bundle_client(self, build_data: dict[str, Any], folder: str) -> None:
        """So that an installed server needs no Node."""
        from rainbow_race.embedded.programs import MissingProgram
        from scripts.client import CLIENT, run_script

        try:
            run_script("build", folder)
        except MissingProgram as missing:
            sys.exit(str(missing))
        build_data["force_include"][folder] = "rainbow_race/static"

        # The bundle holds these packages' code, so their licences travel with it.
        for package in json.loads((CLIENT / "package.json").read_text())["dependencies"]:
            for licence in (CLIENT / "node_modules" / package).glob("LICEN[CS]E*"):
                build_data["extra_metadata"][str(licence)] = f"licenses/{package}/{licence.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
