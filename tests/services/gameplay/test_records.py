import pytest

from app.services.gameplay.records import read_record
from tests.support.refusals import refused

TEXT = '{"players": ["Zoë", "👩", "\\u674e\\"\\ud83d\\udc69"],\n'
TEXT += ' "note": [true, false, null, -1.5e+3, 2E-1], "moves": [{"seat": 10}]}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_record_cut_off_at_any_byte_is_called_cut_off(encoding):
    data = TEXT.encode(encoding)
    for length in range(4, len(data)):
        with refused("record_cut_off"):
            read_record(data[:length])
