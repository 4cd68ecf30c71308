// Builds the client into the folder given (default dist): index.html, and assets under hashed names.
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { writeBrotli } from "./brotli.js";
import { buildInstallable } from "./installable.js";
import { buildLanguages } from "./language-files.js";
import { buildParts } from "./parts.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const target = resolve(process.argv[2] ?? join(root, "dist"));
const assets = join(target, "assets");

const MAIN = "src/main.tsx";

const options = {
  absWorkingDir: root,
  entryNames: "[name]-[hash]",
  outdir: assets,
  loader: { ".svg": "copy" },
  // Messages are parsed here, so the page needs no parser.
  alias: {
    "@formatjs/icu-messageformat-parser": "@formatjs/icu-messageformat-parser/no-parser.js",
  },
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome105", "firefox110", "safari16"],
  legalComments: "eof",
  write: false,
};
const parts = await buildParts(options, MAIN);
const text = buildLanguages(assets, parts.scripts);
const main = await build({
  ...options,
  entryPoints: [MAIN, "src/icon.svg"],
  plugins: parts.forMain.plugins,
  define: { ...parts.forMain.define, LANGUAGES: JSON.stringify(text.languages) },
});

await mkdir(assets, { recursive: true });
const icons = await buildInstallable(options, target);
let page = await readFile(join(root, "src/index.html"), "utf8");
const built = new Set();
for (const { path, contents } of [...main.outputFiles, ...parts.files, ...text.files, ...icons]) {
  const name = basename(path);
  await writeFile(path, contents);
  page = page.replace(`assets/${name.replace(/-\w+\./, ".")}`, `assets/${name}`);
  built.add(name);
}
await writeBrotli([...main.outputFiles, ...parts.files, ...text.files], join(target, "brotli"));

// The page changes in one step, and old assets go last, so the folder is whole at every moment.
const draft = join(target, `index.${process.pid}.tmp`);
await writeFile(draft, page);
await rename(draft, join(target, "index.html"));
for (const name of await readdir(assets)) {
  if (!built.has(name) && /^(main|icon|(icon|part|text)-[\w-]+)-\w+\./.test(name))
    await rm(join(assets, name));
}
