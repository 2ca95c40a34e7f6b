// Menus, the emoji picker, forms and enlarged pictures. They live outside the list of messages,
// so they stay open and in place whatever happens there.

import { setup, word } from "./api.js";
import { byId, el, icon, tool } from "./dom.js";
import { explain } from "./notice.js";

const MARGIN = 8;

function open(kind, title, content) {
  const head = el("div.dialog-head", {}, el("h2", {}, title), tool("close", word("close"), () => dialog.close()));
  const dialog = el(`dialog.${kind}`, { "aria-label": title }, el("div.dialog-body", {}, head, content));
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => (pressedOutside = event.target === dialog));
  dialog.addEventListener("click", (event) => pressedOutside && event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  byId("app").append(dialog);
  dialog.showModal();
  return dialog;
}

// Beside `anchor` in a wide window. In a narrow one, the style sheet makes it a sheet at the bottom.
function openBeside(anchor, title, content) {
  const box = anchor.getBoundingClientRect();
  const dialog = open("popover", title, content);
  dialog.style.setProperty("--width", `${Math.max(box.width, 280)}px`);
  const { offsetWidth: width, offsetHeight: height } = dialog;
  const fitsBelow = box.bottom + height + 2 * MARGIN < innerHeight;
  const top = fitsBelow ? box.bottom + MARGIN : box.top - height - MARGIN;
  dialog.style.setProperty("--left", `${Math.min(box.left, innerWidth - width - MARGIN)}px`);
  dialog.style.setProperty("--top", `${Math.max(MARGIN, top)}px`);
  const items = [...content.querySelectorAll("button")];
  (items.find((item) => item.getAttribute("aria-selected") === "true") ?? items[0])?.focus();
  dialog.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    items.at((items.indexOf(document.activeElement) + step) % items.length).focus();
  });
  return dialog;
}

// An option has a `value` and a `label`, and may have a `description`, an `emoji` or a `picture`.
export function openMenu(anchor, { placeholder, options, least = 1, most = 1 }, onChoice) {
  const several = most > 1 || least === 0;
  const chosen = new Set(options.filter((option) => option.chosen).map((option) => option.value));
  const finish = (values) => {
    dialog.close();
    onChoice(values);
  };
  const done = several && el("button.button.primary", { onclick: () => finish([...chosen]) }, word("done"));
  const mark = () => {
    items.forEach((item, index) => item.setAttribute("aria-selected", chosen.has(options[index].value)));
    if (done) done.disabled = chosen.size < least || chosen.size > most;
  };
  const toggle = (value) => {
    if (!chosen.delete(value)) chosen.add(value);
    mark();
  };
  const items = options.map(({ value, label, description, emoji, picture }) =>
    el(
      "button.option",
      { role: "option", onclick: () => (several ? toggle(value) : finish([value])) },
      picture ?? (emoji && el("span.emoji", { "aria-hidden": "true" }, emoji)),
      el("span.words", {}, el("span", {}, label), description && el("small", {}, description)),
      icon("tick"),
    ),
  );
  mark();
  const list = el("div.options", { role: "listbox", "aria-multiselectable": String(several) }, items);
  const dialog = openBeside(anchor, placeholder || word("choose"), el("div.menu-body", {}, list, done));
}

export function openEmojiPicker(anchor, onChoice) {
  const choose = (emoji) => {
    dialog.close();
    onChoice(emoji);
  };
  const buttons = setup.emoji.map((emoji) => el("button", { onclick: () => choose(emoji) }, emoji));
  const dialog = openBeside(anchor, word("react"), el("div.emoji-grid", {}, buttons));
}

export function openPicture({ url, alt }) {
  const dialog = open("lightbox", word("picture"), el("img", { src: url, alt, onclick: () => dialog.close() }));
}

// Stays open, with what was typed, if `submit` fails.
export function openForm({ title, notes, fields }, submit) {
  const inputs = fields.map(formInput);
  const problem = el("p.problem", { role: "alert" });
  const send = el("button.button.primary", {}, word("submit"));
  const onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    try {
      await submit(Object.fromEntries(fields.map((field, index) => [field.id, valueOf(inputs[index])])));
      dialog.close();
    } catch (error) {
      problem.textContent = explain(error);
      send.disabled = false;
    }
  };
  const labelled = fields.map(({ label, description }, index) =>
    el("label", {}, el("strong", {}, label), description && el("small", {}, description), inputs[index]),
  );
  const cancel = el("button.button", { type: "button", onclick: () => dialog.close() }, word("cancel"));
  const form = el("form", { onsubmit }, notes.map((note) => el("p", {}, note)), labelled, problem, el("div.row", {}, cancel, send));
  const dialog = open("form", title, form);
  inputs[0]?.focus();
}

function formInput({ kind, required, placeholder, value, least, most, long, options }) {
  if (kind === "checkbox") return el("input", { type: "checkbox", checked: value });
  if (kind === "menu") {
    const none = most === 1 && el("option", { value: "" }, placeholder || word("choose"));
    const choices = options.map((option) => el("option", { value: option.value, selected: option.chosen }, option.label));
    return el("select", { required, multiple: most > 1 }, none, choices);
  }
  const input = el(long ? "textarea" : "input", { required, placeholder, minlength: least, maxlength: most });
  input.value = value;
  return input;
}

function valueOf(input) {
  if (input.type === "checkbox") return input.checked;
  return input.selectedOptions ? [...input.selectedOptions].map((option) => option.value).filter(Boolean) : input.value;
}
