"""Make the files beside this one. It runs on the code of 4728f8e alone: see README.md."""

# ruff: noqa: E402
import json
import lzma
import os
import random
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from io import StringIO
from pathlib import Path

import django
from django.utils import timezone

HERE, SCRATCH = Path(__file__).resolve().parent, Path(tempfile.mkdtemp())
AGO = datetime.now(UTC) - datetime(2025, 3, 1, 18, tzinfo=UTC)
timezone.now = lambda: datetime.now(UTC) - AGO  # So that no machine finds a match in its future.
os.environ |= {"TILTYARD_DATA": str(SCRATCH), "DJANGO_SETTINGS_MODULE": "config.settings"}
sys.path.insert(0, str(Path.cwd()))
django.setup()

import numpy as np
from axes.models import AccessAttempt, AccessAttemptExpiration, AccessFailureLog, AccessLog
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group, Permission, User
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.db import connection
from django.test import Client
from jobs.run import no_progress
from ratings.services import club_nights, tunings
from ratings.services.seasons import start_season
from ratings.tasks.tunings import tune_later
from simulator.battle.builtin import builtin
from simulator.battle.evaluations import SearchOptions
from simulator.battle.sample import SampleOptions, Tactic
from simulator.battle.scenario import read_scenario
from simulator.battle.sweep import SweepOptions
from simulator.bouts.made_up import made_up_sides
from simulator.bouts.rules import Rules
from simulator.services.runs import start_run
from simulator.services.scenarios import create_scenario
from simulator.services.simulations import start_simulation
from tests.formats.chance import SHAPES, plan
from tests.moving.leagues import NAMES, random_league
from tests.other_tools import files
from tests.tournaments.cup import Cup
from tournaments.services.archives.uploads import keep_archive
from tournaments.services.deletion import close_league
from tournaments.services.leagues import create_league
from tournaments.services.other_tools.importing import import_tournament, read_for
from tournaments.services.sheets.undo import undo_import
from tournaments.services.sheets.uploads import import_upload, keep_upload, make_preview

from accounts.models import Site, Token
from jobs.models import Job, Worker
from jobs.runner import run_next
from simulator.models import Method, SavedScenario
from tests.tournaments.test_random_play import Day
from tournaments import tasks
from tournaments.formats.options import Options
from tournaments.formats.result_cards import Entry
from tournaments.lineups import Lineup
from tournaments.models import Role
from tournaments.services import desk, fixtures, matches, members, players, roster, rounds
from tournaments.services.anonymising import anonymise_player
from tournaments.services.reports import dispute_report, report_result

PASSWORD, TOKEN = "a made-up password", "tilt_made-up"
rng = random.Random(1)


def command(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=StringIO())
    return output.getvalue()


def run_jobs():
    while run_next(Job.objects.all()):
        pass
    assert not Job.objects.exclude(traceback="")


def sheet(name, text, kind="results"):
    return keep_upload(league, organiser, kind, ContentFile(text.encode(), name))


def cup(name, *arguments, **options):
    planned = Cup.planned(main, *arguments, **options)
    league.tournaments.filter(pk=planned.tournament.pk).update(name=name)
    planned.tournament.refresh_from_db()
    return planned


command("migrate")
Site(pk=1, sign_up="anyone", founders="owner", secret_key="made up, and no secret").save()
hashed = make_password(PASSWORD)
owner, organiser, scorer, ana, ben, stranger = (
    User.objects.create(username=name, password=hashed, email=f"{name}@example.org")
    for name in ("owner", "organiser", "scorer", "ana", "ben", "stranger")
)
User.objects.filter(pk=owner.pk).update(is_staff=True, is_superuser=True)
founding = Permission.objects.get(codename="add_league")
organiser.user_permissions.add(founding)
organiser.groups.add(group := Group.objects.create(name="Founders"))
group.permissions.add(founding)
Token.objects.create(user=organiser, name="Scoreboard", digest=Token.digest_of(TOKEN))

# Friendlies of every shape, settings, seasons, tiers, and tournaments stopped at random.
league = random_league(1, ["single", "groups", "heats and swiss"], most_entrants=6)
main, golf = league.disciplines.all()
assert league.offer_trueskill
start_season(main, organiser, name="Autumn", starts_at=datetime(2024, 9, 1, tzinfo=UTC), keep=0)
for user, role in zip((organiser, scorer, ana, ben), (3, 2, 1, 1), strict=True):
    members.join(league, user, Role(role))
