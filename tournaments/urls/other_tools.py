from django.urls import path

from tournaments.views import other_tools

urlpatterns = [
    path("l/<slug:slug>/import/tournament/", other_tools.upload, name="import_tournament"),
    path("tournaments/<int:pk>/report.trf", other_tools.trf, name="tournament_trf"),
]
