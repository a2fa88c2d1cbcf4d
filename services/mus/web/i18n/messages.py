"""A program: gathers every text that a reader may see, and brings the catalogues up to date."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

import mus
from mus.rules.refusal import Refusal
from mus.tournament import formats
from mus.web.i18n.languages import CATALOGUES, NAMES
from mus.web.i18n.rewording import for_page

PAGES = Path(__file__).parents[1]

_NEVER_ON_A_PAGE = (
    "api/",
    "cli/",
    "app/access/keys.py",
    "app/displays/feeds/formats.py",
    "app/ops/",
    "store/schema.py",
)
_METHODS = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
_OPTIONS = {"**.html": {"trimmed": "true", "silent": "false"}}
_KEYWORDS = {
    **dict.fromkeys(("_", "gettext", "lazy_gettext", "phrase")),
    "ngettext": (1, 2),
    **dict.fromkeys(("pgettext", "lazy_pgettext"), ((1, "c"), 2)),
}
# Babel fills these with placeholders, or with what differs from one run to the next.
_NEEDLESS_HEADERS = re.compile(
    rb'^"(Report-Msgid-Bugs-To|POT-Creation-Date|PO-Revision-Date|Generated-By): .*\n', re.MULTILINE
)
_BREAKING_SPACE = re.compile(r" (?=[:;?!»])|(?<=«) ")


def gather() -> Catalog:
    template = Catalog(project="Mus", fuzzy=False, header_comment="")
    folders = {PAGES: "web"} | dict.fromkeys(map(Path, formats.__path__), "tournament/formats")
    for folder, name in folders.items():
        found = extract_from_dir(folder, _METHODS, _OPTIONS, _KEYWORDS, ["Translators:"])
        for path, line, message, comments, context in found:
            template.add(message, None, [(f"{name}/{path}", line)], (), comments, context=context)
    for path, sentence in refusals():
        for has_reason in (True, False):
            template.add(for_page(sentence, has_reason=has_reason), None, [(path, 0)])
    return template


@cache
def refusals() -> tuple[tuple[str, str], ...]:
    """Give the path and the API's sentence of every refusal that a page can show."""
    return tuple(_find_refusals())


def _find_refusals() -> Iterator[tuple[str, str]]:
    trees = {
        path.relative_to(root).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
        for root in sorted({Path(folder) for folder in mus.__path__})
        for path in sorted(root.rglob("*.py"))
        if not path.relative_to(root).as_posix().startswith(_NEVER_ON_A_PAGE)
    }
    kinds = _kinds_of_refusal([node for tree in trees.values() for node in ast.walk(tree)])
    for path, tree in trees.items():
        for node in ast.walk(tree):
            match node:
                case ast.Call(
                    ast.Name(kind) | ast.Attribute(attr=kind), [_, ast.Constant(text), *_]
                ):
                    if kind in kinds | {"__init__"} and isinstance(text, str):
                        yield path, text


def _kinds_of_refusal(nodes: list[ast.AST]) -> set[str]:
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    parents = {each.name: {ast.unparse(base) for base in each.bases} for each in classes}
    kinds = {Refusal.__name__}
    while more := {name for name, bases in parents.items() if bases & kinds} - kinds:
        kinds |= more
    return kinds


def update(language: str, template: Catalog) -> Catalog:
    path = CATALOGUES / f"{language}.po"
    catalogue = Catalog(language, project="Mus", fuzzy=False, header_comment="")
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file, language)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    if language == "fr":
        _typeset_french(catalogue)
    path.parent.mkdir(exist_ok=True)
    written = BytesIO()
    write_po(written, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(_NEEDLESS_HEADERS.sub(b"", written.getvalue()))
    return catalogue


def _typeset_french(catalogue: Catalog) -> None:
    """Put in the no-break spaces and curled apostrophes, which few keyboards offer."""

    def typeset(text: str) -> str:
        return _BREAKING_SPACE.sub("\N{NO-BREAK SPACE}", text).replace("'", "’")

    for message in catalogue:
        if message.id and (text := message.string):
            message.string = typeset(text) if isinstance(text, str) else tuple(map(typeset, text))


def main() -> None:
    template = gather()
    for language in sorted(NAMES.keys() - {"en"}):
        messages = [message for message in update(language, template) if message.id]
        missing = sum(not all(m.string if m.pluralizable else [m.string]) for m in messages)  # type: ignore[arg-type]
        print(f"{language}: {len(messages)} texts, {missing} not translated")


if __name__ == "__main__":
    main()