for role in Role:
    members.invite(league, role, organiser)

# Imports: of results, of players, into a new discipline, undone, and waiting with a preview.
rows = [
    f"2024-{1 + n // 4:02}-{1 + 7 * (n % 4):02},{','.join(rng.sample(NAMES[:5], 2))},11,{n % 10},A"
    for n in range(40)
]
header = "date,side_a,side_b,score_a,score_b,event\n"
import_upload(sheet("results.csv", header + "\n".join(rows)), no_progress)
import_upload(sheet("players.csv", "name,elo\nKit,1650\nLou,1400\n", "players"), no_progress)
darts = "date,winner,loser,discipline\n2024-05-01,Kit,Lou,Darts\n2024-05-02,Kitt,Mo,Darts\n"
import_upload(sheet("darts.csv", darts), no_progress)
players.merge_players(*(league.players.get(name=name) for name in ("Kit", "Kitt")), organiser)
anonymise_player(league.players.get(name="Mo"), organiser)
make_preview(sheet("waiting.csv", "date,winner,loser\n2024-06-01,Ana,Benn\nsoon,Ana,\n"))
for file in (files.double_elimination, files.chess_open):
    import_tournament(main, read_for(main, files.as_bytes(file())))

for user, name in [(ana, "Ana"), (ben, "Ben")]:
    members.approve_claim(members.claim_player(league.players.get(name=name), user), organiser)
members.claim_player(league.players.get(name="Cy"), scorer)

for shape in SHAPES:
    formats, options = plan(shape, 5)
    Day(cup(shape.capitalize(), 5, *formats, **options).start(), rng).run(0, 0)

series = cup("Series", 8, best_of=3, settings={"courts": ["Centre", "Annexe"]}).start()
series.enter("Ana", "Hal", games=[[11, 7], [9, 11], [11, 5]])
series.enter("Dee", "Eli", games=[[11, 7], [3, 4]], winner=1, outcome="retired")
series.enter("Ben", "Gus", winner=0, outcome="walkover")
fixtures.clear_result(series.enter("Cy", "Fay", games=[[11, 1], [11, 2]]))
desk.call(series.fixture("Ana", "Eli"), "Centre")
desk.schedule(series.fixture("Cy", "Fay"), timezone.now() + timedelta(hours=1), "Annexe")

reported = cup("Reported", 4, "round_robin", settings={"players_report": True}).start()
reported.enter("Cy", "Dee", outcome="double_forfeit")
report_result(reported.fixture("Ana", "Dee"), Entry(scores=[2, 1]), ana)
report_result(reported.fixture("Ana", "Ben"), Entry(scores=[2, 1]), ana)
report_result(reported.fixture("Ana", "Ben"), Entry(scores=[0, 2]), ben)
dispute_report(reported.fixture("Ana", "Ben"), ben, "It was the other way round")

drafted = cup("Drafted", 7, "swiss", rounds=3).start()
drafted.play_ready()
roster.withdraw(drafted.entrant("Gus"), organiser, confirmed=True)
roster.withdraw(drafted.entrant("Fay"), organiser, disqualify=True, confirmed=True)
rounds.pair_next_round(drafted.tournament)

teams = [Lineup((f"{name} I", f"{name} II"), f"Team {name}") for name in ("Red", "Blue", "Green")]
sign_up = {"team_size": 2, "cap": 2, "sign_up_open": True, "needs_check_in": True}
planned = cup("Planned", teams, settings=sign_up | {"description": "Bring\na bat"})

for after, finished in enumerate([2, 1]):
    night = club_nights.Plan(after, ["Ana", "Ben", "Cy", "Dee", "Kit"], "Singles", 2)
    for court in club_nights.draw_round(main, night, np.random.default_rng(1), scorer)[:finished]:
        club_nights.record_result(main, court, [(None, 11), (None, 6)], scorer)

tuning = tune_later(main, None, organiser)
run_jobs()
tuning = main.tunings.get()
report = tuning.findings.report
tunings.apply(tuning, report, tunings.Choice(report.fits, "elo", "trueskill"), organiser)

