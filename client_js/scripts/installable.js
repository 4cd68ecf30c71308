// Builds what makes the client installable: its icons, its manifest and its service worker.
import { readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build } from "esbuild";

/** Writes the two files whose names never change. Returns the icons, which are assets. */
export async function buildInstallable(options, target) {
  const { outputFiles: icons } = await build({
    ...options,
    entryPoints: ["src/icons/*.png"],
    loader: { ".png": "copy" },
  });
  let manifest = await readFile(join(options.absWorkingDir, "src/manifest.json"), "utf8");
  for (const name of icons.map(({ path }) => basename(path))) {
    manifest = manifest.replace(name.replace(/-\w+\./, "."), name);
  }
  const worker = await build({
    ...options,
    entryPoints: ["worker/service-worker.ts"],
    format: "iife",
  });
  await writeFile(join(target, "manifest.webmanifest"), JSON.stringify(JSON.parse(manifest)));
  await writeFile(join(target, "service-worker.js"), worker.outputFiles[0].contents);
  return icons;
}
