import pytest

import run


@pytest.mark.parametrize(
    ("pip_output", "advice"),
    [
        ("ERROR: Failed building wheel for cryptography", "no ready-made build"),
        ("error: metadata-generation-failed", "no ready-made build"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("Temporary failure in name resolution", "check the network"),
    ],
)
def test_a_failed_install_names_its_cause(pip_output, advice):
    assert advice in run.advice_for(pip_output)
