// Talking to the server. Addresses are relative, so each carries the secret.

const RETRY_MS = 500;

export class Refusal extends Error {}

export const pause = (ms = RETRY_MS) => new Promise((resolve) => setTimeout(resolve, ms));

async function call(address, options) {
  const response = await fetch(address, options);
  const body = await response.json();
  if (body.refused) throw new Refusal(body.refused);
  return body;
}

export const setup = await call("setup");

export const word = (key, values = {}) => setup.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

export function act(request) {
  const headers = { "Content-Type": "application/json" };
  return call("act", { method: "POST", headers, body: JSON.stringify(request) });
}

// Hands on each new state of a channel, until `signal` is aborted.
export async function watch(place, signal, { onState, onFailure }) {
  let after = -1;
  while (!signal.aborted) {
    let state;
    try {
      state = await call(`state?${new URLSearchParams({ ...place, after })}`, { signal });
    } catch (error) {
      if (signal.aborted) return;
      onFailure(error);
      after = -1;
      await pause();
      continue;
    }
    after = state.revision;
    if (!signal.aborted) onState(state);
  }
}

let lastSaid = Promise.resolve();

// Typed messages go out in order, and again until the server has them.
export function say(request) {
  const sent = lastSaid.then(async () => {
    for (;;) {
      try {
        return await act({ do: "say", ...request });
      } catch (error) {
        if (error instanceof Refusal) throw error;
        await pause();
      }
    }
  });
  lastSaid = sent.catch(() => {});
  return sent;
}
