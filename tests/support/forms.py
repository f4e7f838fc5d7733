"""Reads a page's links and forms as a browser without scripts does."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urljoin


class Submission(NamedTuple):
    """What one button of a form sends. A value of None is a field for the user to fill."""

    action: str
    fields: list[tuple[str, str | None]]
    button: str


@dataclass
class _Form:
    attributes: dict = field(default_factory=dict)
    fields: list = field(default_factory=list)
    buttons: list = field(default_factory=list)


class ParsedPage(HTMLParser):
    def __init__(self, path, text):
        super().__init__()
        self._path, self._forms, self._open, self._select, self.links = path, {}, None, None, []
        self.feed(text)

    def submissions(self):
        for form in self._forms.values():
            if form.attributes.get("method") != "post":
                continue
            for button in form.buttons or [{}]:
                action = urljoin(self._path, button.get("formaction") or form.attributes.get("action", ""))
                pressed = [(button["name"], button.get("value", ""))] if "name" in button else []
                yield Submission(action.partition("#")[0], form.fields + pressed, button.get("name", ""))

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        form = self._forms.setdefault(attributes["form"], _Form()) if "form" in attributes else self._open
        if tag == "a" and attributes.get("href", "").startswith("/"):
            self.links.append(attributes["href"].partition("#")[0])
        elif tag == "form":
            self._open = self._forms.setdefault(attributes.get("id", len(self._forms)), _Form())
            self._open.attributes = attributes
        elif form is not None and "disabled" not in attributes:
            self._add_control(form, tag, attributes)

    def handle_endtag(self, tag):
        if tag == "form":
            self._open = None

    def _add_control(self, form, tag, attributes):
        name, kind, value = attributes.get("name"), attributes.get("type"), attributes.get("value")
        if tag == "button" and kind != "button":
            form.buttons.append(attributes)
        elif tag == "select":
            self._select = name
        elif tag == "option" and self._select and ("selected" in attributes or self._select not in dict(form.fields)):
            form.fields = [each for each in form.fields if each[0] != self._select] + [(self._select, value or "")]
        elif kind in ("checkbox", "radio"):
            if name and ("checked" in attributes or "required" in attributes):
                form.fields.append((name, value or "on"))
        elif tag == "input" and name and kind in (None, "text") and "readonly" not in attributes:
            form.fields.append((name, None))
        elif tag in ("input", "textarea") and name:
            form.fields.append((name, value or ("" if kind == "hidden" else attributes.get("min"))))
