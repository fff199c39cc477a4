// A Pi extension that sends `x-awf-caller`. A caller that is not known sends no header.
import { AsyncLocalStorage } from "node:async_hooks";
import { fileURLToPath } from "node:url";

const HEADER = "x-awf-caller";
const VARIABLE = "AW_CONTRACT_PI_CALLER";
const PREFIX = "subagent/";
const GRAMMAR = /^(?:main|subagent\/[A-Za-z0-9_.:/-]{1,119})$/;
const REPLACEMENTS = ["new", "resume", "fork"];

/** Stands for the main agent wherever a name is taken. A missing name never does. */
export const MAIN = Symbol.for("aw-contract.main");

export const EXTENSION_PATH = fileURLToPath(import.meta.url);

/** Whether the proxy accepts this header value. */
export function isHeaderValue(value) {
  return typeof value === "string" && GRAMMAR.test(value);
}

/** The header value for MAIN or a sub-agent's name; undefined for anything else. */
export function headerValue(agent) {
  if (agent === MAIN) return "main";
  const value = typeof agent === "string" ? PREFIX + agent : undefined;
  return isHeaderValue(value) ? value : undefined;
}

/** The arguments and environment that start a child `pi` as `agent`. */
export function piLaunch(agent, args = [], env = process.env) {
  const { [VARIABLE]: _inherited, ...rest } = env;
  const value = headerValue(agent);
  return {
    args: ["--extension", EXTENSION_PATH, ...args],
    env: value ? { ...rest, [VARIABLE]: value } : rest,
  };
}

/** An extension factory that labels one SDK session as `agent`. */
export function callerExtension(agent) {
  return (pi) => {
    pi.on("before_provider_headers", (event) => labelForSession(event.headers, agent));
  };
}

/** A stream function that labels a bare agent-core `Agent`, which has no hooks, as `agent`. */
export function labelledStream(agent, stream) {
  return (model, context, options) => {
    const headers = { ...options?.headers };
    setLabel(headers, agent);
    return label.borrower.run({ agent }, stream, model, context, { ...options, headers });
  };
}

// A bare Agent can borrow a session's stream function, which runs the session's hook.
function labelForSession(headers, agent) {
  setLabel(headers, (label.borrower.getStore() ?? { agent }).agent);
}

function setLabel(headers, agent) {
  for (const name of Object.keys(headers)) {
    if (name.toLowerCase() === HEADER) delete headers[name];
  }
  // Null also takes out a fixed value that Pi merges in later.
  headers[HEADER] = headerValue(agent) ?? null;
}

function agentOf(value) {
  if (!isHeaderValue(value)) return undefined;
  return value === "main" ? MAIN : value.slice(PREFIX.length);
}

// Children must not inherit the label, so it leaves the environment as soon as this file loads.
// It stays on globalThis because Pi loads the file again for a new session.
const label = (globalThis[Symbol.for("aw-contract.pi-label")] ??= {
  agent: agentOf(process.env[VARIABLE]),
  owner: undefined,
  ownerReplaced: false,
  borrower: new AsyncLocalStorage(),
});
delete process.env[VARIABLE];

/** Who this process was launched as: MAIN, a sub-agent's name, or undefined. */
export const PROCESS_AGENT = label.agent;

/**
 * Sends the process's label for its first session and for those that replace it.
 * Any other session in the process is another agent, whose name is not known here.
 */
export default function processCaller(pi) {
  const owns = (context) => (label.owner ??= context.sessionManager) === context.sessionManager;

  pi.on("session_start", (event, context) => {
    if (label.ownerReplaced && REPLACEMENTS.includes(event.reason)) {
      label.owner = undefined;
      label.ownerReplaced = false;
    }
    label.owner ??= context.sessionManager;
  });
  pi.on("session_shutdown", (event, context) => {
    if (owns(context)) label.ownerReplaced = REPLACEMENTS.includes(event.reason);
  });
  pi.on("before_provider_headers", (event, context) => {
    labelForSession(event.headers, owns(context) ? label.agent : undefined);
  });
}
