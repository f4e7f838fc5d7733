// JSON values in localStorage. A private window may refuse storage, so failures are ignored.

export function loadStored(name) {
  try {
    return JSON.parse(localStorage.getItem(`murano:${name}`));
  } catch {
    return null;
  }
}

export function store(name, value) {
  try {
    localStorage.setItem(`murano:${name}`, JSON.stringify(value));
  } catch {
    // The value is only a convenience.
  }
}
