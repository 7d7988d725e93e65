// The grammars, run by the engine that VS Code has.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
const { grammars } = JSON.parse(readFileSync("package.json", "utf8")).contributes;
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) => JSON.parse(readFileSync(grammars.find((own) => own.scopeName === scope).path, "utf8")),
});

// A language, a line, and the scope of some of its words.
const CASES = [
  ["uox3-dfn", "[LOOTLIST harvest] // autumn", { LOOTLIST: "keyword", harvest: "entity", "// autumn": "comment" }],
  ["uox3-dfn", "id=0x26bb", { id: "support", "0x26bb": "constant" }],
  ["uox3-dfn", "name=2 eels// smoked", { "2 eels": "string", "// smoked": "comment" }],
  ["uo-decoration", "Static 0x0B2C (Name=Mühle 2; Unlit)", { Static: "entity", "Mühle 2": "string", Unlit: "support" }],
  ["uo-decoration", "1 2979 10 20 -5 The Mill", { "-5": "constant", "The Mill": "string" }],
  ["uo-fields", "*|Toad:Newt||30|-3", { "*": "keyword", Newt: "entity", "-3": "constant" }],
  ["origin-bank", '<objvar HATS 2d6 "a hat">', { objvar: "support", HATS: "variable", "2d6": "constant", '"a hat"': "string" }],
];

for (const [language, line, expected] of CASES) {
  test(`${language}: ${line}`, async () => {
    const grammar = await registry.loadGrammar(`source.${language}`);
    const { tokens } = grammar.tokenizeLine(line, textmate.INITIAL);
    for (const [word, scope] of Object.entries(expected)) {
      const token = tokens.find(({ startIndex, endIndex }) => line.slice(startIndex, endIndex) === word);
      assert.equal(token?.scopes.at(-1).split(".")[0], scope, word);
    }
  });
}
