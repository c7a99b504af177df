/** JSON values, spelled as the Python runtime spells them, since hashes and messages depend on it. */

import { Refused } from "./errors.js";
import { sha256 } from "./sha256.js";
import { shortened, sorted } from "./text.js";

export type JsonObject = Record<string, unknown>;

const MAX_DEPTH = 200;
const SHOWN_CHARACTERS = 40;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** What an object holds itself, so that an id such as `constructor` finds nothing inherited. */
export function own<T>(members: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(members, key) ? members[key] : undefined;
}

/** Whether JSON writes it with neither a point nor an exponent. */
export function isWhole(value: unknown): value is number {
  return Number.isInteger(value) && Math.abs(value as number) < 1e21;
}

export function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ""));
  } catch (error) {
    throw new Refused("bad_json", `${what} is not JSON: ${(error as Error).message}`);
  }
}

/** Refuses a value that would overflow the stack, such as one that holds itself. */
export function checkDepth(value: unknown, what: string, depth = 0): void {
  if (typeof value !== "object" || value === null) return;
  if (depth >= MAX_DEPTH) throw new Refused("bad_json", `${what} is nested more than ${MAX_DEPTH} deep`);
  for (const key in value) checkDepth((value as JsonObject)[key], what, depth + 1);
}

/** The one spelling of a JSON value that is hashed: sorted keys, no spaces, no ASCII escapes. */
export function canonical(value: unknown): string {
  return spelled(value, true);
}

export function digest(value: unknown): string {
  return sha256(canonical(value)).reduce((hex, word) => hex + (word >>> 0).toString(16).padStart(8, "0"), "");
}

/** The start of a value, for a message. */
export function shown(value: unknown): string {
  return shortened(spelled(value, false), SHOWN_CHARACTERS);
}

function spelled(value: unknown, isCanonical: boolean): string {
  if (typeof value === "string") return quoted(value);
  const comma = isCanonical ? "," : ", ";
  let inner = "";
  if (Array.isArray(value)) {
    for (const item of value) inner += (inner && comma) + spelled(item, isCanonical);
    return `[${inner}]`;
  }
  if (isObject(value)) {
    for (const key of isCanonical ? sorted(Object.keys(value)) : Object.keys(value)) {
      inner += (inner && comma) + quoted(key) + (isCanonical ? ":" : ": ") + spelled(value[key], isCanonical);
    }
    return `{${inner}}`;
  }
  if (typeof value === "bigint") return `${value}n`;
  // Python takes to an exponent sooner than JavaScript does, and gives it two digits or more.
  if (typeof value === "number" && value !== 0 && Math.abs(value) < 1e-4) {
    return value.toExponential().replace(/e-(\d)$/, "e-0$1");
  }
  return JSON.stringify(value) ?? "null";
}

function quoted(text: string): string {
  return /^\w*$/.test(text) ? `"${text}"` : JSON.stringify(text);
}

export function equal(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, place) => equal(item, right[place]));
  }
  if (!isObject(left) || !isObject(right)) return false;
  const keys = Object.keys(left);
  return (
    keys.length === Object.keys(right).length &&
    keys.every((key) => Object.hasOwn(right, key) && equal(left[key], right[key]))
  );
}

/** For values that cross the API, so that a caller's later change cannot reach a game. */
export function copied<T>(value: T): T {
  if (Array.isArray(value)) return value.map(copied) as T;
  if (!isObject(value)) return value;
  // Spreading makes each key the copy's own, `__proto__` too, so assigning to it is safe.
  const copy: JsonObject = { ...value };
  for (const key in copy) if (typeof copy[key] === "object") copy[key] = copied(copy[key]);
  return copy as T;
}
