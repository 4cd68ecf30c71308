// Builds the parts that a page fetches only when it needs them: each part.ts under src/.
//
// A part takes the modules that it shares with the page from the page's own script. esbuild's
// splitting would move them to a third file, which every first visit would have to wait for, and
// which index.html could not ask for again after a failure.
import { readdir, readFile } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { build } from "esbuild";

const SHARED = "globalThis.rainbowModules";

const codeIn = (files) => files.find(({ path }) => path.endsWith(".js")).text;

/** Returns the parts' files, each script's code, and the options that `main` needs to load them. */
export async function buildParts(options, main) {
  const root = options.absWorkingDir;
  const page = await build({ ...options, entryPoints: [main], metafile: true });
  const scripts = { main: codeIn(page.outputFiles) };
  const inMain = new Set(Object.keys(page.metafile.inputs).map((path) => join(root, path)));
  const borrowed = new Map();
  const plugins = [borrowing(root, inMain, borrowed)];
  const files = [];
  const addresses = {};
  const paths = await readdir(join(root, "src"), { recursive: true });
  for (const path of paths.filter((it) => basename(it) === "part.ts").sort()) {
    const folder = basename(dirname(path));
    const entryPoints = { [`part-${folder}`]: join("src", path) };
    const { outputFiles } = await build({ ...options, entryPoints, plugins });
    const names = outputFiles.map(({ path }) => `assets/${basename(path)}`);
    const [script, style] = [".js", ".css"].map((end) => names.find((it) => it.endsWith(end)));
    addresses[folder] = { script, style };
    scripts[folder] = codeIn(outputFiles);
    files.push(...outputFiles);
  }
  const define = { PARTS: JSON.stringify(addresses) };
  return { files, scripts, forMain: { define, plugins: [lending(borrowed)] } };
}

/** Leaves out what the page has already, and notes each such module in `borrowed`. */
function borrowing(root, inMain, borrowed) {
  const setup = (bundler) => {
    bundler.onResolve({ filter: /./ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData) return undefined;
      const found = await bundler.resolve(path, { kind, resolveDir, pluginData: true });
      if (!inMain.has(found.path)) return undefined;
      // With .mjs on its name, the stand-in below would not be read as CommonJS.
      const name = relative(root, found.path)
        .replaceAll("\\", "/")
        .replace(/^.*node_modules\/|\.mjs$/g, "");
      if (!name.endsWith(".css")) borrowed.set(name, found.path);
      return { path: name, namespace: "borrowed" };
    });
    bundler.onLoad({ filter: /./, namespace: "borrowed" }, ({ path }) => ({
      contents: borrowed.has(path) ? `module.exports = ${SHARED}[${JSON.stringify(path)}];` : "",
      loader: "js",
    }));
  };
  return { name: "borrowing", setup };
}

/** Ends the page's script with the list of the modules that its parts borrow. */
function lending(borrowed) {
  const lines = [...borrowed.keys()]
    .sort()
    .flatMap((name, index) => [
      `import * as lent${index} from ${JSON.stringify(borrowed.get(name))};`,
      `${SHARED}[${JSON.stringify(name)}] = lent${index};`,
    ]);
  const setup = (bundler) =>
    bundler.onLoad({ filter: /[\\/]src[\\/]main\.tsx$/ }, async ({ path }) => ({
      contents: [await readFile(path, "utf8"), `${SHARED} = {};`, ...lines].join("\n"),
      loader: "tsx",
    }));
  return { name: "lending", setup };
}
