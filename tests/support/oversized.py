"""Input that is past a limit, with the words that its refusal must have."""

import gzip
import json

_HEAD = b'{"format":1,"game":"murano","rules":1,"edition":"lagoon","variant":"standard","players":["A","B"],'


def _repeated(item, count):
    return b"[" + (item + b",") * (count - 1) + item + b"]"


def records():
    return {
        "empty moves": (_HEAD + b'"moves":%b}' % _repeated(b"{}", 1_600_000), "limit is 250"),
        "empty lists": (_HEAD + b'"note":%b}' % _repeated(b"[[]]", 900_000), "limit is 250"),
        "short texts": (_HEAD + b'"setup":%b}' % _repeated(b'""', 1_600_000), "limit is 250"),
        "nesting": (b"[" * 4_800_000, "50 levels"),
        "a long number": (b'{"format":' + b"9" * 4_800_000 + b"}", "100 digits"),
        "a long text": (b'{"game":"' + b"\\n" * 2_400_000 + b'"}', "64 KB"),
        "size": (b" " * 5_000_001, "5 MB"),
    }


def uploads():
    return records() | {"many moves": (_HEAD + b'"moves":%b}' % _repeated(b"{}", 240_000), "more than 10")}


def bodies():
    """Each with its content type."""
    form, multipart = "application/x-www-form-urlencoded", "multipart/form-data; boundary=b"
    part = b'--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n\r\n'
    wide = json.dumps({"name": [0] * 5000})
    return {
        "values": ("application/json", b'{"name":%b}' % _repeated(b"{}", 20_000), "limit is 1"),
        "values in UTF-16": ("Application/Problem+JSON", wide.encode("utf-16"), "limit is 1"),
        "nesting": ("application/json", b"[" * 60_000, "50 levels"),
        "a long number": ("application/json", b'{"name":' + b"9" * 60_000 + b"}", "100 digits"),
        "fields": (form, b"a=&" * 20_000, "limit is 1"),
        "parts": (multipart, part * 1100 + b"--b--\r\n", "limit is 1"),
        "size": (form, b"name=" + b"a" * 70_000, "64 KB"),
    }


def backups(header):
    """Each begins with this first line."""
    lines = {
        "values": (_repeated(b"{}", 5_000_000), "limit is 100000"),
        "nesting": (b"[" * 100_000, "50 levels"),
        "size": (b" " * 17_000_000, "16000 KB"),
    }
    return {name: (gzip.compress(header + line, 1), words) for name, (line, words) in lines.items()}
