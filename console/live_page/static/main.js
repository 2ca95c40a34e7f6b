// Wires the parts together, and knows who is looking at which channel.
// The address holds the channel (`#channel` or `#channel/message`), and the tab the person.

import { Refusal, act, say, setup, watch, word } from "./api.js";
import { Composer } from "./composer.js";
import { byId, hasMouse, icon } from "./dom.js";
import { explain, hush, tell } from "./notice.js";
import { openForm } from "./overlays.js";
import { Sidebar } from "./sidebar.js";
import { Timeline } from "./timeline.js";
import { now, setNow } from "./times.js";

const CRAMPED_HEIGHT = 520;

let person = setup.people.find(({ id }) => id === sessionStorage.getItem("person")) ?? setup.people[0];
let channel = setup.home;
let latest = { messages: [], revision: -1 };
// Typed messages that the server has not yet shown.
let typed = [];
let watching = new AbortController();

const place = () => ({ person: person.id, channel });

const timeline = new Timeline({
  press,
  react: (message, emoji, on) => attempt({ do: "react", message, emoji, on }),
  dismiss: (message) => attempt({ do: "dismiss", message }),
  reply: (message) => composer.replyTo(message),
});

const composer = new Composer({
  say: sayNow,
  run(text) {
    timeline.follow();
    return perform({ do: "run", text });
  },
  suggest: (text) => act({ ...place(), do: "suggest", text }),
  escape: () => timeline.follow(),
});

const sidebar = new Sidebar({
  become(id) {
    person = setup.people.find((each) => each.id === id);
    sessionStorage.setItem("person", id);
    enter(channel);
  },
  startGame(control) {
    goHome();
    press(setup.games.message, control, []);
  },
  async skip(span) {
    timeline.follow();
    tell(word("skipping"), { good: true });
    const done = span === "day" ? word("skipped_day") : word("skipped_minutes");
    if (await attempt({ do: `skip_${span}` })) tell(done, { good: true });
  },
});

async function perform(request) {
  const from = place();
  const { form } = await act({ ...from, ...request });
  if (form) openForm(form, (values) => perform({ ...from, do: "submit", form: form.id, values }));
}

// Returns whether it worked.
async function attempt(request) {
  try {
    await perform(request);
    return true;
  } catch (error) {
    tell(explain(error));
    return false;
  }
}

function press(message, control, values) {
  return timeline.followAnswerTo(attempt({ do: "press", message, control, values }));
}

async function sayNow(text, target) {
  const nonce = crypto.randomUUID();
  const reply = target && { id: target.id, author: target.author, html: target.html };
  typed.push({ id: `typed-${nonce}`, nonce, channel, author: person, at: now(), text, reply, waiting: true });
  draw();
  timeline.follow();
  try {
    await say({ ...place(), text, nonce, reply_to: target?.id });
  } catch (error) {
    typed = typed.filter((message) => message.nonce !== nonce);
    draw();
    throw error;
  }
}

function draw() {
  const here = typed.filter((message) => message.channel === channel);
  timeline.show([...latest.messages, ...here], latest.revision);
}

function enter(wanted, messageId) {
  channel = wanted;
  composer.moveTo(place());
  composer.suggestions.close();
  listen(() => {
    timeline.openAt(messageId);
    if (hasMouse()) composer.focus();
  });
}

function goHome() {
  enter(setup.home);
  history.replaceState(null, "", `#${channel}`);
}

function listen(afterFirstState) {
  let failed = false;
  watching.abort();
  watching = new AbortController();
  watch(place(), watching.signal, {
    onState(state) {
      if (failed) hush();
      failed = false;
      show(state);
      afterFirstState?.();
      afterFirstState = null;
      // A browser has only six connections for all its tabs, so a hidden one gives its own up.
      if (document.hidden) watching.abort();
    },
    onFailure(error) {
      failed = !(error instanceof Refusal);
      if (!failed && channel !== setup.home) goHome();
      tell(explain(error));
    },
  });
}

function show(state) {
  const current = state.channels.find(({ id }) => id === channel);
  setNow(state.now);
  latest = state;
  typed = typed.filter((message) => !state.accepted.includes(message.nonce));
  composer.suggestions.commands = state.commands;
  composer.label(current.thread ? current.name : `#${current.name}`);
  byId("app").hidden = false;
  sidebar.show(state.channels, current, person);
  draw();
}

function followAddress() {
  const [wanted, messageId] = location.hash.slice(1).split("/");
  // Without the message, so that a reload opens at the bottom and the link works again.
  if (messageId) history.replaceState(null, "", `#${wanted}`);
  enter(wanted || setup.home, messageId);
}

// Safari lays an on-screen keyboard over the page instead of making it smaller.
function fitAboveKeyboard() {
  const zoomed = visualViewport.scale > 1.01;
  const { style, classList } = document.documentElement;
  classList.toggle("cramped", !zoomed && !hasMouse() && visualViewport.height < CRAMPED_HEIGHT);
  style.setProperty("--view-height", zoomed ? "" : `${visualViewport.height}px`);
  style.setProperty("--view-top", zoomed ? "" : `${visualViewport.offsetTop}px`);
}

// A double click's second half must not select or press whatever has moved under the pointer.
function guardDoubleClicks() {
  let pressed = null;
  const guard = (event) => {
    if (event.detail < 2) pressed = event.target.closest("button, a, img");
    else if (pressed && !pressed.contains(event.target)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  for (const type of ["mousedown", "click"]) addEventListener(type, guard, { capture: true });
}

document.documentElement.lang = setup.language;
for (const node of document.querySelectorAll("[data-text]")) node.textContent = word(node.dataset.text);
for (const node of document.querySelectorAll("[data-aria]")) node.ariaLabel = word(node.dataset.aria);
for (const node of document.querySelectorAll("[data-icon]")) {
  node.title = node.ariaLabel = word(node.dataset.label);
  node.append(icon(node.dataset.icon));
}
visualViewport.addEventListener("resize", fitAboveKeyboard);
visualViewport.addEventListener("scroll", fitAboveKeyboard);
document.addEventListener("visibilitychange", () => (document.hidden ? watching.abort() : listen()));
addEventListener("hashchange", followAddress);
if (hasMouse()) guardDoubleClicks();
followAddress();
