// A program on the types that json-schema-to-typescript makes from the union form.
import type { SessionEvent } from "./session-event";

export function agentNames(events: SessionEvent[]): string[] {
  const names: string[] = [];
  for (const event of events) {
    if (event.type === "firewall.token_usage" && event.data.agentName !== undefined) {
      names.push(event.data.agentName);
    }
  }
  return names;
}

export function describe(event: SessionEvent): string {
  switch (event.type) {
    case "firewall.token_usage":
      return `${event.data.usage?.inputTokens?.toFixed()} tokens in ${event.provenance.phase}`;
    default:
      return String(event.type);
  }
}

// A field that may hold anything takes a value that is no object.
export const mark: SessionEvent["ephemeral"] = true;

export function mistakes(event: SessionEvent): void {
  // @ts-expect-error Only some types have this field.
  const early: string | undefined = event.data.agentName;
  if (event.type === "firewall.token_usage") {
    // @ts-expect-error A name is no number.
    const count: number | undefined = event.data.agentName;
  }
}
