from hypothesis import HealthCheck, settings

_untimed = settings(deadline=None, database=None, suppress_health_check=list(HealthCheck))
settings.register_profile("quick", _untimed, max_examples=60, derandomize=True)
settings.register_profile("long", _untimed, max_examples=5000)
settings.load_profile("quick")
