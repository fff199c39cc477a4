// A request handler for the Node Copilot SDK that sends `x-awf-caller`.
// A caller that is not known sends no header.

// The header's grammar lives in the Pi extension, because that file must work when copied alone.
import { MAIN, headerValue } from "./pi_caller.mjs";

const HEADER = "x-awf-caller";
// Node runs a longer timer at once.
const LONGEST_WAIT_SECONDS = (2 ** 31 - 1) / 1000;

/**
 * Give the result to the client as `requestHandler`, and its `listener()` to each session as
 * `onEvent`. `Base` is the SDK's `CopilotRequestHandler` or your subclass of it. It is an argument
 * because Node cannot find your copy of the SDK from this file's folder.
 *
 * A nested child's first request can come before the event that names it. Such a request waits for
 * at most `waitSeconds`, then goes without a header.
 */
export function callerHandler(Base, { waitSeconds = 5 } = {}) {
  if (typeof Base?.prototype?.sendRequest !== "function") {
    throw new TypeError("callerHandler needs the class CopilotRequestHandler from the Copilot SDK");
  }
  if (!(Number.isFinite(waitSeconds) && waitSeconds >= 0 && waitSeconds <= LONGEST_WAIT_SECONDS)) {
    const range = `from 0 to ${LONGEST_WAIT_SECONDS}`;
    throw new RangeError(`waitSeconds must be a number ${range}, not ${waitSeconds}`);
  }
  const labels = new Labels(waitSeconds);

  class CallerHandler extends Base {
    /** An event callback that learns children's names, then passes every event to `onEvent`. */
    listener(onEvent) {
      return (event) => {
        if (event.type === "subagent.started") labels.learn(event.agentId, event.data.agentName);
        return onEvent?.(event);
      };
    }

    async sendRequest(request, context) {
      // A provider's fixed header is the same for every agent, so it is never to be believed.
      request.headers.delete(HEADER);
      const value = await labels.of(context);
      if (value) request.headers.set(HEADER, value);
      return super.sendRequest(request, context);
    }

    openWebSocket(context) {
      // A connection has one set of headers, and nothing says that it has one caller.
      const headers = Object.entries(context.headers);
      const kept = headers.filter(([name]) => name.toLowerCase() !== HEADER);
      return super.openWebSocket({ ...context, headers: Object.fromEntries(kept) });
    }
  }
  return new CallerHandler();
}

/** The header value of each agent. */
class Labels {
  // Kept after a child completes: a follow-up message wakes it under the same id.
  #values = new Map();
  // A child waits once. Its later requests find the wait over.
  #waits = new Map();
  #waitSeconds;

  constructor(waitSeconds) {
    this.#waitSeconds = waitSeconds;
  }

  learn(agentId, name) {
    this.#values.set(agentId, headerValue(name));
    this.#waits.get(agentId)?.end();
  }

  async of({ agentId, parentAgentId, sessionId }) {
    if (!agentId) return undefined;
    if (!parentAgentId && agentId === sessionId) return headerValue(MAIN);
    if (parentAgentId && !this.#values.has(agentId)) {
      if (!this.#waits.has(agentId)) this.#waits.set(agentId, this.#startWait(agentId));
      await this.#waits.get(agentId).over;
    }
    return this.#values.get(agentId);
  }

  #startWait(agentId) {
    let end;
    const over = new Promise((resolve) => {
      const timer = setTimeout(() => {
        process.emitWarning(
          `No subagent.started event named agent ${agentId}, so it goes unlabelled. ` +
            "Does its session have onEvent: handler.listener()?",
        );
        resolve();
      }, this.#waitSeconds * 1000);
      end = () => {
        clearTimeout(timer);
        resolve();
      };
    });
    return { over, end };
  }
}
