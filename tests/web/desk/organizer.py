"""An organizer whose browser runs no scripts: it follows links, and sends the forms that a page really has."""

import io
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urljoin

from werkzeug.datastructures import MultiDict

from c8site.editing.create import new_event
from c8site.editing.pairing import due_pairing
from c8site.editing.session import Session
from c8site.load import load
from tests.web.browsers import Browser, room_app, words

NAMES = ["Ada", "Ben", "Cy", "Dee", "Eve", "Finn", "Gus", "Hana"]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.forms, self.buttons, self.links, self.invalid = {}, [], {}, set()
        self._form, self._open, self._select, self._disabled = None, None, None, []
        self.feed(text)

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        fields = self.forms[self._form]["fields"] if self._form else MultiDict()
        if "aria-invalid" in given:
            self.invalid.add(given["name"])
        if tag == "form":
            self._form = given["id"]
            self.forms[self._form] = {**given, "fields": MultiDict(), "names": set()}
        elif tag == "fieldset":
            self._disabled.append("disabled" in given)
        elif tag == "input" and given.get("type") != "file":
            if given.get("type") not in ("checkbox", "radio") or "checked" in given:
                fields.add(given["name"], given.get("value", ""))
        elif tag == "select":
            self._select = given["name"]
        elif tag == "option" and self._select and (self._select not in fields or "selected" in given):
            fields[self._select] = given["value"]
        elif tag in ("button", "a", "textarea"):
            self._open = {"form": self._form, **given, "text": "", "off": "disabled" in given or any(self._disabled)}
        if tag in ("input", "select", "textarea") and self._form:
            self.forms[self._form]["names"].add(given["name"])

    def handle_data(self, data):
        if self._open:
            self._open["text"] += data

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif tag == "fieldset":
            self._disabled.pop()
        elif tag == "select":
            self._select = None
        elif tag in ("button", "a", "textarea"):
            done, self._open = self._open, None
            label = done.get("aria-label") or " ".join(done["text"].split())
            if tag == "textarea":
                self.forms[self._form]["fields"][done["name"]] = done["text"].removeprefix("\n")
            elif tag == "a":
                self.links[label] = done["href"]
            elif not done["off"]:
                self.buttons.append((label, done))


class Organizer(Browser):
    def __init__(self, app=None, path="/desk/", **where):
        self.app = app or room_app()
        super().__init__(self.app, **where)
        self.go(path)

    def _show(self, response):
        self.response, self.page, self.text = response, Page(response.text), words(response)
        self.address = response.request.full_path
        return self

    def go(self, path):
        self._show(self.get(urljoin(getattr(self, "address", "/"), path), follow_redirects=True))
        assert self.response.status_code == 200, self.text
        return self

    def follow(self, start):
        return self.go(next(href for label, href in self.page.links.items() if label.startswith(start)))

    def form(self, start, within="", **typed):
        """What the first button with such a label would send. An underscore in a field's name is a space."""
        found = [b for label, b in self.page.buttons if label.startswith(start) and b["form"].startswith(within)]
        assert found, f"no button {start!r} among {[label for label, _ in self.page.buttons]}"
        form = self.page.forms[found[0]["form"]]
        data = form["fields"].copy()
        for name, value in ((name.replace("_", " "), value) for name, value in typed.items()):
            assert name in form["names"], name
            data[name] = (io.BytesIO(value[1]), value[0]) if isinstance(value, tuple) else value
            if value is None:
                del data[name]
        if "name" in found[0]:
            data.add(found[0]["name"], found[0]["value"])
        return form["action"], data

    def send(self, form, status=200):
        self._show(self.open(form[0], "POST", data=form[1], follow_redirects=True))
        assert self.response.status_code == status, self.text
        return self

    def press(self, start, within="", **typed):
        return self.send(self.form(start, within, **typed))

    def refused(self, start, within="", **typed):
        """And no event's file changes."""
        before = files()
        self.send(self.form(start, within, **typed), 422)
        assert files() == before
        return self

    def play_round(self):
        for round_ in facts().rounds[-1:]:
            for number, table in zip(round_.table_numbers, round_.tables, strict=True):
                if not table.has_outcome:
                    self.press("2–0", f"table-{round_.number}-{number}-")
        return self


def files():
    return {path: path.read_bytes() for path in Path("events").glob("*")}


def the_file():
    return next(Path("events").glob("e.*"))


def facts():
    return load(the_file()).require_event()


def player(name):
    return next(each for each in facts().players if each.name == name)


def at_desk(players=NAMES, *, paired=True, ending=".yaml", **settings):
    """At the round's screen of the event `e`."""
    path = Path(f"events/e{ending}")
    new_event(path, {"seed": "s", **{key.replace("_", " "): str(v) for key, v in settings.items()}}, players)
    if paired:
        Session(path).change(lambda loaded: due_pairing(loaded).event)
    return Organizer(path="/desk/events/e/")
