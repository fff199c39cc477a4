// The peer of `validate`: Ajv on the exported schemas, with schema checks only.
// An event's payload schema is picked by its type, and each validator is compiled on first use.
// Usage: node ajv.cjs SCHEMAS PATH
const fs = require("node:fs");
const path = require("node:path");
const Ajv = require("ajv/dist/2020");

const [schemas, target] = process.argv.slice(2);
// The schemas are known to be valid, so the meta-schema need not be compiled.
const ajv = new Ajv({ strict: false, validateSchema: false, meta: false });
const tally = { files: 0, records: 0, invalid: 0 };

function readSchema(name) {
  return JSON.parse(fs.readFileSync(path.join(schemas, `${name}.schema.json`), "utf8"));
}

function eventValidator() {
  const { allOf, $id, $defs, ...envelope } = readSchema("session-event");
  ajv.addSchema({ $id, $defs });
  const payloads = new Map(allOf.map((rule) => [rule.if.properties.type.const, rule.then]));
  const isEnvelope = ajv.compile({ ...envelope, $defs });
  const compiled = new Map();
  return (event) => {
    if (!isEnvelope(event)) return false;
    if (!payloads.has(event.type)) return true;
    if (!compiled.has(event.type)) {
      const { $ref } = payloads.get(event.type).properties.data;
      compiled.set(event.type, ajv.getSchema($id + $ref));
    }
    return compiled.get(event.type)(event.data);
  };
}

let isEvent, isRecord;

function checkFile(file) {
  const isValid = file.endsWith("aw_session.jsonl")
    ? (isEvent ??= eventValidator())
    : (isRecord ??= ajv.compile(readSchema("token-usage")));
  tally.files += 1;
  for (const line of fs.readFileSync(file, "utf8").split("\n")) {
    if (!line) continue;
    tally.records += 1;
    if (!isValid(JSON.parse(line))) tally.invalid += 1;
  }
}

const ARTIFACTS = new Set(["token-usage.jsonl", "token_usage.jsonl", "aw_session.jsonl"]);

function checkFolder(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) checkFolder(`${folder}/${entry.name}`);
    else if (ARTIFACTS.has(entry.name)) checkFile(`${folder}/${entry.name}`);
  }
}

(fs.statSync(target).isDirectory() ? checkFolder : checkFile)(target);
console.log(JSON.stringify(tally));
process.exitCode = tally.invalid ? 1 : 0;
