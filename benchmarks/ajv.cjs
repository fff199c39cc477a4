// The peer: Ajv on the exported schemas, each compiled once, with schema checks only.
// Usage: node ajv.cjs SCHEMAS PATH
const fs = require("node:fs");
const path = require("node:path");
const Ajv = require("ajv/dist/2020");

const [schemas, target] = process.argv.slice(2);
const ajv = new Ajv({ strict: false });
const compiled = {};
let records = 0;
let invalid = 0;

function checkFile(file) {
  const name = file.endsWith("aw_session.jsonl") ? "session-event" : "token-usage";
  const schema = path.join(schemas, `${name}.schema.json`);
  const isValid = (compiled[name] ??= ajv.compile(JSON.parse(fs.readFileSync(schema, "utf8"))));
  for (const line of fs.readFileSync(file, "utf8").split("\n")) {
    if (!line) continue;
    records += 1;
    if (!isValid(JSON.parse(line))) invalid += 1;
  }
}

function checkFolder(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const inner = path.join(folder, entry.name);
    if (entry.isDirectory()) checkFolder(inner);
    else if (inner.endsWith(".jsonl")) checkFile(inner);
  }
}

(fs.statSync(target).isDirectory() ? checkFolder : checkFile)(target);
console.log(`${records} records, ${invalid} invalid`);
process.exitCode = invalid ? 1 : 0;
