import gc

from hypothesis import HealthCheck, settings

# Pages and querysets make many short-lived objects, and collecting less often saves time.
gc.set_threshold(50_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

pytest_plugins = [
    "tests.fixtures.leagues",
    "tests.fixtures.processes",
    "tests.fixtures.browser",
    "tests.fixtures.sites",
    "tests.fixtures.stacks",
    "tests.fixtures.transactions",
]
