// The forms for the two decks. Each card shows its real face, and one at a time is open for editing.
import { state } from "../../../admin/editor/saving.js";
import { characterRule, specialRule } from "./card_rules.js";
import { action, checkbox, element, field, group, inPlayField, requiredNumber, textInput } from "./fields.js";
import { data, put, rekey, restructure, say, schemaAt, slugOf, unusedId } from "./model.js";

// The id of the card that is open. No id is in both decks.
let open = null;

export const openCard = (id) => (open = id);

function idFor(name, own) {
  const taken = ["none", ...Object.keys(data.characters), ...Object.keys(data.specials)];
  return unusedId(slugOf(name) || "card", taken.filter((id) => id !== own));
}

/** Fills the faces with what the server made of the saved cards. It has escaped their names. */
export function showFaces() {
  for (const face of document.querySelectorAll("[data-deck]")) {
    const [{ deck }, id] = [face.dataset, face.closest(".card-entry").dataset.step];
    const markup = Object.hasOwn(state.faces[deck], id) && state.faces[deck][id];
    if (markup) face.innerHTML = markup;
    else face.replaceChildren(element("b", { class: "card-title" }, data[deck][id].name || "…"), element("span", { class: "card-text" }, say("unfinished")));
  }
}

const faceOf = (deck, tag, attributes) => element(tag, { class: deck === "specials" ? "card special" : "card", "data-deck": deck, ...attributes });

function add(deck, card) {
  open = idFor(card.name);
  data[deck][open] = card;
  return [deck, open, "name"];
}

const isFull = (deck) => Object.keys(data[deck]).length >= schemaAt(deck).maxProperties;
const addition = (deck) => action("add", say(deck === "specials" ? "addSpecial" : "addCharacter"), () => add(deck, { name: "" }), { disabled: isFull(deck) });

function cardForm(deck, card) {
  function rename(name) {
    const id = idFor(name, open);
    card.name = name;
    rekey(data[deck], open, id);
    form.dataset.step = open = id;
  }

  function close() {
    const place = [deck, open];
    open = null;
    return place;
  }

  const form = group(open, "card-entry card-form stack",
    group(undefined, "card-head", field("name", say("name"), textInput(card.name, rename, { maxlength: schemaAt("name").maxLength })), faceOf(deck, "div", { "aria-live": "polite" })),
    deck === "specials" ? specialRule(card) : characterRule(card),
    group(undefined, "card-head", inPlayField(card), checkbox("published", say("published"), card.published, (is) => put(card, "published", is || undefined))),
    group(undefined, "button-row",
      action("done", say("done"), close),
      addition(deck),
      action("duplicate", say("duplicate"), () => add(deck, structuredClone(card)), { disabled: isFull(deck) }),
      action("delete", say("remove"), () => void delete data[deck][open])));
  form.addEventListener("keydown", ({ key }) => key === "Escape" && restructure(close));
  return form;
}

export function deckForm(deck) {
  const cards = Object.entries(data[deck]);
  const closed = (id) => group(id, "card-entry", faceOf(deck, "button", { type: "button", "aria-expanded": "false", click: () => restructure(() => [deck, openCard(id), "name"]) }));
  const list = group(undefined, "card-list", cards.map(([id, card]) => (id === open ? cardForm(deck, card) : closed(id))));

  function filter({ target }) {
    for (const entry of list.querySelectorAll(".card-entry:not(.card-form)")) entry.hidden = !entry.textContent.toLowerCase().includes(target.value.trim().toLowerCase());
  }

  return [group(deck, "stack",
    group(undefined, "button-row deck-tools",
      addition(deck),
      action("clear", say("removeAll"), () => void (data[deck] = {}), { disabled: !cards.length }),
      element("input", { type: "search", placeholder: say("search"), "aria-label": say("search"), input: filter }),
      element("small", {}, say("cardCount", { count: cards.length }))),
    group(undefined, "note-slot"),
    list),
  deck === "characters" && group("set_aside", "number-list", field("characters", say("charactersAside"), requiredNumber(data.set_aside, "characters", schemaAt("set_aside", "characters"))))];
}
