// The form for the ring: the quays in order, and where ships start.
import { action, checkbox, element, group, heading, hint, icon, menu, removal } from "./fields.js";
import { data, say, schemaAt, vocabulary } from "./model.js";
import { dropOwnByPlayers, ownTable, putOwn, scope, scopeFields } from "./scope.js";

const ring = () => ({ ...data.ring, ...ownTable("ring") });

/** Changes the ring as a list of quays, so that a ship stays with its quay. `change` may return what gets the focus. */
function changeRing(change) {
  const { spaces, ships } = ring();
  const quays = spaces.map((kind, index) => ({ kind, hasShip: ships.includes(index) }));
  const focus = change(quays);
  putOwn("ring", "spaces", quays.map((quay) => quay.kind));
  putOwn("ring", "ships", quays.flatMap((quay, index) => (quay.hasShip ? [index] : [])));
  return Array.isArray(focus) ? [scope, "ring spaces", ...focus] : null;
}

function quayRow(kind, index, { length }) {
  const number = index + 1;
  const move = (key, to) => action(key, say(key, { number }), () => changeRing((quays) => {
    quays.splice(to, 0, ...quays.splice(index, 1));
    return [to, `@${key}`];
  }), { picture: key === "earlier" ? "back" : "forward", square: true, disabled: to < 0 || to >= length });
  const setShip = (hasShip) => changeRing((quays) => void (quays[index].hasShip = hasShip));
  return element("li", { "data-step": index },
    element("b", {}, number),
    icon(`quay-${kind}`),
    menu(vocabulary.quays, kind, (chosen) => changeRing((quays) => void (quays[index].kind = chosen)), { "aria-label": say("quay", { number }) }),
    checkbox(undefined, say("ship"), ring().ships.includes(index), setShip, { "aria-label": say("shipAt", { number }), "data-key": "ship" }),
    move("earlier", index - 1),
    move("later", index + 1),
    removal(() => changeRing((quays) => {
      quays.splice(index, 1);
      return [Math.min(index, quays.length - 1), "@remove"];
    }), say("removeQuay", { number })));
}

function removeAll() {
  changeRing((quays) => void quays.splice(0));
  // The ships of a number of players stand at quays that are now gone.
  if (!scope) dropOwnByPlayers("ring");
}

function ringForm() {
  const { spaces } = ring();
  const disabled = spaces.length >= schemaAt("ring", "spaces").maxItems;
  // The first quay gets a ship, because a ring without any cannot be drawn.
  const add = (kind) => () => changeRing((quays) => void quays.push({ kind, hasShip: !quays.length }));
  return group("ring", "stack",
    hint(say("quaysHint")),
    group("spaces", "stack",
      // The buttons stand above the list, so that they stay under the pointer while it grows.
      heading(say("addQuay")),
      group(undefined, "button-row palette",
        Object.entries(vocabulary.quays).map(([kind, name]) => action(kind, name, add(kind), { picture: `quay-${kind}`, disabled })),
        action("clear", say("removeAll"), removeAll, { picture: "close", disabled: !spaces.length })),
      element("p", { class: "ring-strip", "aria-hidden": "true" }, element("b", {}, spaces.length), spaces.map((kind) => icon(`quay-${kind}`))),
      group(undefined, "note-slot"),
      element("ol", { class: "quay-list" }, spaces.map(quayRow))));
}

export function quaysForm() {
  const isOwn = Object.keys(ownTable("ring")).length > 0;
  const setOwn = (own) => ["spaces", "ships"].forEach((key) => putOwn("ring", key, own ? [...data.ring[key]] : undefined));
  return [...scopeFields("ring"), group(scope, "stack", scope && checkbox(undefined, say("ownRing"), isOwn, setOwn), isOwn && ringForm())];
}
