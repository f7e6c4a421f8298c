// Small helpers for the page. Text only ever becomes text nodes, never markup.

export const $ = (selector, within = document) => within.querySelector(selector);

export const fromTemplate = (id) => $(id).content.firstElementChild.cloneNode(true);

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export const button = (className, label, onclick) =>
  Object.assign(element("button", className, label), { type: "button", onclick });

export function say(place, message) {
  if (place.textContent !== (message ?? "")) place.textContent = message ?? "";
  place.hidden = !message;
}

// An event's handler that shows in `place` what goes wrong in the action.
export const reporting = (place, action) => async (event) => {
  event?.preventDefault();
  say(place, null);
  try {
    await action(event);
  } catch (error) {
    say(place, error.message);
  }
};

// Replaces the content. If that had the focus, the control in the same place gets it.
export function refill(container, ...children) {
  const controls = () => [...container.querySelectorAll("button, select, summary")];
  const place = controls().indexOf(document.activeElement);
  container.replaceChildren(...children);
  if (place >= 0) controls()[Math.min(place, controls().length - 1)]?.focus();
}

// Replaces the options, and keeps the choice if it is still among them.
export function offer(select, ...options) {
  const chosen = select.value;
  select.replaceChildren(...options);
  if ([...select.options].some((option) => option.value === chosen)) select.value = chosen;
}

// An option for any plain data, which `chosen` gives back.
export const option = (label, data) => new Option(label, JSON.stringify(data));

export const chosen = (select) => JSON.parse(select.value || "null");

export function group(label, options) {
  return Object.assign(element("optgroup", "", ...options), { label, hidden: !options.length });
}
