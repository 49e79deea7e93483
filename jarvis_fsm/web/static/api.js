// The HTTP API. The token comes with the sign-in link, stays in this origin's storage, and is sent as a header.

import { byId } from "./dom.js";
import { pick, say } from "./words.js";

const TOAST_MILLISECONDS = 4000;
const RECONNECT_MILLISECONDS = 1000;
const UNAUTHORIZED = 401;
let toastTimer;

export function signIn() {
  const token = new URLSearchParams(location.search).get("token");
  if (token) localStorage.token = token;
  history.replaceState(null, "", location.pathname + location.hash); // a shared screen should not show it
}

const send = (path, options = {}) =>
  fetch(`/api/${path}`, { ...options, headers: { ...options.headers, authorization: `Bearer ${localStorage.token ?? ""}` } });

export function toast(message) {
  Object.assign(byId("toast"), { textContent: message, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), TOAST_MILLISECONDS);
}

/** Resolves to the reply, or to null once a refusal has been shown. */
async function request(path, options) {
  try {
    const response = await send(path, options);
    if (response.ok) return await response.json();
    toast(pick((await response.json()).error));
  } catch {
    toast(say("offline"));
  }
  return null;
}

export const get = (name, parameters = {}) => request(`${name}?${new URLSearchParams({ ...parameters, html: 1 })}`);

export const act = (action, body = {}) =>
  request(action, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });

/**
 * Every connection begins with the whole `state`, so nothing is missed or doubled across a restart.
 * A hidden tab holds none, which is how the daemon knows to raise a desktop notification instead.
 */
export function subscribe(handlers, onLost) {
  let connection, retry;

  async function connect() {
    connection?.abort();
    clearTimeout(retry);
    if (document.visibilityState === "hidden") return;
    const { signal } = (connection = new AbortController());
    const response = await send("events?visible", { signal }).catch(() => null);
    if (response?.ok) {
      for await (const { event, data } of eventsIn(response)) {
        try {
          handlers[event]?.(JSON.parse(data));
        } catch (error) {
          reportError(error); // one event that cannot be shown must not end the stream
        }
      }
    }
    if (signal.aborted) return;
    onLost(response?.status === UNAUTHORIZED ? "signedOut" : "offline");
    retry = setTimeout(connect, RECONNECT_MILLISECONDS);
  }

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
