// Compiles a schema in Ajv's default strict mode, and judges lines with it.
// Usage: node ajv.cjs FILE, where FILE holds {schema, instances}.
const fs = require("node:fs");
const Ajv = require("ajv/dist/2020");

const { schema, instances } = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
const warnings = [];
const keep = (message) => warnings.push(message);
const ajv = new Ajv({
  keywords: ["x-message", "x-projects-from", "x-rule"],
  logger: { log: keep, warn: keep, error: keep },
});
try {
  const isValid = ajv.compile(schema);
  console.log(JSON.stringify({ warnings, verdicts: instances.map((each) => isValid(each)) }));
} catch (error) {
  console.log(JSON.stringify({ warnings, error: error.message }));
}
