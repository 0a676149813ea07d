// Built-ins and browser interfaces. The type checker knows that `pen` is a canvas context, and so that
// `pen.reset()` is not `form.reset()`. Syntax is ESLint's part: see `ecmaVersion` in eslint.config.js.
import { relative } from "node:path";
import ts from "typescript";
import { lack } from "./support.js";

/** Each use of a feature that a supported browser lacks. */
export function checkScripts(files) {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const program = ts.createProgram(
    files,
    ts.convertCompilerOptionsFromJson(config.compilerOptions, ".").options,
  );
  const checker = program.getTypeChecker();
  const isBuiltIn = (declaration) => program.isSourceFileDefaultLibrary(declaration.getSourceFile());
  const faults = [];

  function visit(node) {
    if (ts.isIdentifier(node)) {
      const fault = featuresOf(node)
        .map((path) => lack(...path))
        .find(Boolean);
      const source = node.getSourceFile();
      const { line } = source.getLineAndCharacterOfPosition(node.getStart());
      if (fault) faults.push(`${relative(".", source.fileName)}:${line + 1}: ${fault}`);
    }
    ts.forEachChild(node, visit);
  }

  /** The places in the data that may describe a name. */
  function featuresOf(name) {
    const owners = ownersOf(name);
    const members = owners.flatMap((owner) => checker.getPropertyOfType(owner, name.text) ?? []);
    const symbols = owners.length ? members : [checker.getSymbolAtLocation(name)];
    const declarations = symbols.flatMap((symbol) => symbol?.declarations ?? []).filter(isBuiltIn);
    if (!declarations.length) return [];
    if (!owners.length)
      return [["api", name.text], ["javascript", "builtins", name.text], ...memberPaths("Window", name.text)];
    // TypeScript declares many members in mixins, which the data lists under each interface that has them.
    const interfaces = [...owners.flatMap(lineage), ...declarations.map(({ parent }) => parent.name?.text)];
    const written = ts.isPropertyAccessExpression(name.parent) ? name.parent.expression.getText() : "";
    return [
      ["api", written, `${name.text}_static`],
      ...[...interfaces, written].filter(Boolean).flatMap((each) => memberPaths(each, name.text)),
    ];
  }

  /** The types of which a name may be a member: `owner.name`, `{ name } = owner`, or `make("p", { name: … })`. */
  function ownersOf(name) {
    const { parent } = name;
    let type;
    if (ts.isPropertyAccessExpression(parent) && parent.name === name)
      type = checker.getTypeAtLocation(parent.expression);
    else if (ts.isBindingElement(parent) && (parent.propertyName ?? parent.name) === name)
      type = checker.getTypeAtLocation(parent.parent);
    else if (parent.name === name && ts.isObjectLiteralExpression(parent.parent))
      type = filledBy(parent.parent);
    if (!type) return [];
    return (type.isUnionOrIntersection() ? type.types : [type]).map((each) => checker.getApparentType(each));
  }

  function filledBy(literal) {
    const call = literal.parent;
    const assigned = ts.isCallExpression(call) && call.expression.getText() === "Object.assign";
    const type = assigned ? checker.getTypeAtLocation(call.arguments[0]) : checker.getContextualType(literal);
    const present = type && checker.getNonNullableType(type);
    return present?.aliasSymbol?.name === "Partial" ? present.aliasTypeArguments[0] : present;
  }

  function lineage(type) {
    const declared = type.target ?? type;
    return [
      type.symbol?.name,
      ...(declared.isClassOrInterface() ? checker.getBaseTypes(declared).flatMap(lineage) : []),
    ];
  }

  for (const file of files) visit(program.getSourceFile(file));
  return faults;
}

function memberPaths(owner, member) {
  const name = owner
    .replace(/^Readonly|Constructor$/, "")
    .replace(/^(Big)?(Int|Uint|Float)\d+\w*Array$/, "TypedArray");
  return [
    ["api", name, member],
    ["api", name, member.replace(/^on(.*)/, "$1_event")],
    ["javascript", "builtins", name, member],
  ];
}
