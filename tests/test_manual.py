"""The manual covers the public surface, and the paths, modules and links that it names exist."""

import re
from importlib.util import find_spec
from os.path import normpath
from pathlib import Path

from app.domain.errors import Reason
from tests.promises.surface import offered

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
HOSTING, API = PAGES[ROOT / "docs/hosting.md"], PAGES[ROOT / "docs/api.md"]
SOURCE_FOLDERS = ["app", "bench", "examples", "migrations", "requirements", "static", "templates", "tests", "tools"]


def test_the_manual_has_every_setting_command_and_call():
    surface = "\n".join(offered())
    assert set(re.findall(r"MURANO_\w+", HOSTING)) == set(re.findall(r"MURANO_\w+", surface))
    commands = re.findall(r"^murano ([a-z -]+) takes --help$", surface, re.MULTILINE)
    assert [command for command in commands if f"`{command}" not in HOSTING] == []
    ends = re.findall(r"^[A-Z]+ /api/v1\S*(/\w+)$", surface, re.MULTILINE)
    assert [end for end in ends if f"{end}`" not in API] == []
    assert commands
    assert ends


def test_every_documented_error_code_exists():
    documented = set(re.findall(r"`([a-z_]+)`", "".join(re.findall(r"^\| [45]\d\d.*", API, re.MULTILINE)))) - {"seq"}
    assert "stale" in documented
    assert documented - {reason.code for kind in Reason.__subclasses__() for reason in kind} == set()


def named(pattern):
    found = [(page, match) for page, text in PAGES.items() for match in re.findall(pattern, text)]
    assert found
    return found


def test_every_source_path_exists():
    """A path may be relative to a package that the page names. GAME, NAME and LANGUAGE stand for any folder."""
    folders = "|".join(map(re.escape, SOURCE_FOLDERS))
    sources = {f"/{path.relative_to(ROOT).as_posix()}" for top in SOURCE_FOLDERS for path in (ROOT / top).rglob("*")}
    sources |= {f"/{path.name}" for path in ROOT.iterdir()}

    def exists(path, start):
        pattern = re.compile(start + re.sub("GAME|NAME|LANGUAGE", "[^/]+", re.escape(path.rstrip("/."))) + "$")
        return any(map(pattern.search, sources))

    full = named(rf"(?<![\w/.])(?:{folders})/[\w./-]*")
    partial = named(r"`(\w[\w/-]*(?:\.(?:py|html|css|js|toml|cfg)|/))`")
    missing = [(page.name, path) for page, path in full if not exists(path, "^/")]
    # The reader creates greedy.py, from the example in bots.md.
    missing += [(page.name, path) for page, path in partial if path != "greedy.py" and not exists(path, "/")]
    assert missing == []


def test_every_module_that_a_command_runs_exists():
    modules = {module for _, module in named(r"-m ((?:bench|tests)[\w.]+)")}
    assert [module for module in modules if find_spec(module) is None] == []


def test_every_link_leads_to_a_file_and_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", PAGES[page], re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    broken = []
    for page, (path, anchor) in named(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)"):
        target = Path(normpath(page.parent / path)) if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append((page.name, path, anchor))
    assert broken == []
