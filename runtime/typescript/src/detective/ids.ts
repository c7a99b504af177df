/** The ids of one case. `playproof compile --types` narrows each to its literals. */
export interface Ids {
  suspect: string;
  topic: string;
  bonus: string;
  location: string;
  evidence: string;
  language: string;
}
