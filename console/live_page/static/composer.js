// The message box. It empties at once on Enter, and gets its text back if that is refused.
// Each person has a draft of their own in each channel.

import { setup, word } from "./api.js";
import { byId } from "./dom.js";
import { explain, hush, tell } from "./notice.js";
import { Suggestions } from "./suggestions.js";

export class Composer {
  #box = byId("box");
  #replyTo = null;
  #drafts = new Map();
  #place;
  #on;

  constructor(on) {
    this.#on = on;
    this.suggestions = new Suggestions({ ask: on.suggest, take: (text) => this.#write(text) });
    this.#box.addEventListener("input", () => {
      hush();
      this.#changed();
    });
    this.#box.addEventListener("keydown", (event) => this.#key(event));
    this.#box.addEventListener("click", () => this.suggestions.update());
    byId("send").addEventListener("click", () => this.#enter());
    byId("open-commands").addEventListener("click", () => this.#toggleCommands());
    byId("replying").querySelector("button").addEventListener("click", () => this.replyTo(null));
    byId("scroller").addEventListener("click", () => this.suggestions.close());
    // The box keeps the focus, and a phone its keyboard, when something around it is pressed.
    this.#box.closest("footer").addEventListener("mousedown", (event) => {
      if (event.target !== this.#box) event.preventDefault();
    });
    addEventListener("keydown", (event) => this.#catchTyping(event));
  }

  focus() {
    this.#box.focus({ preventScroll: true });
  }

  label(channel) {
    this.#box.placeholder = this.#box.ariaLabel = word("message_box", { channel });
  }

  moveTo({ person, channel }) {
    const place = `${person} ${channel}`;
    if (place === this.#place) return;
    this.#drafts.set(this.#place, this.#box.value);
    this.#place = place;
    this.#box.value = this.#drafts.get(place) ?? "";
    this.replyTo(null);
    this.#changed();
    hush();
  }

  replyTo(message) {
    const bar = byId("replying");
    this.#replyTo = message;
    bar.hidden = !message;
    if (!message) return;
    bar.firstElementChild.textContent = word("replying", { name: message.author.name });
    this.focus();
  }

  #catchTyping({ key, target, ctrlKey, metaKey }) {
    const elsewhere = target.closest?.("textarea, input, select, dialog");
    if (key?.length === 1 && key !== " " && !ctrlKey && !metaKey && !elsewhere) this.focus();
  }

  #key(event) {
    if (event.isComposing) return;
    if (this.suggestions.handle(event)) {
      event.preventDefault();
    } else if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      this.#send();
    } else if (event.key === "Escape") {
      this.replyTo(null);
      this.#on.escape();
    }
  }

  #enter() {
    if (!this.suggestions.handle({ key: "Enter" })) this.#send();
  }

  #toggleCommands() {
    const text = this.#box.value;
    this.#write(text === "/" ? "" : text.startsWith("/") ? text : `/${text}`);
  }

  async #send() {
    const [draft, place] = [this.#box.value, this.#place];
    const text = draft.trim();
    const [length, most] = [[...text].length, setup.message_limit];
    if (!text) return;
    if (length > most) return tell(word("too_long", { length, most }));
    const isCommand = this.suggestions.isCommand(text);
    const sent = isCommand ? this.#on.run(text) : this.#on.say(text, this.#replyTo);
    this.replyTo(null);
    this.#write("");
    try {
      await sent;
    } catch (error) {
      // After a command's bare name, an option is typed next.
      const back = this.suggestions.isBareCommand(text) ? `${text} ` : draft;
      if (place !== this.#place) this.#drafts.set(place, this.#drafts.get(place) || back);
      else if (!this.#box.value) this.#write(back);
      tell(explain(error));
    }
  }

  #write(text) {
    this.#box.value = text;
    this.focus();
    this.#changed();
  }

  #changed() {
    const box = this.#box;
    // The row keeps its height while the box is measured, or the messages would scroll.
    box.parentElement.style.minHeight = `${box.parentElement.offsetHeight}px`;
    box.style.height = "";
    if (box.value) box.style.height = `${box.scrollHeight}px`;
    box.parentElement.style.minHeight = "";
    byId("send").classList.toggle("ready", Boolean(box.value.trim()));
    this.suggestions.update();
  }
}
