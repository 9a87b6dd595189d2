import pytest


@pytest.fixture
def little_sampling(monkeypatch):
    monkeypatch.setattr("verified.counterexamples.orbits.UNIT_WORK", 0)
    monkeypatch.setattr("verified.counterexamples.sampling.EXAMPLES", 1)
