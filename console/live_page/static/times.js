// Times on the simulated clock, which runs ahead of the real one after a skipped day.

import { setup } from "./api.js";

const locale = navigator.languages.find((tag) => tag.split("-")[0] === setup.language) ?? setup.language.replace("_", "-");
const formats = Object.fromEntries(
  Object.entries({
    t: { timeStyle: "short" },
    T: { timeStyle: "medium" },
    d: { dateStyle: "short" },
    D: { dateStyle: "long" },
    f: { dateStyle: "long", timeStyle: "short" },
    F: { dateStyle: "full", timeStyle: "short" },
    earlier: { dateStyle: "short", timeStyle: "short" },
    clock: { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" },
  }).map(([style, options]) => [style, new Intl.DateTimeFormat(locale, options)]),
);
const relative = new Intl.RelativeTimeFormat(locale);
// Each unit, its seconds, and from how many seconds on it is used.
const UNITS = [["year", 31536000, 3e7], ["month", 2592000, 2.3e6], ["day", 86400, 79200], ["hour", 3600, 3000], ["minute", 60, 60], ["second", 1, 0]];

let ahead = 0;

export const now = () => Date.now() / 1000 + ahead;

export function setNow(seconds) {
  ahead = seconds - Date.now() / 1000;
}

export const dayOf = (seconds) => new Date(seconds * 1000).toDateString();

export function format(seconds, style) {
  if (style === "R") {
    const left = seconds - now();
    const [unit, size] = UNITS.find(([, , from]) => Math.abs(left) >= from);
    return relative.format(Math.round(left / size), unit);
  }
  if (style === "sent") style = dayOf(seconds) === dayOf(now()) ? "t" : "earlier";
  return formats[style].format(seconds * 1000);
}

export function fillTimes(root) {
  for (const time of root.querySelectorAll("time[data-at]")) {
    const text = format(Number(time.dataset.at), time.dataset.style);
    if (time.textContent !== text) time.textContent = text;
  }
}
