from django.urls import path

from exchange.sheets.views import downloads, imports

urlpatterns = [
    path("l/<slug:slug>/import/", imports.imports, name="imports"),
    path("uploads/<int:pk>/", imports.review, name="upload"),
    path("uploads/<int:pk>/discard/", imports.discard, name="discard_upload"),
    path("imports/<int:pk>/undo/", imports.undo, name="undo_import"),
    path("l/<slug:slug>/export/", downloads.exports, name="exports"),
    path("l/<slug:slug>/matches.csv", downloads.matches, name="matches_csv"),
    path("l/<slug:slug>/players.csv", downloads.players, name="players_csv"),
]
