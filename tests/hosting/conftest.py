import shutil

import pytest

from tests.support.sshd import Host


@pytest.fixture
def serve(tmp_path):
    """Start termjack host, for OpenSSH's own client on the loopback address."""
    if not shutil.which("ssh"):
        pytest.skip("ssh is not installed")
    return lambda *args, **options: Host(tmp_path, *args, **options)


@pytest.fixture
def host(serve):
    with serve() as running:
        yield running
