// The sidebar and the header: where one is, who one is, and what time it is.

import { setup, word } from "./api.js";
import { avatar, byId, el, icon, redraw } from "./dom.js";
import { openMenu } from "./overlays.js";
import { format, now } from "./times.js";

export class Sidebar {
  // For each person and channel, the newest message that they have had on screen.
  #seen = JSON.parse(sessionStorage.getItem(`seen ${location.pathname}`)) ?? {};
  #person;
  #channel;
  #on;

  constructor(on) {
    this.#on = on;
    byId("server-name").textContent = setup.server;
    byId("open-sidebar").addEventListener("click", () => this.#slide(true));
    byId("shade").addEventListener("click", () => this.#slide(false));
    // Only going somewhere closes the drawer, so that several days can be skipped in a row.
    byId("sidebar").addEventListener("click", (event) => event.target.closest(".place") && this.#slide(false));
    addEventListener("keydown", (event) => event.key === "Escape" && this.#slide(false));
    for (const button of document.querySelectorAll("[data-skip]")) {
      button.addEventListener("click", async () => {
        button.disabled = true;
        await on.skip(button.dataset.skip);
        button.disabled = false;
      });
    }
    byId("person").addEventListener("click", (event) => this.#choosePerson(event.currentTarget));
    byId("new-game").hidden = !setup.games;
    byId("new-game").addEventListener("click", (event) => this.#chooseGame(event.currentTarget));
    setInterval(() => this.#showClock(), 5000);
  }

  show(channels, current, person) {
    this.#person = person;
    this.#seen[`${person.id} ${current.id}`] = current.newest;
    sessionStorage.setItem(`seen ${location.pathname}`, JSON.stringify(this.#seen));
    const places = channels.map(({ id, name, thread, newest }) => {
      const unread = BigInt(newest) > BigInt(this.#seen[`${person.id} ${id}`] ?? 0);
      return { id, name, thread, unread, here: id === current.id };
    });
    const threads = places.filter((place) => place.thread);
    const others = places.filter((place) => !place.thread);
    redraw(byId("channels"), others, () => others.map(link));
    redraw(byId("threads"), threads, () => (threads.length ? threads.map(link) : el("small", {}, word("no_threads"))));
    if (current.id !== this.#channel) byId("threads").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    this.#channel = current.id;
    redraw(byId("people"), person, () => setup.people.map((each) => this.#personButton(each)));
    redraw(byId("channel-name"), [current.name], () => [iconOf(current), el("span", {}, current.name)]);
    redraw(byId("intro"), [current.name], () => [iconOf(current), el("h2", {}, current.name), current.topic]);
    redraw(byId("person"), person, () => [avatar(person), el("span.name", {}, person.name), icon("down")]);
    byId("person").ariaLabel = word("playing_as", { name: person.name });
    byId("topic").textContent = current.topic;
    byId("open-sidebar").classList.toggle("unread", places.some((place) => place.unread));
    this.#showClock();
  }

  #showClock() {
    byId("clock").textContent = format(now(), "clock");
  }

  #slide(open) {
    byId("app").classList.toggle("sidebar-open", open);
    if (open) byId("sidebar").querySelector("[aria-current=true]")?.focus({ preventScroll: true });
  }

  #personButton(person) {
    return el(
      "button.place",
      { "aria-current": String(person.id === this.#person.id), onclick: () => this.#on.become(person.id) },
      avatar(person),
      el("span", {}, person.name),
      person.moderator && el("small", {}, word("moderator")),
    );
  }

  #choosePerson(anchor) {
    const options = setup.people.map((person) => ({
      value: person.id,
      label: person.name,
      description: person.moderator && word("moderator"),
      picture: avatar(person),
      chosen: person.id === this.#person.id,
    }));
    openMenu(anchor, { placeholder: word("play_as"), options }, ([id]) => this.#on.become(id));
  }

  #chooseGame(anchor) {
    const options = setup.games.buttons.map(({ id, label, emoji }) => ({ value: id, label, emoji }));
    openMenu(anchor, { placeholder: word("new_game"), options }, ([id]) => this.#on.startGame(id));
  }
}

const iconOf = (channel) => icon(channel.thread ? "thread" : "channel");

function link(place) {
  return el(
    "a.place",
    { href: `#${place.id}`, title: place.name, "aria-current": String(place.here) },
    iconOf(place),
    el("span", {}, place.name),
    place.unread && el("span.dot", { role: "status", "aria-label": word("unread") }),
  );
}
