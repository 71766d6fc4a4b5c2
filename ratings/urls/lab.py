from django.urls import path

from ratings.views import lab

urlpatterns = [
    path("l/<slug:slug>/lab/", lab.lab, name="lab"),
    path("tunings/<int:pk>/", lab.tuning_page, name="tuning"),
    path("tunings/<int:pk>/cancel/", lab.cancel_tuning, name="cancel_tuning"),
    path("tunings/<int:pk>/apply/", lab.apply_tuning, name="apply_tuning"),
    path("tunings/<int:pk>/back/", lab.take_back_tuning, name="take_back_tuning"),
]
