// The daemon's events. Every connection begins with the whole `state`, so nothing is missed or doubled across a restart.

import { read, send } from "./api.js";

const RECONNECT_MILLISECONDS = 1000;
const UNAUTHORIZED = 401;

/**
 * A browser allows only six connections to a host, so one hidden tab listens for them all.
 * It tells the others of each new connection, since the daemon forces one whenever it has erased talk.
 */
export function subscribe(handlers, onLost) {
  const hiddenTabs = new BroadcastChannel("hidden tabs");
  const isHidden = () => document.visibilityState === "hidden";
  let connection;

  async function listen(signal) {
    while (!signal.aborted) {
      const response = await send(isHidden() ? "events" : "events?visible", { signal }).catch(() => null);
      if (response?.ok) for await (const { event, data } of eventsIn(response)) handle(event, data);
      if (signal.aborted) return;
      if (response?.ok) continue; // the daemon ended it, and may well still be there
      onLost(response?.status === UNAUTHORIZED ? "signedOut" : "offline");
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_MILLISECONDS));
    }
  }

  function handle(event, data) {
    try {
      handlers[event]?.(JSON.parse(data));
    } catch (error) {
      reportError(error); // one event that cannot be taken in must not end the stream
    }
    if (event === "state" && isHidden()) hiddenTabs.postMessage(null);
  }

  function connect() {
    connection?.abort();
    const { signal } = (connection = new AbortController());
    if (isHidden()) navigator.locks.request("hidden tab", () => listen(signal));
    else listen(signal);
  }

  hiddenTabs.onmessage = async () => {
    const state = isHidden() && (await read("state"));
    if (state?.fires && isHidden()) handlers.state(state);
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}

/** The server-sent events of a response, until it ends or breaks. `EventSource` cannot send a header. */
async function* eventsIn(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value } = await reader.read().catch(() => ({}));
    if (value === undefined) return;
    const blocks = (unfinished + value).split("\n\n");
    unfinished = blocks.pop();
    for (const block of blocks) {
      yield Object.fromEntries(block.split("\n").map((line) => line.split(/: (.*)/s)));
    }
  }
}
