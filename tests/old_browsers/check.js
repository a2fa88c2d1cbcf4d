// Checks every script and stylesheet of the pages against the oldest browsers: `make old-browsers`.

import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";

import { checkScript, ownKeys } from "./scripts.js";
import { checkStyles } from "./styles.js";
import { describe } from "./support.js";

const WEB = fileURLToPath(new URL("../../services/mus/web", import.meta.url));

const paths = readdirSync(WEB, { recursive: true }).sort().map((path) => join(WEB, path));
const read = (ending) => paths.filter((path) => path.endsWith(ending)).map((path) => [path, readFileSync(path, "utf8")]);

const [scripts, styles] = [read(".js"), read(".css")];
const keys = scripts.flatMap(([, source]) => ownKeys(source));
const checked = [
  ...scripts.map(([path, source]) => [path, checkScript(source, keys)]),
  ...styles.map(([path, source]) => [path, checkStyles(source)]),
];
const faults = new Set(checked.flatMap(([path, found]) => found.map((fault) => `${relative(".", path)}:${describe(fault)}`)));

for (const fault of faults) console.error(fault);
if (faults.size) console.error("Do without it, give it a fallback, or see docs/pages.md#old-phones.");
console.log(`Checked ${scripts.length} scripts and ${styles.length} stylesheets: ${faults.size} faults.`);
process.exitCode = faults.size || !scripts.length || !styles.length ? 1 : 0;
