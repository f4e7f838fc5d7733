// Fills a form's `zone` field with the browser's time zone. Notifications give deadlines in that zone.

export const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const field of document.querySelectorAll("input[name=zone]")) field.value = zone;
