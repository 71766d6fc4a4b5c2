from importlib import import_module

from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from ratings import archive, demo
        from ratings.services import club_night_archive, tuning_archive
        from ratings.services.current import seeding_strengths
        from ratings.services.settings import draw_check
        from tournaments import extensions
        from tournaments.services.archives.sections import SECTIONS

        import_module("ratings.receivers")
        extensions.demo_builders.extend(
            [demo.make_draws_rare, demo.add_seasons_and_tiers, demo.hold_club_night]
        )
        extensions.result_checks.append(draw_check)
        extensions.strength_sources.append(seeding_strengths)
        SECTIONS.extend([archive.SECTION, tuning_archive.SECTION, club_night_archive.SECTION])
