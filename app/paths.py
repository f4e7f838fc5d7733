"""Where the top-level folders are: beside the package in a checkout, inside it in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

MIGRATIONS = _ROOT / "migrations"
STATIC = _ROOT / "static"
TEMPLATES = _ROOT / "templates"
