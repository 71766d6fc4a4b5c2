from django.urls import include, path

from ratings.views import league, players, seasons, settings

in_a_league = [
    path("", league.front_page, name="league"),
    path("embed/", league.embed, name="leaderboard_embed"),
    path("leaderboard.csv", league.download, name="leaderboard_csv"),
    path("head-to-head/", players.head_to_head, name="head_to_head"),
    path("ratings/", settings.rating_settings, name="rating_settings"),
    path("seasons/", seasons.season_list, name="seasons"),
    path("seasons/earliest/", seasons.earliest_season_page, name="earliest_season"),
    path("seasons/new/", seasons.new_season, name="new_season"),
]

urlpatterns = [
    path("l/<slug:slug>/", include(in_a_league)),
    path("players/<int:pk>/", players.player_page, name="player"),
    path("seasons/<int:pk>/", seasons.season_page, name="season"),
    path("seasons/<int:pk>/edit/", seasons.edit_season, name="edit_season"),
]
