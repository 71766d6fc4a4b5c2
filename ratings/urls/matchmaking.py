from django.urls import path

from ratings.views import club_night, matchmaking

urlpatterns = [
    path("l/<slug:slug>/play/", matchmaking.suggestions, name="suggestions"),
    path("l/<slug:slug>/play/night/", club_night.club_night, name="club_night"),
    path("l/<slug:slug>/play/nights/", club_night.past_nights, name="past_nights"),
    path("nights/<int:pk>/", club_night.past_night, name="past_night"),
    path("nights/<int:pk>/reopen/", club_night.reopen_night, name="reopen_night"),
    path("l/<slug:slug>/play/teams/", matchmaking.balancer, name="balancer"),
]
