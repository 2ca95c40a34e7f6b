// The list of messages: at the bottom unless the person scrolled up, and still under a finger.

import { byId, el, redraw } from "./dom.js";
import { drawMessage, emptyMessage, time } from "./message.js";
import { dayOf, fillTimes, now } from "./times.js";

const NEAR_BOTTOM = 12;
const SAME_GROUP_SECONDS = 7 * 60;
const LONGEST_HOLD_MS = 1500;
// A tap's click comes a moment after the finger lifts.
const CLICK_DELAY_MS = 80;

export class Timeline {
  #scroller = byId("scroller");
  #list = byId("messages");
  #today = this.#list.appendChild(el("div.day"));
  #entries = new Map();
  #messages = [];
  #revision = -1;
  #following = true;
  #lastTop = 0;
  #holdTimer = null;
  #awaited = 0;
  #on;

  constructor(on) {
    this.#on = { ...on, reveal: (id) => this.#reveal(id) };
    this.#scroller.addEventListener("scroll", () => this.#noteScroll());
    const resizes = new ResizeObserver(() => this.#following && this.#scrollTo(Infinity));
    for (const part of [this.#scroller, ...this.#scroller.children]) resizes.observe(part);
    this.#list.addEventListener("pointerdown", () => this.#holdFor(LONGEST_HOLD_MS));
    for (const lifted of ["pointerup", "pointercancel"]) {
      addEventListener(lifted, () => this.#holdTimer && this.#holdFor(CLICK_DELAY_MS));
    }
    this.#list.addEventListener("click", (event) => this.#tapped(event.target));
    byId("to-bottom").addEventListener("click", () => this.follow());
    setInterval(() => fillTimes(this.#list), 500);
  }

  show(messages, revision) {
    this.#messages = messages;
    this.#revision = revision;
    if (!this.#holdTimer) this.#draw();
  }

  // For a channel that has just been entered: at this message if it is there, else at the bottom.
  openAt(id) {
    this.#draw();
    this.follow();
    this.#reveal(id);
  }

  follow() {
    this.#setFollowing(true);
    this.#scrollTo(Infinity);
  }

  // Goes to the bottom if a new message arrives during `work`: it is most likely the answer.
  async followAnswerTo(work) {
    this.#awaited++;
    await work;
    setTimeout(() => this.#awaited--, 500);
  }

  #reveal(id) {
    const entry = this.#entries.get(id);
    if (!entry) return;
    this.#scrollTo(entry.offsetTop - Math.max(0, this.#scroller.clientHeight - entry.offsetHeight) / 2);
    this.#setFollowing(this.#atBottom());
    entry.animate({ backgroundColor: ["#5865f255", "transparent"] }, 2000);
  }

  #draw() {
    this.#noteScroll();
    const top = this.#scroller.scrollTop;
    const anchors = [...this.#list.children]
      .filter((entry) => entry.offsetTop + entry.offsetHeight > top)
      .map((entry) => [entry, entry.offsetTop + entry.offsetHeight - top]);
    const arrived = this.#update();
    if (this.#following || (arrived && this.#awaited)) return this.follow();
    // By its lower edge, since a message gains a heading when the one before it is deleted.
    const [anchor, edge] = anchors.find(([entry]) => entry.isConnected) ?? [];
    if (anchor) this.#scrollTo(anchor.offsetTop + anchor.offsetHeight - edge);
    this.#setFollowing(this.#atBottom());
  }

  // Returns whether a message is new.
  #update() {
    const wanted = new Set(this.#messages.map((message) => message.id));
    for (const [id, entry] of this.#entries) {
      if (!wanted.has(id) && this.#entries.delete(id)) entry.remove();
    }
    const kept = this.#entries.size;
    let next = this.#list.firstChild;
    this.#messages.forEach((message, index) => {
      if (!this.#entries.has(message.id)) this.#entries.set(message.id, emptyMessage(message.id));
      const entry = this.#entries.get(message.id);
      drawMessage(entry, message, placing(message, this.#messages[index - 1]), this.#on);
      if (entry === next) next = entry.nextSibling;
      else this.#list.insertBefore(entry, next);
    });
    const last = this.#messages.at(-1);
    const today = last && last.at < now() && dayOf(last.at) !== dayOf(now()) && dayOf(now());
    redraw(this.#today, today, () => today && time(now(), "D"));
    fillTimes(this.#list);
    // Tells a script that the outcome of its action is on screen.
    this.#list.dataset.revision = this.#revision;
    return this.#entries.size > kept;
  }

  #holdFor(ms) {
    clearTimeout(this.#holdTimer);
    this.#holdTimer = setTimeout(() => {
      this.#holdTimer = null;
      this.#draw();
    }, ms);
  }

  // A finger cannot hover, so a tap on a message brings up its tools.
  #tapped(target) {
    target.closest(".spoiler")?.classList.add("shown");
    const before = this.#list.querySelector(".picked");
    const message = target.closest(".message");
    before?.classList.remove("picked");
    if (message !== before && !target.closest("button, a, img")) message?.classList.add("picked");
  }

  // Only moving up lets go of the bottom: growing content does not.
  #noteScroll() {
    const top = this.#scroller.scrollTop;
    if (this.#atBottom()) this.#setFollowing(true);
    else if (top < this.#lastTop) this.#setFollowing(false);
    this.#lastTop = top;
  }

  #atBottom() {
    const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
    return scrollHeight - scrollTop - clientHeight < NEAR_BOTTOM;
  }

  #scrollTo(top) {
    const scroller = this.#scroller;
    const wanted = Math.min(top, scroller.scrollHeight - scroller.clientHeight);
    // Setting it needlessly would stop a flick that is under way.
    if (Math.abs(scroller.scrollTop - wanted) >= 1) scroller.scrollTop = wanted;
    this.#lastTop = scroller.scrollTop;
  }

  #setFollowing(following) {
    this.#following = following;
    byId("to-bottom").hidden = following;
  }
}

function placing(message, previous) {
  const newDay = !previous || dayOf(previous.at) !== dayOf(message.at);
  const continues =
    !newDay &&
    previous.author.id === message.author.id &&
    message.at - previous.at < SAME_GROUP_SECONDS &&
    !(message.reply || message.command || message.private || previous.private);
  return { newDay, continues };
}
