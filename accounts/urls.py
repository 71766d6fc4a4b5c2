from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from accounts.views import account, owner, passwords

urlpatterns = [
    path("setup/<str:token>/", account.setup, name="setup"),
    path("sign-up/", account.sign_up, name="sign_up"),
    path("sign-in/", LoginView.as_view(template_name="accounts/sign_in.html"), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("password/", passwords.forgotten_password, name="forgotten_password"),
    path(
        "password/<slug:uidb64>/<slug:token>/",
        passwords.ResetPassword.as_view(),
        name="reset_password",
    ),
    path("account/", account.account, name="account"),
    path("account/password/", passwords.ChangePassword.as_view(), name="change_password"),
    path("account/tokens/", account.tokens, name="tokens"),
    path("account/tokens/<int:token_id>/revoke/", account.revoke_token, name="revoke_token"),
    path("site/", owner.site_settings, name="site_settings"),
    path("site/accounts/", owner.site_accounts, name="site_accounts"),
    path("site/accounts/<int:pk>/reset-link/", owner.reset_link, name="reset_link"),
    path("site/jobs/", owner.site_jobs, name="site_jobs"),
    path("site/jobs/<int:pk>/retry/", owner.retry_job, name="retry_job"),
]
