// The page uses nothing that a supported browser lacks. `npm run check` runs this.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkStyles, checkTemplate } from "./markup.js";
import { checkScripts } from "./scripts.js";

const SAMPLE = join("tests", "compatibility", "too-new.js");

function filesIn(folder, ending) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(ending));
  assert.notEqual(names.length, 0);
  return names.map((name) => join(folder, name));
}

const faultsIn = (files, check) =>
  files.flatMap((file) => check(readFileSync(file, "utf8")).map((fault) => `${file}:${fault}`));

const scriptFaults = checkScripts([...filesIn("app/static/js", ".js"), SAMPLE]);

test("scripts", () =>
  assert.deepEqual(
    scriptFaults.filter((fault) => !fault.startsWith(SAMPLE)),
    [],
  ));

test("style sheets", () => assert.deepEqual(faultsIn(filesIn("app/static/css", ".css"), checkStyles), []));

test("templates", () => assert.deepEqual(faultsIn(filesIn("app/templates", ".html"), checkTemplate), []));

test("a method that is too new is caught, and its namesake on another type is not", () => {
  const lines = readFileSync(SAMPLE, "utf8").split("\n");
  const marked = lines.flatMap((line, index) => (line.includes("// too new") ? index + 1 : []));
  const caught = scriptFaults.filter((fault) => fault.startsWith(SAMPLE));
  assert.deepEqual(
    caught.map((fault) => Number(fault.split(":")[1])),
    marked,
  );
});

test("styles and tags that are too new are caught", () => {
  for (const css of [
    "p { & b { color: red } }",
    "p { text-wrap: balance }",
    "p { color: light-dark(red, blue) }",
    "p:popover-open { color: red }",
    "@starting-style { p { opacity: 0 } }",
  ])
    assert.notEqual(checkStyles(css).length, 0, css);
  for (const html of ["<search>", "<div popover>", '<details name="a">'])
    assert.notEqual(checkTemplate(html).length, 0, html);
});
