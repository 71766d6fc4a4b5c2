from django.urls import path

from tournaments.views import embeds

urlpatterns = [
    path("l/<slug:slug>/embed-code/", embeds.embed_code, name="embed_code"),
    path("tournaments/<int:pk>/embed/", embeds.tournament_embed, name="tournament_embed"),
]
