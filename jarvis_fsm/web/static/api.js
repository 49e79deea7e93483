// The HTTP API. The token comes with the sign-in link, stays in this origin's storage, and is sent as a header.

import { toast } from "./toast.js";
import { pick, say } from "./words.js";

const underWay = new Set();

export function signIn() {
  const token = new URLSearchParams(location.search).get("token");
  if (token) localStorage.token = token;
  history.replaceState(null, "", location.pathname + location.hash); // a shared screen should not show it
}

const authorization = () => `Bearer ${localStorage.token ?? ""}`;

export const send = (path, options = {}) =>
  fetch(`/api/${path}`, { ...options, headers: { ...options.headers, authorization: authorization() } });

/** As a URL's query, without the parameters that have no value. */
export const query = (parameters) =>
  new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null && value !== "")).toString();

/** Resolves to the reply, which for a refusal is `{ error }`, or to null if the daemon is down. */
const request = (path, options) =>
  send(path, options)
    .then((response) => response.json())
    .catch(() => null);

/** The reply, or null once the reason for none has been shown. */
function orToast(reply) {
  if (reply && !reply.error) return reply;
  toast(reply ? pick(reply.error) : say("offline"));
  return null;
}

export const read = (route, parameters = {}) => request(`${route}?${query({ ...parameters, html: 1 })}`);

export const get = async (route, parameters) => orToast(await read(route, parameters));

/** The same action again, before the daemon has replied to the first, does nothing. */
export async function act(action, fields = {}) {
  const body = JSON.stringify(fields);
  if (underWay.has(action + body)) return null;
  underWay.add(action + body);
  const reply = await request(action, { method: "POST", headers: { "content-type": "application/json" }, body });
  underWay.delete(action + body);
  return orToast(reply);
}

/** Resolves as `read` does. Only `XMLHttpRequest` tells how much of a body has gone. */
export function upload(file, onShare, signal) {
  return new Promise((resolve) => {
    const transfer = Object.assign(new XMLHttpRequest(), { responseType: "json", onloadend: () => resolve(transfer.response) });
    transfer.upload.onprogress = ({ loaded, total }) => onShare(loaded / total);
    transfer.open("POST", `/api/upload?${query({ name: file.name, modified: file.lastModified })}`);
    transfer.setRequestHeader("authorization", authorization());
    transfer.setRequestHeader("content-type", "application/octet-stream");
    transfer.send(file);
    signal.onabort = () => transfer.abort();
  });
}
