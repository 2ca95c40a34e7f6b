// The list above the message box. Names of commands and people are matched here, so that Enter
// never waits for the server; options and their values come from there.

import { setup, word } from "./api.js";
import { byId, el } from "./dom.js";

const tidy = (text) => `${text.slice(1).toLowerCase().trim().replace(/\s+/g, " ")} `;

export class Suggestions {
  commands = [];
  #panel = byId("suggestions");
  #box = byId("box");
  #items = [];
  #selected = -1;
  // The text that the items were made for, and the text that the server is wanted for.
  #madeFor = null;
  #wanted = null;
  #asking = false;
  #ask;
  #take;

  constructor({ ask, take }) {
    this.#ask = ask;
    this.#take = take;
  }

  // Also for a mistyped one, such as "/meow strat".
  isCommand(text) {
    const [first] = tidy(text).split(" ");
    return text.startsWith("/") && this.commands.some(({ name }) => name.split(" ")[0] === first);
  }

  isBareCommand(text) {
    return text.startsWith("/") && this.commands.some(({ name }) => tidy(text) === `${name} `);
  }

  update() {
    const text = this.#box.value;
    const mention = /(?<=^|\s)@(\S*)$/.exec(text);
    this.#wanted = null;
    if (text.startsWith("/") && this.commands.some(({ name }) => tidy(text).startsWith(`${name} `))) {
      this.#wanted = text;
      this.#askServer();
    } else if (text.startsWith("/")) {
      this.#show(text, { title: word("commands"), items: this.#commandsLike(text), preselect: true });
    } else if (mention) {
      const items = setup.mentions
        .filter((name) => name.toLowerCase().startsWith(mention[1].toLowerCase()) && name !== mention[1])
        .map((name) => ({ label: `@${name}`, text: `${text.slice(0, mention.index)}@${name} ` }));
      this.#show(text, { title: word("people"), items, preselect: true });
    } else {
      this.close();
    }
  }

  close() {
    this.#panel.hidden = true;
    this.#wanted = this.#madeFor = null;
    this.#box.removeAttribute("aria-activedescendant");
  }

  // Returns whether the key was meant for the list.
  handle({ key, shiftKey }) {
    if (this.#panel.hidden || shiftKey) return false;
    const count = this.#items.length;
    const fresh = this.#madeFor === this.#box.value && count > 0;
    if (key === "Escape") this.close();
    else if (key === "ArrowDown" && fresh) this.#select((this.#selected + 1) % count);
    else if (key === "ArrowUp" && fresh) this.#select((Math.max(this.#selected, 0) + count - 1) % count);
    else if (key === "Tab" && fresh) this.#take(this.#items[Math.max(this.#selected, 0)].text);
    else if (key === "Enter" && fresh && this.#selected >= 0) this.#take(this.#items[this.#selected].text);
    else return key === "Tab" && this.#asking;
    return true;
  }

  #commandsLike(text) {
    const typed = tidy(text).trim();
    const begun = ({ name }) => name.startsWith(typed);
    const fits = ({ name }) => typed.split(" ").every((part) => name.split(" ").some((own) => own.startsWith(part)));
    // The commands that begin a game come first.
    const leads = ({ name }) => ["start", "quick"].indexOf(name.split(" ").at(-1));
    return this.commands
      .filter(fits)
      .sort((one, other) => begun(other) - begun(one) || leads(other) - leads(one))
      .map(({ name, about, needs }) => ({ label: `/${name}`, about, text: `/${name} ${needs.length ? `${needs[0]}:` : ""}` }));
  }

  // One request at a time, so that fast typing does not queue up work for the bot.
  async #askServer() {
    if (this.#asking) return;
    this.#asking = true;
    const text = this.#wanted;
    const answer = await this.#ask(text).catch(() => ({ items: [] }));
    this.#asking = false;
    if (this.#wanted === text) this.#show(text, answer);
    else if (this.#wanted !== null) this.#askServer();
  }

  #show(text, { title, about, items, preselect }) {
    if (!items.length && !about) return this.close();
    this.#items = items;
    this.#madeFor = text;
    const rows = items.map((item, index) =>
      el(
        "div.option",
        { role: "option", id: `suggestion-${index}`, onclick: () => this.#take(item.text) },
        el("span.words", {}, el("span", {}, item.label), item.about && el("small", {}, item.about)),
      ),
    );
    this.#panel.replaceChildren(
      el("div.heading", {}, el("strong", {}, title), el("span", {}, about), el("small", {}, word("keys"))),
      el("div.options", { role: "listbox", "aria-label": title }, rows),
    );
    this.#panel.hidden = false;
    this.#select(preselect ? 0 : -1);
  }

  #select(index) {
    this.#selected = index;
    const rows = this.#panel.querySelectorAll(".option");
    rows.forEach((row, at) => row.setAttribute("aria-selected", at === index));
    rows[index]?.scrollIntoView({ block: "nearest" });
    this.#box.setAttribute("aria-activedescendant", rows[index]?.id ?? "");
  }
}
