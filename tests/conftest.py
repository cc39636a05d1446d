import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import auctor
from auctor.cli import main
from auctor.demo import FOLDER

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora and reference outputs, which is not part of the repository."""
    default = Path(__file__).parents[2] / "shared"
    folder = Path(os.environ.get("AUCTOR_TEST_DATA", default)).resolve()
    if not (folder / "corpora").is_dir():
        pytest.skip("the real corpora are absent; set AUCTOR_TEST_DATA to their folder")
    return folder


@pytest.fixture(scope="session")
def corpora(shared):
    return shared / "corpora"


@pytest.fixture(scope="session")
def demo():
    """The model-written corpus: folders `known`, `questioned` and `background`."""
    return FOLDER


@pytest.fixture(scope="session")
def known(demo):
    return auctor.load(demo / "known")


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs the command line in this process, and gives (exit code, stdout, stderr)."""

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["auctor", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code, *capsys.readouterr())

    return run
