// Finds the syntax, globals, methods and properties in a script that the oldest browsers lack.

import { parse } from "acorn";
import { fullAncestor } from "acorn-walk";

import { data, exists, lacking, OLDEST } from "./support.js";

const SINGLETONS = {
  crypto: "Crypto", document: "Document", history: "History", localStorage: "Storage",
  location: "Location", navigator: "Navigator", performance: "Performance", window: "Window",
};

// Fields of the server's JSON that share their name with a feature of some browser.
const SERVER_FIELDS = ["side"];

// What syntax from 2022 on needs. Anything later than this does not parse.
const NEWEST_SYNTAX = 2022;
const isFunction = (node) => node.type.includes("Function");
const SYNTAX = {
  "javascript.classes.private_class_fields_in": (node) => node.left?.type === "PrivateIdentifier",
  "javascript.classes.private_class_methods": (node) => node.type === "MethodDefinition" && node.key.type === "PrivateIdentifier",
  "javascript.classes.static.initialization_blocks": (node) => node.type === "StaticBlock",
  "javascript.operators.await.top_level": (node, around) => node.type === "AwaitExpression" && !around.some(isFunction),
  "javascript.regular_expressions.lookbehind_assertion": (node) => /\(\?<[=!]/.test(node.regex?.pattern ?? ""),
};

// For each name of a method or property, the features of that name: "findLast" is of two classes.
const MEMBERS = new Map();
for (const [root, classes] of [["api", data.api], ["javascript.builtins", data.javascript.builtins]]) {
  for (const [owner, members] of Object.entries(classes)) {
    for (const name of Object.keys(members)) MEMBERS.set(name, [...(MEMBERS.get(name) ?? []), `${root}.${owner}.${name}`]);
  }
}

function treeOf(source) {
  return parse(source, { ecmaVersion: NEWEST_SYNTAX, sourceType: "module", locations: true });
}

function nodesOf(tree) {
  const nodes = [];
  fullAncestor(tree, (node, around) => nodes.push([node, around.slice(0, -1)]));
  return nodes;
}

function boundBy(pattern) {
  if (!pattern) return [];
  if (pattern.type === "Identifier") return [pattern.name];
  const parts = pattern.properties ?? pattern.elements ?? [pattern.value ?? pattern.left ?? pattern.argument];
  return parts.flatMap(boundBy);
}

const variablesIn = (nodes) =>
  new Set(nodes.flatMap(([node]) => [node.id, node.local, node.param, ...(node.params ?? [])].flatMap(boundBy)));

// The keys that scripts give objects of their own, which say nothing about the browser.
export function ownKeys(source) {
  try {
    const literals = nodesOf(treeOf(source)).filter(([node]) => ["ObjectExpression", "ClassBody"].includes(node.type));
    return literals.flatMap(([node]) => (node.properties ?? node.body).map((each) => each.key?.name));
  } catch {
    return [];
  }
}

const isOfTheLanguage = (feature) => feature.startsWith("javascript.");
const ofGlobal = (name) => [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`].filter(exists);

// A receiver's class is known only for a global. Otherwise every feature of that name is a candidate.
function ofMember(receiver, name, { variables, keys }, called = false) {
  const global = receiver?.type === "Identifier" && !variables.has(receiver.name) && receiver.name;
  const owner = global && (SINGLETONS[global] ?? global);
  const exact = [`api.${owner}.${name}_static`, `api.${owner}.${name}`, `javascript.builtins.${owner}.${name}`].find(exists);
  if (exact) return [exact];
  if (["window", "globalThis"].includes(global)) return ofGlobal(name);
  const candidates = (MEMBERS.get(name) ?? []).filter(exists);
  const isOwn = receiver?.property?.name === "dataset" || (keys.has(name) && !(called && candidates.some(isOfTheLanguage)));
  return isOwn ? [] : candidates;
}

// `a.b?.()` and `typeof b` ask first whether it is there.
const isProbed = (node, parent) => parent?.operator === "typeof" || (parent?.optional && (parent.callee ?? parent.object) === node);

// Each use that a node makes, as the features that it might be.
function usesOf(node, around, scope) {
  if (isProbed(node, around.at(-1))) return [];
  if (node.type === "Identifier") return scope.variables.has(node.name) ? [] : [ofGlobal(node.name)];
  if (node.type === "MemberExpression" && !node.computed) return [ofMember(node.object, node.property.name, scope, around.at(-1).callee === node)];
  if (node.type === "ObjectPattern") return node.properties.map(({ key }) => ofMember(around.at(-1).init, key?.name, scope));
  return Object.keys(SYNTAX).filter((feature) => SYNTAX[feature](node, around)).map((feature) => [feature]);
}

function faultIn(candidates, line) {
  const browsers = Object.keys(OLDEST).filter((browser) => candidates.every((feature) => lacking(feature).includes(browser)));
  return candidates.length && browsers.length ? [{ line, feature: candidates[0], browsers }] : [];
}

export function checkScript(source, keys = ownKeys(source)) {
  let nodes;
  try {
    nodes = nodesOf(treeOf(source));
  } catch (error) {
    if (!error.loc) throw error;
    return [{ line: error.loc.line, feature: `this syntax (${error.message})`, browsers: Object.keys(OLDEST) }];
  }
  const scope = { variables: variablesIn(nodes), keys: new Set([...keys, ...SERVER_FIELDS]) };
  return nodes.flatMap(([node, around]) => usesOf(node, around, scope).flatMap((use) => faultIn(use, node.loc.start.line)));
}
