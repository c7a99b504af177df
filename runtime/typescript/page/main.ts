/** The page that `playproof play --html` writes. */

import { Frame } from "./frame.js";
import { type Embedded, Session } from "./session.js";

// The case is in base64, so that no text in it can end its element, and no glance at the source spoils it.
const encoded = document.getElementById("embedded")?.textContent ?? "";
const bytes = Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0));
const embedded: Embedded = JSON.parse(new TextDecoder().decode(bytes));

new Frame(new Session(embedded)).attach(document.body);
