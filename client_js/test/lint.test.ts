import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

/** The rules need esbuild's own binary, which a bundled test cannot carry. */
function faults(rule: string, cases: unknown[][]): string[][] {
  const script = `import { ${rule} } from "./scripts/rules.js";
    console.log(JSON.stringify(${JSON.stringify(cases)}.map((it) => ${rule}(...it))));`;
  return JSON.parse(spawnSync(process.execPath, ["--input-type=module", "-e", script]).stdout);
}

test("an import that breaks the layers is named", () => {
  const cases = [
    ["net/a.ts", "../session/index.ts", /session is above net/],
    ["app/a.ts", "../modes/index.ts", /knows no mode/],
    ["race/a.ts", "../text/modes/daily.ts", /knows no mode/],
    ["text/a.ts", "./modes/daily.ts", /knows no mode/],
    ["text/modes/a.ts", "./plain.ts", /^$/],
    ["modes/ghost/a.ts", "../daily/api.ts", /share only plain/],
    ["table/a.ts", "../session/index.ts", /has no session/],
    ["net/a.ts", "../protocol/generated.ts", /through protocol\/index.ts/],
    ["net/a.ts", "../protocol/index.ts", /^$/],
  ];
  const found = faults(
    "layerFaults",
    cases.map(([path, to]) => [path, `import type { A } from "${to}";`, ["protocol/index.ts"]]),
  );
  for (const [index, [, , named]] of cases.entries()) assert.match(found[index].join(), named);
});

test("words outside text/ are found, wherever they stand", () => {
  const prose = ['show("Saved")', "<p>{n} watching</p>", '<a title={on ? "on" : x} />'];
  const code = ['<p class="row wide">{t.you}</p>', 'new Error("It broke.")', 'key === "ArrowUp"'];
  const found = faults(
    "textFaults",
    [...prose, ...code].map((source) => ["ui/a.tsx", `export default ${source};`]),
  );
  assert.deepEqual(
    found.map(({ length }) => length),
    [1, 1, 1, 0, 0, 0],
  );
});
