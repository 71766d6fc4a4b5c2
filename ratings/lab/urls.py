from django.urls import path

from ratings.lab import views

urlpatterns = [
    path("l/<slug:slug>/lab/", views.lab, name="lab"),
    path("tunings/<int:pk>/", views.tuning_page, name="tuning"),
    path("tunings/<int:pk>/cancel/", views.cancel_tuning, name="cancel_tuning"),
    path("tunings/<int:pk>/apply/", views.apply_tuning, name="apply_tuning"),
    path("tunings/<int:pk>/back/", views.take_back_tuning, name="take_back_tuning"),
]
