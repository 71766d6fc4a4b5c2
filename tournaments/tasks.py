from jobs.models import Queue
from jobs.queue import task
from jobs.run import Run
from tournaments.demo.leagues import create_demo_leagues
from tournaments.models import ArchiveUpload, League, Upload
from tournaments.services import deletion
from tournaments.services.archives import uploads as archives
from tournaments.services.rounds import pair_dutch_round  # noqa: F401  (declared by its service)
from tournaments.services.sheets import batches, uploads


@task("tournaments.build_demo", Queue.LONG, "Make the demo")
def build_demo(run: Run) -> None:
    create_demo_leagues(run.progress)


@task("tournaments.erase_league", Queue.LONG, "Delete a league")
def erase_league(run: Run, *, league_id: int) -> None:
    if league := League.objects.filter(pk=league_id).first():
        deletion.erase_league(league)


@task("tournaments.preview_upload", Queue.LONG, "Preview a spreadsheet")
def preview_upload(run: Run, *, upload_id: int) -> None:
    if upload := Upload.objects.filter(pk=upload_id).first():
        uploads.make_preview(upload, run.progress)


@task("tournaments.import_upload", Queue.LONG, "Import a spreadsheet")
def import_upload(run: Run, *, upload_id: int) -> None:
    if upload := Upload.objects.filter(pk=upload_id).first():
        uploads.import_upload(upload, run.progress)


@task("tournaments.clear_imports", Queue.LONG, "Clear away unwanted imports")
def clear_imports(run: Run) -> None:
    batches.clear_discarded_imports()


@task("tournaments.import_archive", Queue.LONG, "Import a league archive")
def import_archive(run: Run, *, archive_id: int) -> None:
    if upload := ArchiveUpload.objects.filter(pk=archive_id).first():
        archives.import_archive(upload, run.progress)
