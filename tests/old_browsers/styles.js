// Finds the at-rules, selectors, properties and values in a stylesheet that the oldest browsers lack.
// A use is fine inside an @supports that asks for it, or after a declaration that stands in for it.

import { parse, walk } from "css-tree";

import { lacking } from "./support.js";

const UNITS = {
  viewport_percentage_units_dynamic: /^dv/,
  viewport_percentage_units_large: /^lv/,
  viewport_percentage_units_small: /^sv/,
  container_query_length_units: /^cq/,
};
// The data files a shorthand's keywords under its longhands.
const FILED_UNDER = { grid: "grid-template-rows", "grid-template": "grid-template-rows" };
const FUNCTION_GROUPS = ["", "color.", "gradient.", "image.", "basic-shape.", "easing-function.", "transform-function."];

const unprefixed = (name) => name.replace(/^-(webkit|moz)-/, "");

function ownFeatures(node, property) {
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`];
    case "Feature":
      return [`css.at-rules.media.${node.name}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      return [`css.properties.${FILED_UNDER[property] ?? property}.${node.name}`, `css.types.global_keywords.${node.name}`];
    case "Function":
      return [`css.properties.${property}.${node.name}`, ...FUNCTION_GROUPS.map((group) => `css.types.${group}${node.name}`)];
    case "Dimension":
      return [`css.types.length.${Object.keys(UNITS).find((kind) => UNITS[kind].test(node.unit)) ?? node.unit}`];
    default:
      return [];
  }
}

function featuresIn(root, property) {
  const found = [];
  walk(root, function (node) {
    for (const feature of ownFeatures(node, property ?? this.declaration?.property)) found.push({ feature, line: node.loc.start.line });
  });
  return found;
}

function faults(uses, asked, prefixes) {
  const judged = uses.map((use) => ({ ...use, browsers: lacking(use.feature, prefixes) }));
  return judged.filter(({ feature, browsers }) => browsers.length && !asked.includes(feature));
}

function checkDeclaration(declaration, earlier, asked) {
  const { property } = declaration;
  if (property !== unprefixed(property)) return [];
  const others = earlier.filter((each) => each.type === "Declaration" && unprefixed(each.property) === property);
  // The others are checked in their turn. A custom property takes any value, so it has no fallback.
  if (!property.startsWith("--") && others.some((each) => each.property === property)) return [];
  const prefixes = others.map((each) => each.property.slice(0, -property.length));
  return faults(featuresIn(declaration, property), asked, prefixes);
}

function checkBlock(block, asked, inRule) {
  const children = block?.children.toArray() ?? [];
  return children.flatMap((node, place) => {
    if (node.type === "Declaration") return checkDeclaration(node, children.slice(0, place), asked);
    const line = node.loc.start.line;
    // The parser gives up on a nested rule that does not begin with "&".
    const nesting = inRule ? faults([{ feature: "css.selectors.nesting", line }], asked) : [];
    if (node.type === "Raw" && !inRule) throw new SyntaxError(`line ${line} is not CSS`);
    const uses = [...ownFeatures(node).map((feature) => ({ feature, line })), ...(node.prelude ? featuresIn(node.prelude) : [])];
    if (node.name === "supports") return [...nesting, ...checkBlock(node.block, [...asked, ...uses.map((use) => use.feature)], inRule)];
    return [...nesting, ...faults(uses, asked), ...checkBlock(node.block, asked, inRule || node.type === "Rule")];
  });
}

export const checkStyles = (source) => checkBlock(parse(source, { positions: true, parseCustomProperty: true }), [], false);
