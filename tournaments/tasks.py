from jobs.models import Queue
from jobs.queue import task
from jobs.run import Run
from tournaments.demo.leagues import create_demo_leagues


@task("tournaments.build_demo", Queue.LONG)
def build_demo(run: Run) -> None:
    create_demo_leagues(run.progress)
