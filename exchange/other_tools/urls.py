from django.urls import path

from exchange.other_tools import views

urlpatterns = [
    path("l/<slug:slug>/import/tournament/", views.upload, name="import_tournament"),
    path("tournaments/<int:pk>/report.trf", views.trf, name="tournament_trf"),
]
