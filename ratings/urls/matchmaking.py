from django.urls import path

from ratings.views import club_night, matchmaking

urlpatterns = [
    path("l/<slug:slug>/play/", matchmaking.suggestions, name="suggestions"),
    path("l/<slug:slug>/play/night/", club_night.club_night, name="club_night"),
    path("l/<slug:slug>/play/teams/", matchmaking.balancer, name="balancer"),
]
