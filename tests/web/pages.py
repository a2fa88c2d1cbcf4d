"""A browser without scripts, for an app in this process. It fills in a page's own forms."""

from html.parser import HTMLParser

from jinja2 import BytecodeCache

from mus.api.factory import create_app
from mus.web.site import register_web


class Html(HTMLParser):
    """A page's text, its tags, and what each form would send untouched."""

    def __init__(self, markup):
        super().__init__()
        self.forms, self.tags, self._words = {}, [], []
        self._fields, self._open = {}, None
        self.feed(markup)
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self.tags.append((tag, given))
        if tag == "form":
            self._fields = self.forms[given.get("id", "confirm").removeprefix("form-")] = {}
        elif tag in ("select", "textarea"):
            self._open = (tag, given["name"])
        elif tag == "option" and self._open:
            if "selected" in given or self._open[1] not in self._fields:
                self._fields[self._open[1]] = [given["value"]]
        elif tag == "input" and "name" in given and _is_sent(given):
            self._fields.setdefault(given["name"], []).append(given.get("value", ""))

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None

    def handle_data(self, data):
        self._words.append(data)
        if self._open and self._open[0] == "textarea":
            self._fields[self._open[1]] = [data.removeprefix("\n")]


def _is_sent(field):
    kind = field.get("type")
    return kind != "file" and (kind not in ("checkbox", "radio") or "checked" in field)


class _Compiled(BytecodeCache):
    """Spares each application compiling the templates again."""

    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


_COMPILED = _Compiled()


def add_pages(app):
    register_web(app)
    app.jinja_env.bytecode_cache = _COMPILED


def with_pages(service):
    app = create_app(service)
    add_pages(app)
    app.testing = True
    return app


class Visitor:
    def __init__(self, app, *tokens, **headers):
        self.client = app.test_client()
        self.headers = headers
        for token in tokens:
            self.client.get(f"/enter/{token}")

    def open(self, path):
        return self._land(self.client.get(path, follow_redirects=True, headers=self.headers))

    def send(self, form, fields=None, **more):
        """Send one of the last page's forms. A field set to None is left out."""
        data = self.page.forms[form] | (fields or {}) | more
        data = {name: value for name, value in data.items() if value is not None}
        return self._land(
            self.client.post(self.path, data=data, follow_redirects=True, headers=self.headers)
        )

    def _land(self, reply):
        self.reply, self.status = reply, reply.status_code
        self.path = reply.request.full_path.removesuffix("?")
        self.page = Html(reply.text if reply.mimetype == "text/html" else "")
        self.text = self.page.text
        reply.close()
        return self
