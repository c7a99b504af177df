/** Input that Playproof will not act on. `code` is for programs, and `detail` names the cause for people. */
export class Refused extends Error {
  override readonly name = "Refused";

  /** `facts` are further keys of the protocol's reply, such as the step at which a replay went wrong. */
  constructor(
    readonly code: string,
    readonly detail: string,
    readonly facts: Readonly<Record<string, unknown>> = {},
  ) {
    super(detail);
  }

  reply(): Refusal {
    return { ok: false, error: this.code, detail: this.detail, ...this.facts };
  }
}

export interface Refusal {
  ok: false;
  error: string;
  detail: string;
  [fact: string]: unknown;
}

/** What the work gives, or its refusal. Any other error is a fault of the program, and goes on. */
export function attempt<T>(work: () => T): T | Refused {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refused) return error;
    throw error;
  }
}
