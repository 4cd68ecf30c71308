// Writes a Brotli copy of each asset, which the server gives to browsers that take it.
import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress } from "node:zlib";

const compress = promisify(brotliCompress);

/** A name holds a hash of the content, so a copy from an earlier build is not made again. */
export async function writeBrotli(files, folder) {
  await mkdir(folder, { recursive: true });
  const stale = new Set(await readdir(folder));
  const missing = files.filter(({ path }) => !stale.delete(basename(path)));
  const write = async ({ path, contents }) => {
    const draft = join(folder, "..", `${basename(path)}.${process.pid}.tmp`);
    await writeFile(draft, await compress(contents));
    await rename(draft, join(folder, basename(path)));
  };
  await Promise.all(missing.map(write));
  for (const name of stale) await rm(join(folder, name), { force: true });
}
