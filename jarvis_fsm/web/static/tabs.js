// The tabs, each of which goes back to where it was left, and the sign of a card that is out of sight.

import { address, link, linkTo } from "./address.js";
import { showNewestCard, showsNewestCard } from "./day.js";
import { button, byId, element, fill } from "./dom.js";
import { say } from "./words.js";

const LABELS = { live: "cards", talk: "transcript", meetings: "meetings", tasks: "tasks", learning: "learned", machines: "machines" };
const leftAt = new Map(); // tab -> its last address
const unseen = new Set(); // the ids of new cards

const tabOf = (view) => (view === "meeting" ? "meetings" : view);

export function drawTabs() {
  const current = tabOf(address.view);
  const isOfDay = (tab) => tab === "live" || tab === "talk"; // two halves of one view
  for (const tab of Object.keys(LABELS)) {
    if (tab === current) leftAt.set(tab, address);
    else if (isOfDay(tab) && isOfDay(current)) leftAt.set(tab, { ...address, view: tab });
  }
  document.body.dataset.view = address.view;
  fill(
    byId("tabs"),
    Object.entries(LABELS).map(([tab, label]) => {
      const href = tab !== current && leftAt.has(tab) ? linkTo(leftAt.get(tab)) : link(tab);
      return element("a", { href, "data-tab": tab, "aria-current": tab === current ? "page" : null }, say(label));
    }),
  );
}

export function noteNewCard(id) {
  unseen.add(id);
}

export function drawNewCardSign() {
  for (const id of unseen) {
    if (showsNewestCard() || byId(`meeting-fire-${id}`)?.clientHeight) unseen.delete(id);
  }
  fill(byId("new-card"), unseen.size > 0 && button(say("newCards", unseen.size), showNewestCard, { key: "sign", look: "primary" }));
}
