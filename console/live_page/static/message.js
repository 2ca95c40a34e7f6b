// Drawing one message. `on` holds what its controls do.

import { word } from "./api.js";
import { avatar, el, icon, redraw, tool } from "./dom.js";
import { openEmojiPicker, openMenu, openPicture } from "./overlays.js";

const PARTS = ["day", "context", "head", "text", "files", "controls", "reactions", "private", "tools"];

export function emptyMessage(id) {
  const [day, ...parts] = PARTS.map((part) => el(`div.${part}`));
  return el("div.entry", { "data-id": id }, day, el("article.message", {}, parts));
}

export function drawMessage(entry, message, { newDay, continues }, on) {
  const article = entry.lastChild;
  const nodes = [entry.firstChild, ...article.children];
  const draw = (part, facts, build) => redraw(nodes[PARTS.indexOf(part)], facts, () => facts && build());
  const { author, at, reply, command, files = [], rows = [], reactions = [] } = message;
  const marks = { continues, "is-private": message.private, "calls-me": message.calls_me, waiting: message.waiting };
  for (const [name, isSet] of Object.entries(marks)) article.classList.toggle(name, Boolean(isSet));

  draw("day", newDay, () => time(at, "D"));
  draw("context", reply ?? command, () => (reply ? quote(reply, on) : commandLine(command)));
  draw("head", !continues && author, () => [avatar(author), name(author), time(at, "sent")]);
  draw("text", [message.html, message.text, message.thinking], () => text(message));
  draw("files", files, () => files.map(file));
  draw("controls", rows, () => rows.map((row) => el("div.row", {}, row.map((each) => control(each, message.id, on)))));
  draw("reactions", reactions.length > 0 && reactions, () => [
    ...reactions.map((each) => reaction(each, message.id, on)),
    addReaction(message.id, on),
  ]);
  draw("private", message.private, () => [
    icon("eye"),
    `${word("private")} · `,
    el("button.link", { onclick: () => on.dismiss(message.id) }, word("dismiss")),
  ]);
  draw("tools", !message.private && !message.waiting, () => [
    addReaction(message.id, on),
    tool("reply", word("reply"), () => on.reply(message)),
  ]);
}

export const time = (at, style) => el("time", { "data-at": at, "data-style": style });

function name(user) {
  return el("span.name", {}, user.name, user.bot && el("span.badge", {}, word("app")));
}

// The server has escaped everything in `html` that it did not write itself.
function markdown(html) {
  const node = el("div.markdown");
  node.innerHTML = html;
  return node;
}

function text(message) {
  if (message.thinking) return el("em.muted", {}, word("thinking", { name: message.author.name }));
  return message.text ? el("div.markdown", {}, el("p", {}, message.text)) : markdown(message.html);
}

function quote(reply, on) {
  if (reply.deleted) return el("em", {}, word("deleted"));
  const line = reply.html ? markdown(reply.html) : el("em", {}, word("picture"));
  return el("div.quote", { onclick: () => on.reveal(reply.id) }, avatar(reply.author), name(reply.author), line);
}

function commandLine({ by, name: command }) {
  return [avatar(by), name(by), word("used"), el("span.mention", {}, `/${command}`)];
}

function file(attachment) {
  if (!attachment.url) return el("div.file", {}, `📄 ${attachment.name}`);
  const { url, alt, width, height } = attachment;
  const picture = el("img", { src: url, alt, width, height, onclick: () => openPicture(attachment) });
  // The style sheet sizes it from these, so its space is there before it has loaded.
  picture.style.setProperty("--width", width);
  picture.style.setProperty("--height", height);
  return picture;
}

function control(facts, messageId, on) {
  const press = async (values) => {
    if (node.ariaBusy) return;
    node.ariaBusy = "true";
    await on.press(messageId, facts.id, values);
    node.ariaBusy = null;
  };
  const node = facts.kind === "menu" ? menu(facts, press) : button(facts, press);
  return node;
}

function button({ label, emoji, style, url, disabled }, press) {
  const face = [emoji && el("span.emoji", { "aria-hidden": label ? "true" : null }, emoji), label && el("span", {}, label)];
  if (url) return el("a.button", { href: url, target: "_blank", rel: "noopener noreferrer" }, face, "↗");
  return el(`button.button.${style}`, { disabled, onclick: () => press([]) }, face);
}

function menu(facts, press) {
  const chosen = facts.options.filter((option) => option.chosen);
  const shown = chosen.map(({ emoji, label }) => (emoji ? `${emoji} ${label}` : label)).join(", ");
  return el(
    "button.select",
    { disabled: facts.disabled, "aria-haspopup": "listbox", onclick: (event) => openMenu(event.currentTarget, facts, press) },
    el(shown ? "span" : "span.muted", {}, shown || facts.placeholder || word("choose")),
    icon("down"),
  );
}

function reaction({ emoji, count, mine }, messageId, on) {
  const onclick = () => on.react(messageId, emoji, !mine);
  return el("button.reaction", { "aria-pressed": String(mine), onclick }, el("span.emoji", {}, emoji), String(count));
}

function addReaction(messageId, on) {
  return tool("smile", word("react"), (event) =>
    openEmojiPicker(event.currentTarget, (emoji) => on.react(messageId, emoji, true)),
  );
}
