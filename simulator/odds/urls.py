from django.urls import path

from simulator.odds import views

urlpatterns = [
    path("tournaments/<int:pk>/odds/", views.odds_page, name="odds"),
    path("tournaments/<int:pk>/odds/what-if/", views.what_if, name="what_if"),
    path("tournaments/<int:pk>/odds/formats/", views.formats, name="compare_formats"),
    path("tournaments/<int:pk>/odds/entrants/<int:number>/", views.stakes_page, name="stakes"),
]
