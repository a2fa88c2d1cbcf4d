// The check must fail on what the oldest browsers lack, and pass what they have or can ignore.

import assert from "node:assert/strict";
import { test } from "node:test";

import { checkScript } from "./scripts.js";
import { checkStyles } from "./styles.js";
import { describe } from "./support.js";

const CAUGHT = [
  [checkScript, "fetch('/', { signal: AbortSignal.timeout(5) })", "api.AbortSignal.timeout_static"],
  [checkScript, "const { timeout } = AbortSignal", "api.AbortSignal.timeout_static"],
  [checkScript, "const last = (taps) => taps.findLast(Boolean)", "javascript.builtins.Array.findLast"],
  [checkScript, "const own = { at: 1 }; [own].at(-1)", "javascript.builtins.Array.at"],
  [checkScript, "Object.hasOwn({}, 'a')", "javascript.builtins.Object.hasOwn"],
  [checkScript, "structuredClone({})", "api.structuredClone"],
  [checkScript, "new window.BroadcastChannel('taps')", "api.BroadcastChannel"],
  [checkScript, "navigator.locks.request('taps')", "api.Navigator.locks"],
  [checkScript, "crypto.randomUUID()", "api.Crypto.randomUUID"],
  [checkScript, "document.forms[0].requestSubmit()", "api.HTMLFormElement.requestSubmit"],
  [checkScript, "/(?<=a)b/.test('')", "javascript.regular_expressions.lookbehind_assertion"],
  [checkScript, "class A { static {} }", "javascript.classes.static.initialization_blocks"],
  [checkScript, "/[a]/v", "this syntax"],
  [checkStyles, "a:has(b) { color: red }", "css.selectors.has"],
  [checkStyles, "@supports (display: grid) { a:has(b) { color: red } }", "css.selectors.has"],
  [checkStyles, "a { height: 100dvh }", "css.types.length.viewport_percentage_units_dynamic"],
  [checkStyles, "a { height: 100dvh; height: 100vh }", "css.types.length.viewport_percentage_units_dynamic"],
  [checkStyles, "a { --ink: color-mix(in srgb, red, blue) }", "css.types.color.color-mix"],
  [checkStyles, "a { translate: 0 1px }", "css.properties.translate"],
  [checkStyles, "a { user-select: none }", "css.properties.user-select"],
  [checkStyles, "a { grid-template-rows: subgrid }", "css.properties.grid-template-rows.subgrid"],
  [checkStyles, "a { grid-template: subgrid / 1fr }", "css.properties.grid-template-rows.subgrid"],
  [checkStyles, "a { & b { color: red } }", "css.selectors.nesting"],
  [checkStyles, "a { b { color: red } }", "css.selectors.nesting"],
  [checkStyles, "@layer base { a { color: red } }", "css.at-rules.layer"],
  [checkStyles, "@media (width < 30rem) { a { color: red } }", "css.at-rules.media.range_syntax"],
];

const PASSED = [
  [checkScript, "const stop = new AbortController(); setTimeout(() => stop.abort(), 5)"],
  [checkScript, "navigator.vibrate?.(10); typeof structuredClone"],
  [checkScript, "const structuredClone = (tap) => tap.side; structuredClone({})"],
  [checkStyles, "a { height: 100vh; height: 100dvh }"],
  [checkStyles, "a { -webkit-user-select: none; user-select: none }"],
  [checkStyles, "@supports selector(:has(a)) { a:has(b) { color: red } }"],
  [checkStyles, "@media (max-width: 30rem) { :is(a, b) { display: grid; gap: min(1rem, 2vw) } }"],
];

for (const [check, source, feature] of CAUGHT) {
  test(`catches ${source}`, () => assert.equal(check(source)[0]?.feature.split(" (")[0], feature));
}

for (const [check, source] of PASSED) {
  test(`passes ${source}`, () => assert.deepEqual(check(source), []));
}

test("a fault names its line and the browsers", () => {
  assert.deepEqual(checkScript("\nAbortSignal.timeout(5)").map(describe), [
    "2: api.AbortSignal.timeout_static is missing from Safari on iOS 15.0 and Chrome Android 100",
  ]);
});
