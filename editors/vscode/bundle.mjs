// Makes dist/extension.js, and dist/LICENSE.txt with the licence of everything that is in it.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
  metafile: true,
});

const packages = Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
const licences = [`shardwright\n\n${readFileSync("../../LICENSE-MIT", "utf8")}`];
for (const folder of new Set(packages)) {
  for (const file of readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name))) {
    licences.push(`${folder.replace(/.*node_modules\//, "")}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`);
  }
}
writeFileSync("dist/LICENSE.txt", licences.join("\n\n"));
