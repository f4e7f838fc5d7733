// Toasts: short messages, shown in the same element as those that the server sends.

export function showToast(text) {
  const line = document.createElement("p");
  line.textContent = text;
  document.getElementById("toast").replaceChildren(line);
}

export function clearToast() {
  document.getElementById("toast").replaceChildren();
}
