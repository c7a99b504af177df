import pytest
from hypothesis import HealthCheck, settings

_untimed = settings(deadline=None, database=None, suppress_health_check=list(HealthCheck))
settings.register_profile("quick", _untimed, max_examples=60, derandomize=True)
settings.register_profile("long", _untimed, max_examples=5000)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def cache_of_our_own(tmp_path_factory):
    """No test, and no process that one starts, touches the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLAYPROOF_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield
