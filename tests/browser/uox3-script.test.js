// The staff command of an export for UOX3, run against a stand-in for a walker.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const SCRIPT = new URL("../../crates/formats/src/uox3/print/imported.js", import.meta.url);

/** Where a walker is sent after stepping on an item, once the step is over. */
function arrivalAfter(item) {
  const script = {};
  runInNewContext(readFileSync(SCRIPT, "utf8"), script);
  const tags = {};
  let timer = () => {};
  let arrival = null;
  const walker = {
    instanceID: 0,
    GetTempTag: (name) => tags[name],
    SetTempTag: (name, value) => (tags[name] = value),
    StartTimer: () => (timer = () => script.onTimer(walker)),
    Teleport: (...place) => (arrival = place),
  };
  script.onCollide(null, walker, item);
  assert.equal(arrival, null);
  timer();
  return arrival;
}

test("a pad repeats its move after the server's own teleporters have had their turn", () => {
  const pad = { worldnumber: 1, more: 3, morex: 500, morey: 600, morez: 236 };
  assert.deepEqual(arrivalAfter({ ...pad, type: 60 }), [500, 600, -20, 1, 0]);
  assert.deepEqual(arrivalAfter({ ...pad, type: 89, morez: 5 }), [500, 600, 5, 3, 0]);
  assert.equal(arrivalAfter({ ...pad, type: 0 }), null);
});
