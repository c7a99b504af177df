/** The state of the page: the game, the language, and their copy in the browser. */

import { attempt } from "../src/errors.js";
import { type Case, loadTables, Refused, type View } from "../src/index.js";
import { parseJson } from "../src/json.js";
import { type Language, languagesOf, preferred } from "./languages.js";
import type { Move } from "./moves.js";
import { type Entry, Playthrough } from "./playthrough.js";
import { Storage } from "./storage.js";
import { Writer } from "./writer.js";

/** What `playproof play --html` puts in the page. `identity` is the same for every version of a case. */
export interface Embedded {
  tables: { hash: string };
  identity: string;
  seed: number;
  language: string | null;
}

/** After a `move` the screen stays as it is, and adds to itself. After `all`, it is drawn again. */
type Change = "move" | "notice" | "all";

export class Session {
  readonly languages: Language[];
  playthrough: Playthrough;
  writer: Writer;
  notice: "notStored" | "caseChanged" | undefined;
  onChange: (change: Change) => void = () => {};
  private readonly table: Case;
  private readonly storage: Storage;
  private isKept = true;

  constructor({ tables, identity, seed, language }: Embedded) {
    this.table = loadTables(tables).get();
    this.storage = new Storage(identity, tables.hash);
    const { title, description, victim } = this.table.rows;
    const offered = languagesOf(this.table.languages, `${title} ${description} ${victim}`);
    const chosen = offered.find(({ tag }) => tag === this.storage.language());
    this.languages = offered;
    this.writer = new Writer(
      chosen ?? preferred(offered, language ? [language] : navigator.languages) ?? offered[0],
    );

    const stored = this.storage.game();
    const earlier = stored === null ? undefined : this.read(stored);
    if (stored !== null && !earlier) this.notice = "caseChanged";
    this.playthrough = earlier ?? new Playthrough(this.table, seed);
    this.redraw();
    // The page may be open in another tab too.
    addEventListener("storage", ({ key, newValue }) => {
      const other = key === this.storage.key && newValue !== null && this.read(newValue);
      if (other) this.redraw(other);
    });
  }

  get view(): View {
    return this.playthrough.view;
  }

  /** Whether a suspect can be caught in a lie. */
  get hasPresenting(): boolean {
    return this.table.rules.allTopics.some(({ row }) => row.refutes !== undefined);
  }

  play(move: Move): Entry {
    const entry = this.playthrough.play(move);
    this.keep();
    this.onChange(move.do === "accuse" ? "all" : "move");
    return entry;
  }

  writeNotes(notes: string): void {
    this.playthrough.notes = notes;
    this.keep();
  }

  choose(language: Language): void {
    this.writer = new Writer(language);
    this.storage.keepLanguage(language.tag);
    this.redraw();
  }

  /** The next seed gives another deal. */
  startAgain(): void {
    this.replace(new Playthrough(this.table, (this.playthrough.seed + 1) % Number.MAX_SAFE_INTEGER));
  }

  /** The game in this text, if it is one of this case. */
  read(text: string): Playthrough | undefined {
    const restored = attempt(() => Playthrough.restored(this.table, parseJson(text, "the game")));
    return restored instanceof Refused ? undefined : restored;
  }

  replace(playthrough: Playthrough): void {
    this.redraw(playthrough);
    this.keep();
  }

  private redraw(playthrough = this.playthrough): void {
    this.playthrough = playthrough;
    playthrough.speak(this.writer.language.played);
    this.onChange("all");
  }

  /** A player is told once that the game is not kept. */
  private keep(): void {
    const wasKept = this.isKept;
    this.isKept = this.storage.keepGame(JSON.stringify(this.playthrough.document()));
    if (wasKept && !this.isKept) {
      this.notice = "notStored";
      this.onChange("notice");
    }
  }
}
