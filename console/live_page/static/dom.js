// Building elements. Children that are strings stay text.

const ICONS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6L6 18",
  down: "M6 9l6 6 6-6",
  tick: "M5 12l5 5 9-10",
  slash: "M15 5L9 19",
  send: "M5 12L3 4l18 8-18 8 2-8h7",
  reply: "M9 5l-6 6 6 6M3 11h11a7 7 0 0 1 7 7",
  smile: "M12 3a9 9 0 1 0 .01 0M9 10v.5M15 10v.5M8.5 14.5a4.5 4.5 0 0 0 7 0",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 9.5a2.5 2.5 0 1 0 .01 0",
  channel: "M10 4L8 20M17 4l-2 16M5 9h16M4 15h16",
  thread: "M4 5h16v11h-9l-5 4v-4H4zM8 9h8M8 12.5h5",
};

export const byId = (id) => document.getElementById(id);

export const hasMouse = () => matchMedia("(pointer: fine)").matches;

export function el(tagAndClasses, attributes = {}, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

export function icon(name) {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const svg = make("svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(make("path")).setAttribute("d", ICONS[name]);
  return svg;
}

export function tool(name, label, onclick) {
  return el("button.tool", { type: "button", "aria-label": label, title: label, onclick }, icon(name));
}

export function avatar(user) {
  if (user.bot) return el("span.avatar.bot");
  const initial = [...user.name][0];
  return el(`span.avatar.tint-${initial.codePointAt(0) % 7}`, { "data-initial": initial });
}

const drawnFrom = new WeakMap();

// Leaves `node` alone while `facts` stay the same, so that focus, presses and pictures survive.
export function redraw(node, facts, build) {
  const key = JSON.stringify(facts ?? null);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  node.replaceChildren(...[build()].flat().filter(Boolean));
}
