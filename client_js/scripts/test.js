// Bundles the tests in test/, which Node 20 cannot read as they are, and runs them under node:test.
// Words given as arguments keep only the files whose names contain one of them.
import { spawnSync } from "node:child_process";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { compile, readLanguage } from "./catalogue.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const words = process.argv.slice(2);
const names = (await readdir(join(root, "test")))
  .filter((name) => name.match(/\.test\.tsx?$/))
  .filter((name) => words.length === 0 || words.some((word) => name.includes(word)));
if (names.length === 0) throw new Error("No test file matches.");

const outdir = await mkdtemp(join(tmpdir(), "rainbow-client-"));
try {
  await build({
    absWorkingDir: root,
    entryPoints: names.map((name) => `test/${name}`),
    outdir,
    outExtension: { ".js": ".mjs" },
    loader: { ".css": "empty" },
    inject: ["test/english.ts"],
    // As a string: esbuild cannot put a defined object into an injected file.
    define: { ENGLISH: JSON.stringify(JSON.stringify(compile(readLanguage("en").sections))) },
    bundle: true,
    platform: "node",
    target: "node20",
    jsx: "automatic",
    jsxImportSource: "preact",
    format: "esm",
    sourcemap: "inline",
  });
  const bundles = names.map((name) => join(outdir, name.replace(/\.tsx?$/, ".mjs")));
  const flags = ["--enable-source-maps", "--test", "--test-reporter=spec"];
  // Tests find their data from the client's folder: the bundles' own place is temporary.
  const run = spawnSync(process.execPath, [...flags, ...bundles], { cwd: root, stdio: "inherit" });
  process.exitCode = run.status ?? 1;
} finally {
  await rm(outdir, { recursive: true });
}
