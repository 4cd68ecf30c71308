"""Write this release's fixtures: `python -m tests.compatibility.capture FOLDER`."""

import asyncio
import json
import sys
from pathlib import Path

from tests.compatibility.capture import browser, names, store
from tests.compatibility.capture.recorder import Recorder
from tests.compatibility.capture.scenes import DEAL, SCENES
from tests.compatibility.transcript import stage_for


async def transcript():
    scenes = {}
    for scene, settings in SCENES.items():
        async with stage_for(DEAL, settings) as stage:
            await scene(recorder := Recorder(stage))
        scenes[scene.__name__] = {"settings": settings, "steps": recorder.steps}
    return {"deal": DEAL, "scenes": scenes}


PARTS = {
    "transcript": transcript,
    "store": store.capture,
    "browser": browser.capture,
    "names": names.capture,
}


async def main(folder):
    """Files that are there already are left as they are."""
    folder.mkdir(exist_ok=True)
    for name, capture in PARTS.items():
        if not (path := folder / f"{name}.json").exists():
            path.write_text(json.dumps(await capture(), separators=(",", ":")) + "\n")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
