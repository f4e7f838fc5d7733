"""Which tables a pin leaves empty. A migration that mishandles such a table would pass every test of that pin."""

import gzip
import json
import re

# Their rows describe running processes, and go when those stop.
_OF_PROCESSES = {"evictions", "gauges", "presence", "processes"}
# Only the upgrade from 0.1.0 fills it, so the tests of that pin cover it.
_OF_UPGRADES = {"uncounted_games"}


def empty_tables(release):
    """Those without a row in any of the pin's SQL dumps. The backup and the SQLite file copy the first dump."""
    dumps = [gzip.decompress((release / "postgres.sql.gz").read_bytes()).decode()]
    dumps += [json.loads(gzip.decompress(path.read_bytes()))["sql"] for path in release.glob("issued-*.json.gz")]

    def named_after(statement):
        return {name for dump in dumps for name in re.findall(rf'(?m)^{statement} (?:public\.)?"?(\w+)', dump)}

    assert "users" in named_after("CREATE TABLE")
    return named_after("CREATE TABLE") - named_after("INSERT INTO") - _OF_PROCESSES - _OF_UPGRADES
