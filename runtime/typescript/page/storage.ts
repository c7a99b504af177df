/**
 * Keeps the game in the browser. Every page opened from a file may share one storage, so each case has keys
 * of its own, and each version of it too: a new version reads an older one's game, and never writes over it.
 */

const PREFIX = "playproof";

export class Storage {
  readonly key: string;
  private readonly latestKey: string;
  private readonly languageKey: string;

  constructor(identity: string, version: string) {
    this.key = `${PREFIX}/${identity}/game/${version}`;
    this.latestKey = `${PREFIX}/${identity}/latest`;
    this.languageKey = `${PREFIX}/${identity}/language`;
  }

  /** This version's game, or else that of the version last played. */
  game(): string | null {
    return read(this.key) ?? read(read(this.latestKey) ?? this.key);
  }

  /** False if the browser would not keep it. */
  keepGame(game: string): boolean {
    return write(this.key, game) && write(this.latestKey, this.key);
  }

  language(): string | null {
    return read(this.languageKey);
  }

  keepLanguage(tag: string): void {
    write(this.languageKey, tag);
  }
}

// Storage throws where it is forbidden or full.
function read(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function write(key: string, value: string): boolean {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}
