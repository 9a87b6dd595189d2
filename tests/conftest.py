import json
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, Phase, settings

from verified.cli import run

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile(
    "unshrunk", settings.get_profile("quick"), phases=[Phase.explicit, Phase.generate]
)
settings.load_profile("quick")


@pytest.fixture
def cli(capsys):
    """Run the command in this process: `cli("analyze", "warmuth", "--json").json`."""

    def call(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        value = json.loads(out) if "--json" in arguments and out else None
        return SimpleNamespace(status=status, out=out, err=err, json=value)

    return call


@pytest.fixture(scope="session")
def oldest_python():
    """Python 3.10 if one runs here, since the checker and the autograder must support it."""
    found = shutil.which("python3.10")
    works = found and subprocess.run([found, "-V"], capture_output=True).returncode == 0
    return found if works else sys.executable


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory):
    """One census cache for all the tests, and never the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("cache")
        patch.setenv("VERIFIED_CACHE", str(folder))
        yield folder
