/** One game, with a journal of its moves. The journal holds ids, so it can be told in any language. */

import { attempt } from "../src/errors.js";
import { type Answer, type Case, Investigation, Refused, type View } from "../src/index.js";
import { equal, type JsonObject } from "../src/json.js";
import { decode, list, record, text } from "../src/shapes.js";
import { type Exchange, exchange } from "./interview.js";
import { MOVE, type Move, type Search } from "./moves.js";

/** With `isDeferred`, a search brought the emergency AP and was not made. */
interface Result extends Partial<Answer> {
  exchange?: Exchange;
  emergency?: number;
  isDeferred?: boolean;
}

export interface Entry extends Result {
  move: Move;
  gained: number;
  unlocked: { suspects: string[]; locations: string[] };
}

const KEPT = record<{ transcript: Move[]; notes: string }>({ transcript: list(MOVE), notes: text });

export class Playthrough {
  readonly journal: Entry[] = [];
  /** By suspect, a question that is half typed. It lasts through a look at the notebook. */
  readonly drafts = new Map<string, string>();
  notes = "";
  game: Investigation;
  view: View;

  constructor(
    private readonly table: Case,
    readonly seed: number,
  ) {
    this.game = Investigation.start(table, seed);
    this.view = this.game.view();
  }

  /** Plays a document's moves again. It is refused unless they lead to the game that it saved. */
  static restored(table: Case, document: unknown): Playthrough {
    const saved = Investigation.load(table, document);
    const { transcript, notes } = decode(KEPT, document, "the game");
    const again = new Playthrough(table, saved.save().seed);
    for (const move of transcript) again.play(move);
    if (!equal(again.game.state(), saved.state())) {
      throw new Refused("content_changed", "the moves lead to another game");
    }
    again.notes = notes;
    return again;
  }

  /** An ordinary save, with two more keys. */
  document(): JsonObject {
    const transcript = this.journal.map(({ move, exchange }) => ({
      ...move,
      ...(exchange && { quality: exchange.quality }),
      ...(exchange?.response && { response: exchange.response }),
    }));
    return { notes: this.notes, transcript, ...this.game.save() };
  }

  speak(language: string | null): void {
    if (this.table.inLanguage(language) === this.game.case) return;
    this.game = Investigation.load(this.table, this.game.save(), { language });
    this.view = this.game.view();
  }

  /** A move that is refused changes nothing, and is not written down. */
  play(move: Move): Entry {
    const before = this.view;
    const result = this.made(move);
    this.view = this.game.view();
    const opened = (kind: "suspects" | "locations"): string[] =>
      this.view[kind].filter((row, place) => !row.locked && before[kind][place]?.locked).map((row) => row.id);
    const unlocked = { suspects: opened("suspects"), locations: opened("locations") };
    const entry = { ...result, move, gained: this.view.total - before.total, unlocked };
    this.journal.push(entry);
    return entry;
  }

  private made(move: Move): Result {
    switch (move.do) {
      case "ask": {
        this.speak(move.language);
        if (!this.view.suspects.some(({ id }) => id === move.suspect)) {
          throw new Refused("unknown_suspect", `there is no suspect called \`${move.suspect}\``);
        }
        const said = exchange(this.game, move.suspect, move.message);
        return { ...this.game.ask(move.suspect, move.message, said.response, said), exchange: said };
      }
      case "present":
        return this.game.present(move.suspect, move.evidence);
      case "search":
        return this.searched(move);
      case "accuse":
        this.game.accuse(move.suspect);
        return {};
    }
  }

  private searched({ location, depth }: Search): Result {
    const finding = attempt(() => this.game.search(location, depth));
    if (!(finding instanceof Refused)) return finding;
    if (finding.code !== "emergency_provided") throw finding;
    return { emergency: this.game.ap - this.view.ap, isDeferred: true };
  }
}
