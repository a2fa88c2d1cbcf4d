// The oldest browsers that the pages support, and what MDN's compatibility data says that they lack.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const OLDEST = { safari_ios: "15.0", chrome_android: "100" };

// What a page may use all the same, with all that is filed under it, and why.
const ALLOWED = {
  "api.HTMLDialogElement.showModal": "static/polyfills.js supplies it",
  "api.SubmitEvent.submitter": "static/polyfills.js supplies it",
  "css.at-rules.page": "printing from a phone uses the browser's margins",
  "css.properties.accent-color": "a checkbox keeps the browser's colour",
  "css.properties.align-content": "it is missing only from flex and block layouts, which keep their default",
  "css.properties.break-after": "a printed page may break after a heading",
  "css.properties.cursor": "a phone has no pointer",
  "css.properties.outline": "an outline has square corners",
  "css.properties.overflow-wrap.anywhere": "the body's break-word applies instead",
  "css.properties.overscroll-behavior-y": "pulling the page down is not held back",
  "css.properties.print-color-adjust": "printing from a phone leaves out backgrounds",
  "css.properties.resize": "a text area keeps its size",
  "css.properties.size": "printing from a phone uses the browser's paper size",
  "css.properties.text-wrap": "lines break in the ordinary way",
};
const isAllowed = (feature) => Object.keys(ALLOWED).some((allowed) => `${feature}.`.startsWith(`${allowed}.`));

const entry = (feature) => feature.split(".").reduce((within, key) => (within && Object.hasOwn(within, key) ? within[key] : undefined), data);

export const exists = (feature) => Boolean(entry(feature)?.__compat);

function reached(version, oldest) {
  if (typeof version !== "string" || version === "preview") return false;
  const [[major, minor = 0], [ownMajor, ownMinor = 0]] = [version.replace("≤", ""), oldest].map((each) => each.split(".").map(Number));
  return major < ownMajor || (major === ownMajor && minor <= ownMinor);
}

function has(browser, feature, prefixes) {
  return [entry(feature).__compat.support[browser] ?? []].flat().some((span) => {
    const plain = !span.flags && !span.alternative_name && !span.partial_implementation;
    const named = !span.prefix || prefixes.includes(span.prefix);
    return plain && named && reached(span.version_added, OLDEST[browser]) && !reached(span.version_removed, OLDEST[browser]);
  });
}

// The oldest browsers that lack a feature, such as "api.AbortSignal.timeout_static".
export function lacking(feature, prefixes = []) {
  if (!exists(feature) || isAllowed(feature)) return [];
  return Object.keys(OLDEST).filter((browser) => !has(browser, feature, prefixes));
}

export function describe({ line, feature, browsers }) {
  const names = browsers.map((browser) => `${data.browsers[browser].name} ${OLDEST[browser]}`);
  return `${line}: ${feature} is missing from ${names.join(" and ")}`;
}
