// The HTTP API. The cookie set with the page carries the token.

import { byId } from "./dom.js";
import { pick, say } from "./words.js";

const TOAST_MILLISECONDS = 6000;
const RECONNECT_MILLISECONDS = 1000;
let toastTimer;

function toast(message) {
  Object.assign(byId("toast"), { textContent: message, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), TOAST_MILLISECONDS);
}

/** Resolves to the reply, or to null once a refusal has been shown. */
export async function act(action, body = {}) {
  try {
    const response = await fetch(`/api/${action}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    if (response.ok) return await response.json();
    toast(response.status === 400 ? pick((await response.json()).error) : await response.text());
  } catch {
    toast(say("offline"));
  }
  return null;
}

/** Every connection begins with the whole `state`, so nothing is missed or doubled across a restart. */
export function subscribe(handlers, onLost) {
  const source = new EventSource("/api/events");
  for (const [kind, handle] of Object.entries(handlers)) {
    source.addEventListener(kind, (event) => handle(JSON.parse(event.data)));
  }
  source.onerror = () => {
    source.close();
    onLost();
    setTimeout(() => subscribe(handlers, onLost), RECONNECT_MILLISECONDS);
  };
}
