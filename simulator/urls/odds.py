from django.urls import path

from simulator.views import odds, simulations

urlpatterns = [
    path("tournaments/<int:pk>/odds/", odds.odds_page, name="odds"),
    path("tournaments/<int:pk>/odds/what-if/", odds.what_if, name="what_if"),
    path("tournaments/<int:pk>/odds/formats/", odds.formats, name="compare_formats"),
    path("tournaments/<int:pk>/odds/entrants/<int:number>/", odds.stakes_page, name="stakes"),
    path("l/<slug:slug>/tournaments/simulate/", simulations.new_simulation, name="new_simulation"),
    path("tournaments/<int:pk>/play/", simulations.play, name="play_simulation"),
    path("matches/<int:pk>/replay/", simulations.replay, name="match_replay"),
    path("matches/<int:pk>/replay/<int:number>/", simulations.replay, name="match_replay"),
]
