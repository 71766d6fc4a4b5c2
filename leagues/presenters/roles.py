"""The sentences that name a role. Each is whole, since a role's name inflects."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from leagues.models import Role

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class RoleTexts(NamedTuple):
    heading: "StrOrPromise"
    rights: "StrOrPromise"
    # These two are HTML.
    make_link: "StrOrPromise"
    withdraw_link: "StrOrPromise"
    link_will_stop: "StrOrPromise"
    invited: "StrOrPromise"
    you_will_be: "StrOrPromise"
    will_be: "StrOrPromise"
    has_role: "StrOrPromise"


ROLE_TEXTS = {
    Role.PLAYER: RoleTexts(
        heading=_("Players"),
        rights=_("See a private league, enter tournaments and report their own results there."),
        make_link=_('Make a link<span class="visually-hidden"> for players</span>'),
        withdraw_link=_('Withdraw…<span class="visually-hidden"> this link for players</span>'),
        link_will_stop=_("This player’s link and its QR code will stop working, for good."),
        invited=_("You are invited to be one of its players."),
        you_will_be=_("You will be a player from now on."),
        will_be=_("%(account)s will be a player from now on."),
        has_role=_("%(account)s has the role of player."),
    ),
    Role.SCORER: RoleTexts(
        heading=_("Scorers"),
        rights=_("Also record and correct any result."),
        make_link=_('Make a link<span class="visually-hidden"> for scorers</span>'),
        withdraw_link=_('Withdraw…<span class="visually-hidden"> this link for scorers</span>'),
        link_will_stop=_("This scorer’s link and its QR code will stop working, for good."),
        invited=_("You are invited to be one of its scorers."),
        you_will_be=_("You will be a scorer from now on."),
        will_be=_("%(account)s will be a scorer from now on."),
        has_role=_("%(account)s has the role of scorer."),
    ),
    Role.ORGANISER: RoleTexts(
        heading=_("Organisers"),
        rights=_("Also run tournaments, and change players, members and settings."),
        make_link=_('Make a link<span class="visually-hidden"> for organisers</span>'),
        withdraw_link=_('Withdraw…<span class="visually-hidden"> this link for organisers</span>'),
        link_will_stop=_("This organiser’s link and its QR code will stop working, for good."),
        invited=_("You are invited to be one of its organisers."),
        you_will_be=_("You will be an organiser from now on."),
        will_be=_("%(account)s will be an organiser from now on."),
        has_role=_("%(account)s has the role of organiser."),
    ),
}
