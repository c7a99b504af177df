/** Playproof's interpreter for detective cases. The Python runtime is its reference. */

export type { Conclusion, RuledOut } from "./detective/conclusion.js";
export type { Ids } from "./detective/ids.js";
export type { Integrity, Statistics, Violation } from "./detective/integrity.js";
export { type Answer, type Finding, Investigation, rulesHash } from "./detective/investigation.js";
export type { Acquisition, Action, Outcome, Spending, State, Time } from "./detective/records.js";
export { type CaseRows, DEPTHS, type Depth, MOST_PRESENTED } from "./detective/rows.js";
export type { SaveDocument } from "./detective/saves.js";
export type { Case } from "./detective/tables.js";
export type { EvidenceView, LocationView, SuspectView, TopicView, View } from "./detective/views.js";
export { type Refusal, Refused } from "./errors.js";
export { Host, type Reply } from "./protocol.js";
export { loadTables, type Tables } from "./tables.js";
