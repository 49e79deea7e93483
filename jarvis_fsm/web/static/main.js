import { act, signIn, subscribe } from "./api.js";
import { currentView, setUpChrome } from "./chrome.js";
import { Day } from "./day.js";
import { byId } from "./dom.js";
import { showFacts } from "./facts.js";
import { showLearning, showRules } from "./learning.js";
import { showMachines } from "./machines.js";
import { search, setUpSearch } from "./search.js";
import { showLevel, showOffline, showStatus } from "./status.js";

const day = new Day();
let status;

function refreshMachines() {
  if (status && currentView() === "machines") showMachines(status, day.fires);
}

function refreshView() {
  if (status && currentView() === "learning") showLearning();
  if (status) showFacts();
  refreshMachines();
}

signIn();
setUpChrome(refreshView);
setUpSearch();
byId("minutes").onclick = () => act("minutes");

byId("ask").onsubmit = async (event) => {
  event.preventDefault();
  const text = byId("request").value;
  if ((await act("ask", { text })) && byId("request").value === text) byId("request").value = "";
};

subscribe(
  {
    state(state) {
      showStatus((status = state));
      day.reset(state);
      search(); // what it found may have been forgotten since
      refreshView();
    },
    status(latest) {
      showStatus((status = latest));
      day.update(latest);
      refreshMachines();
    },
    fire(fire) {
      day.addFire(fire);
      refreshMachines();
    },
    line: (line) => day.addLine(line),
    level: showLevel,
    facts: showFacts,
    rules: () => currentView() === "learning" && showRules(),
  },
  showOffline,
);
