// Boxes to type in, and the dialog that asks before something is renamed or erased.

import { byId } from "./dom.js";

/**
 * Hands a form's words to `submit`, which resolves to something false if they were refused.
 * The box is emptied at once, so that a second Enter sends nothing, and left, so that H hides the talk.
 */
export function onRequest(form, submit) {
  const box = form.querySelector("input");
  form.onsubmit = async (event) => {
    event.preventDefault();
    const text = box.value;
    box.value = "";
    box.blur();
    if (!(await submit(text))) box.value ||= text;
  };
}

/** Resolves to null if the person declines. With `text`, they may edit it, and it resolves to what they wrote. */
export function inquire(question, yes, text) {
  const [dialog, box] = [byId("dialog"), byId("reply")];
  byId("question").textContent = question;
  byId("yes").textContent = yes;
  Object.assign(box, { hidden: text === undefined, value: text ?? "" });
  byId("no").onclick = () => dialog.close();
  dialog.returnValue = "";
  dialog.showModal();
  box.select();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      resolve(dialog.returnValue ? box.value : null);
      byId("question").textContent = box.value = "";
    };
  });
}
