/** Reading the protocol's messages. */

import { Refused } from "./errors.js";
import type { JsonObject } from "./json.js";
import { decode, type Shape } from "./shapes.js";

/** One checked value of a message. Null counts as absent. */
export function optional<T>(message: JsonObject, key: string, shape: Shape<T>): T | undefined {
  const value = message[key];
  return value === undefined || value === null ? undefined : decode(shape, value, `"${key}"`, "bad_message");
}

export function required<T>(message: JsonObject, key: string, shape: Shape<T>): T {
  const value = optional(message, key, shape);
  if (value === undefined) throw new Refused("bad_message", `the message needs "${key}"`);
  return value;
}

export function unknownAction(action: string, actions: Iterable<string>): Refused {
  const escaped = JSON.stringify(action).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const known = ["start", "load", ...actions, "end"].join(", ");
  return new Refused("unknown_action", `"do" is ${escaped}; it must be one of ${known}`);
}