fighter = {"attack": 9, "defence": 2, "hp": 20, "points": 5}
tactics = {"attack_multipliers": [1, 2], "defence_multiplier": 1}
sides = [{"name": n, "characters": [fighter | {"name": n}], **tactics} for n in ("Red", "Blue")]
duel = read_scenario(json.dumps({"name": "Duel", "max_turns": 9, "sides": sides}).encode())
saved = create_scenario(organiser, duel, league)
create_scenario(stranger, builtin("toll-bridge"))
for source, method, options in [
    (saved, Method.EXACT, None),
    (saved, Method.SEARCH, SearchOptions()),
    (saved, Method.SAMPLE, SampleOptions(200)),
    (saved, Method.SWEEP, SweepOptions("sides[0].characters[0].hp", 10, 30, 3)),
    (SavedScenario.builtin("toy-box"), Method.AUTO, None),
]:
    start_run(organiser, source, method, options)
    run_jobs()
knockout = [Options.parse("single_elimination", {"best_of": 3})]
start_simulation(league, "Arena", knockout, made_up_sides(4), Rules(7, 30, Tactic.RANDOM))
run_jobs()

# What only requests leave behind: a receipt, a session, a failed sign-in and stored odds.
client = Client()
body = {"sides": [{"players": ["Ana"], "score": 11}, {"players": ["Cy"], "score": 4}]}
headers = {"Authorization": f"Bearer {TOKEN}", "Idempotency-Key": "once"}
answer = client.post("/api/v1/leagues/club/matches", body, "application/json", headers=headers)
assert answer.status_code == 201, answer.content
matches.void_match(main.matches.filter(batch__isnull=False).first(), organiser)
client.post("/sign-in/", {"username": "stranger", "password": "wrong"})
client.force_login(owner, "django.contrib.auth.backends.ModelBackend")
AccessAttemptExpiration.objects.create(
    access_attempt=AccessAttempt.objects.get(), expires_at=timezone.now()
)
for model in (AccessLog, AccessFailureLog):
    model.objects.create(username="stranger", ip_address="127.0.0.1")
LogEntry.objects.log_actions(owner.pk, [league], CHANGE, "Changed the description.")
run_jobs()
assert client.get(f"/api/v1/tournaments/{series.tournament.pk}/forecast").status_code < 300
run_jobs()

private = create_league("private", "Behind Closed Doors", organiser, is_public=False)
(SCRATCH / "private.csv").write_text("date,winner,loser\n2024-02-01,Nia,Oli\n")
command("import_results", "private", SCRATCH / "private.csv")
command("export_league", "private", SCRATCH / "private.json")

# Work that was unfinished when the site stopped.
import_upload(sheet("mistake.csv", "date,winner,loser\n2024-07-01,Pat,Quin\n"), no_progress)
undo_import(league.imports.get(file_name="mistake.csv"), organiser)
run_jobs()
close_league(closed := create_league("closed", "Closed", organiser), organiser)
tasks.erase_league.enqueue(user=organiser, league_id=closed.pk)
kept = keep_archive(organiser, ContentFile((SCRATCH / "private.json").read_bytes(), "a.json"), "")
kept.job = tasks.import_archive.enqueue(user=organiser, archive_id=kept.pk)
kept.save()
Job.objects.create(task="ratings.tune", queue="long", state="failed", error="Out of memory")
Worker.objects.create(host="club-laptop", pid=7, queue="long", seen_at=timezone.now())

command("verify")
printed = {
    f"{discipline.slug} {system}": json.loads(
        command(
            "leaderboard",
            "club",
            f"--discipline={discipline.slug}",
            f"--system={system}",
            "--all",
            "--json",
        )
    )
    for discipline in (main, golf)
    for system in ("elo", "glicko2", "trueskill")
}
(HERE / "leaderboards.json").write_text(json.dumps(printed, ensure_ascii=False) + "\n")
command("export_league", "club", SCRATCH / "club.json")
(HERE / "club.json.xz").write_bytes(lzma.compress((SCRATCH / "club.json").read_bytes()))
command("backup", HERE / "backup.zip")
with connection.cursor() as cursor:
    tables = connection.introspection.table_names()
    empty = [table for table in tables if not cursor.execute(f"SELECT 1 FROM {table}").fetchall()]
    assert not empty, empty
    cursor.execute("VACUUM")
connection.close()
database = (SCRATCH / "tiltyard.sqlite3").read_bytes()
(HERE / "tiltyard.sqlite3.xz").write_bytes(lzma.compress(database))
