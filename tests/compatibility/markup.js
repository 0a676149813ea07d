// Style sheets and templates.
import { parse, walk } from "css-tree";
import { data, lack } from "./support.js";

/** Each use of a feature that a supported browser lacks, as "line: fault". */
export function checkStyles(text) {
  const faults = [];
  const onParseError = ({ line, message }) => faults.push(`${line}: ${message}`);
  walk(parse(text, { positions: true, parseCustomProperty: true, onParseError }), function (node) {
    for (const path of styleFeatures(node, this)) {
      const fault = lack("css", ...path);
      if (fault) faults.push(`${node.loc.start.line}: ${fault}`);
    }
  });
  return faults;
}

function styleFeatures({ type, name, property, unit }, { rule, declaration }) {
  if (type === "Declaration") return [["properties", property]];
  if (type === "Identifier" && declaration) return [["properties", declaration.property, name]];
  if (type === "Function")
    return [["types", name], ...["color", "image", "gradient"].map((kind) => ["types", kind, name])];
  if (type === "Dimension") return [["types", "length", unit]];
  if (type === "Atrule") return [["at-rules", name], ...(rule ? [["selectors", "nesting"]] : [])];
  if (type === "Feature") return [["at-rules", "media", name]];
  if (type === "Rule" && rule) return [["selectors", "nesting"]];
  if (type.startsWith("Pseudo")) return [["selectors", name]];
  return [];
}

/** Templates are not HTML until they are rendered, so their tags are read by pattern. */
export function checkTemplate(text) {
  return [...text.matchAll(/<([a-z]\w*)([^>]*)>/g)].flatMap(({ 1: tag, 2: attributes, index }) => {
    const names = attributes.replace(/\{[{%].*?[%}]\}|="[^"]*"/gs, "").match(/[a-z-]+/g) ?? [];
    const type = attributes.match(/\btype="([\w-]+)"/)?.[1];
    const paths = [
      ["elements", tag],
      ["elements", tag, `type_${type}`],
      ...names.map((name) =>
        name in data.html.global_attributes ? ["global_attributes", name] : ["elements", tag, name],
      ),
    ];
    const line = text.slice(0, index).split("\n").length;
    return paths.flatMap((path) => lack("html", ...path) ?? []).map((fault) => `${line}: ${fault}`);
  });
}
