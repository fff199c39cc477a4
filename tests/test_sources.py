"""Opening a file, or a part of one."""

import pytest

from aw_contract.artifacts.sources import Source, open_source
from aw_contract.errors import UnreadablePath


def test_a_part_that_cannot_be_read_is_an_error_that_names_its_file(tmp_path):
    file = tmp_path / "token-usage.jsonl"
    file.write_bytes(b"one\ntwo\n")
    with open_source(Source(str(file), span=(4, 8))) as stream:
        assert stream.read() == b"two\n"
    # The system refuses this offset, which stands in for a disk that fails.
    with pytest.raises(UnreadablePath) as caught, open_source(Source(str(file), span=(-1, 8))):
        pass
    assert caught.value.path == str(file)
