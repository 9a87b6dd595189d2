import pytest


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def cache_folder(shared_cache, monkeypatch):
    """One cache for all these tests, so the 5-instance census is computed once."""
    monkeypatch.setenv("VERIFIED_CACHE", str(shared_cache))


@pytest.fixture
def little_sampling(monkeypatch):
    monkeypatch.setattr("verified.counterexamples.orbits.UNIT_WORK", 0)
    monkeypatch.setattr("verified.counterexamples.sampling.EXAMPLES", 1)
