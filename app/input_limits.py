"""The limits on input from outside, which every reader checks before it parses or validates anything.

Parsed JSON takes up to 30 times the memory of its text, and a validation error far more. So the checks work on the raw
bytes, and stop at the first limit that is passed.
"""

import re
from typing import NamedTuple

from app.domain.errors import Invalid, Reason, translatable

MAX_DEPTH = 50
MAX_DIGITS = 100

# Runs are matched in pieces, because no other thread can run during a match.
_TOKEN = re.compile(
    rb'[\s,:]{0,1000}(?:(?P<open>[\[{])|(?P<close>[\]}])|(?P<text>"[^"]*"?)|(?P<word>[^\s,:"\[\]{}]{1,1000}))?'
)
_LONG_NUMBER = re.compile(rb"-?\d{%d}" % (MAX_DIGITS + 1))


class LimitReason(Reason):
    INPUT_TOO_LARGE = translatable("The input is too large; the limit is {kilobytes} KB.")
    BODY_TOO_LARGE = translatable("The request is too large; the limit is {kilobytes} KB.")
    HEADERS_TOO_LARGE = translatable("The request’s address and headers are too large; the limit is {kilobytes} KB.")
    RECORD_TOO_LARGE = translatable("The record is over 5 MB, far more than any game.")
    TOO_MANY_VALUES = translatable("The input has too many values; the limit is {most}.")
    TOO_DEEP = translatable("The input is nested more than {most} levels deep.")
    STRING_TOO_LONG = translatable("The input has a text of more than {kilobytes} KB.")
    NUMBER_TOO_LONG = translatable("The input has a number of more than {most} digits.")


class OverLimit(Invalid):
    pass


class TooLarge(OverLimit):
    pass


class InputLimits(NamedTuple):
    max_bytes: int
    # A JSON document's keys and values, a form's fields, a request's headers, or a file's lines.
    max_values: int
    too_large: LimitReason = LimitReason.INPUT_TOO_LARGE
    max_string_bytes: int = 64_000

    def check_size(self, size: int) -> None:
        if size > self.max_bytes:
            raise TooLarge(self.too_large, kilobytes=self.max_bytes // 1000)

    def check_count(self, count: int) -> None:
        if count > self.max_values:
            raise OverLimit(LimitReason.TOO_MANY_VALUES, most=self.max_values)

    def check_separated(self, data: bytes, separator: bytes) -> None:
        """For input without nesting, such as a form."""
        self.check_size(len(data))
        self.check_count(data.count(separator) + 1)

    def check_json(self, data: bytes) -> None:
        """Takes UTF-8. Faults of syntax are left to the parser, which can say where they are."""
        self.check_size(len(data))
        if self._is_plainly_within(data):
            return
        depth = count = 0
        # Without the escaped backslashes and quotes, a string ends at the next quote.
        for token in _TOKEN.finditer(data.replace(b"\\\\", b"").replace(b'\\"', b"")):
            if (kind := token.lastgroup) is None:
                continue
            depth += (kind == "open") - (kind == "close")
            count += kind != "close"
            self.check_count(count)
            if depth > MAX_DEPTH:
                raise OverLimit(LimitReason.TOO_DEEP, most=MAX_DEPTH)
            if kind == "text" and token.end() - token.start("text") > self.max_string_bytes:
                raise OverLimit(LimitReason.STRING_TOO_LONG, kilobytes=self.max_string_bytes // 1000)
            if kind == "word" and _LONG_NUMBER.match(token["word"]):
                raise OverLimit(LimitReason.NUMBER_TOO_LONG, most=MAX_DIGITS)
            if depth <= 0:
                return

    def _is_plainly_within(self, data: bytes) -> bool:
        """Spares a move's frame and a backup's millions of rows the scan."""
        return (
            len(data) <= min(self.max_values, self.max_string_bytes)
            and data.count(b"[") + data.count(b"{") <= MAX_DEPTH
            and (len(data) <= MAX_DIGITS or not _LONG_NUMBER.search(data))
        )


REQUEST_HEAD = InputLimits(32_000, 200, LimitReason.HEADERS_TOO_LARGE)
REQUEST_BODY = InputLimits(64_000, 1000, LimitReason.BODY_TOO_LARGE)
SOCKET_FRAME = InputLimits(16_000, 1000)
# A record of 10,000 moves has about 60,000 keys and values.
RECORD = InputLimits(5_000_000, 250_000, LimitReason.RECORD_TOO_LARGE)
RECORD_FORM = InputLimits(RECORD.max_bytes + REQUEST_BODY.max_bytes, 20, LimitReason.BODY_TOO_LARGE)
# Larger than any edition, so that the edition's reader can say what its own limit is.
EDITION_FORM = InputLimits(1_000_000, 20, LimitReason.BODY_TOO_LARGE)
# The data of the edition editor's forms.
EDITION_DRAFT = InputLimits(200_000, 20_000)
# The largest row is an uploaded record, which escaping can make three times as long.
BACKUP_LINE = InputLimits(16_000_000, 100_000, max_string_bytes=16_000_000)
SETTINGS_FILE = InputLimits(1_000_000, 10_000)
COMMAND_OPTION = InputLimits(64_000, 1000)
