// Checks what Biome cannot: the layers of src/, and that only text/ holds words for people.
import { readdir, readFile } from "node:fs/promises";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import { layerFaults, textFaults } from "./rules.js";

const src = fileURLToPath(new URL("../src/", import.meta.url));
const paths = (await readdir(src, { recursive: true }))
  .map((path) => path.replaceAll("\\", posix.sep))
  .filter((path) => /(?<!\.d)\.tsx?$/.test(path));
for (const path of paths) {
  const source = await readFile(src + path, "utf8");
  for (const fault of [...layerFaults(path, source, paths), ...textFaults(path, source)]) {
    console.error(`src/${path}: ${fault}`);
    process.exitCode = 1;
  }
}
