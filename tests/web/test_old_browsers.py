"""Styles and scripts use nothing that Safari 16 lacks, unless they have a fallback."""

import re

import pytest

from app.paths import STATIC

NEWER_CSS = re.compile(
    r"light-dark\(|color-mix\(|oklch\(|\(from |@starting-style|@scope|@property|\d(lh|rlh|cap)\b|\bround\("
    r"|^\s*&|@media[^{]*[<>]|:dir\(|:user-(in)?valid|:popover-open(?!, \.popover-open)"
)
NEWER_SCRIPT = re.compile(
    r"\(\?<[=!]|\.(groupBy|withResolvers|fromAsync|checkVisibility|startViewTransition|union|intersection|difference)\("
    r"|AbortSignal\.any|URL\.(canParse|parse)|requestIdleCallback|:popover-open|\.(hide|toggle)Popover\("
)
PREFIXED = ("user-select", "backdrop-filter", "hyphens")


def lines_of(suffix):
    for path in sorted((STATIC / suffix).rglob(f"*.{suffix}")):
        for line in path.read_text().splitlines():
            yield path.relative_to(STATIC).as_posix(), line


@pytest.mark.parametrize(("suffix", "newer"), [("css", NEWER_CSS), ("js", NEWER_SCRIPT)])
def test_newer_features_are_used_only_behind_a_check(suffix, newer):
    assert [(path, line) for path, line in lines_of(suffix) if newer.search(line) and "@supports" not in line] == []


@pytest.mark.parametrize("name", PREFIXED)
def test_a_property_that_safari_knows_only_with_a_prefix_has_both_forms(name):
    for path in (STATIC / "css").rglob("*.css"):
        text = path.read_text()
        assert text.count(f" {name}:") == text.count(f" -webkit-{name}:"), path
