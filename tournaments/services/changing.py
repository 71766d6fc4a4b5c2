from tournaments.services.editing import TournamentEdit, edit_tournament

__all__ = ["TournamentEdit", "edit_tournament"]
