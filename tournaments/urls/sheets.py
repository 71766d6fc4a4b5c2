from django.urls import path

from tournaments.views import downloads, sheets

urlpatterns = [
    path("l/<slug:slug>/import/", sheets.imports, name="imports"),
    path("uploads/<int:pk>/", sheets.review, name="upload"),
    path("uploads/<int:pk>/discard/", sheets.discard, name="discard_upload"),
    path("imports/<int:pk>/undo/", sheets.undo, name="undo_import"),
    path("l/<slug:slug>/export/", downloads.exports, name="exports"),
    path("l/<slug:slug>/matches.csv", downloads.matches, name="matches_csv"),
    path("l/<slug:slug>/players.csv", downloads.players, name="players_csv"),
]
