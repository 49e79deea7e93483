// The HTTP API. The cookie set with the page carries the token.

import { byId } from "./dom.js";
import { pick, say } from "./words.js";

const TOAST_MILLISECONDS = 4000;
const RECONNECT_MILLISECONDS = 1000;
let toastTimer;

export function toast(message) {
  Object.assign(byId("toast"), { textContent: message, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), TOAST_MILLISECONDS);
}

/** Resolves to the reply, or to null once a refusal has been shown. */
async function request(path, options) {
  try {
    const response = await fetch(`/api/${path}`, options);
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
  let source, retry;

  function connect() {
    source?.close();
    clearTimeout(retry);
    if (document.visibilityState === "hidden") return;
    source = new EventSource("/api/events?visible");
    for (const [kind, handle] of Object.entries(handlers)) {
      source.addEventListener(kind, (event) => handle(JSON.parse(event.data)));
    }
    source.onerror = () => {
      source.close();
      onLost();
      retry = setTimeout(connect, RECONNECT_MILLISECONDS);
    };
  }

  document.addEventListener("visibilitychange", connect);
  connect();
}
