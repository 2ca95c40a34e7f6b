// One line above the message box, for refusals and other news from the page itself.

import { Refusal, word } from "./api.js";
import { byId } from "./dom.js";

const SHOWN_MS = 6000;
const notice = byId("notice");
let timer;

export function tell(text, { good = false } = {}) {
  notice.textContent = text;
  notice.classList.toggle("good", good);
  notice.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(hush, SHOWN_MS);
}

export const explain = (error) => (error instanceof Refusal ? error.message : word("ended"));

export function hush() {
  notice.hidden = true;
}
