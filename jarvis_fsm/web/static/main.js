import { act, subscribe } from "./api.js";
import { showCard, showCards } from "./cards.js";
import { byId } from "./dom.js";
import { showOffline, showStatus } from "./status.js";
import { language, say } from "./words.js";

// The cookie has the token now, and a shared screen should not.
history.replaceState(null, "", location.pathname);

document.documentElement.lang = language;
byId("modes").ariaLabel = say("mode");
Object.assign(byId("request"), { placeholder: say("typeHere"), ariaLabel: say("typeHere") });
byId("ask").querySelector("button").textContent = say("ask");

byId("ask").onsubmit = async (event) => {
  event.preventDefault();
  if (await act("ask", { text: byId("request").value })) byId("request").value = "";
};

subscribe(
  {
    state(state) {
      byId("cards").dataset.empty = say("noCards", state.name);
      showStatus(state);
      showCards(state.fires);
    },
    status: showStatus,
    fire: showCard,
  },
  showOffline,
);
