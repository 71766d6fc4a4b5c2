"""Migration operations that Django lacks."""

from collections.abc import Sequence
from typing import Any

from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState
from django.db.migrations.utils import resolve_relation


class MoveModels(Operation):
    """Move models from another app into this migration's. Their tables stay as they are.

    `SeparateDatabaseAndState` would need an operation for every model and every foreign key to it,
    and each would draw all related models again on every fresh start and every restore.
    """

    def __init__(self, from_app: str, names: Sequence[str]) -> None:
        self.from_app, self.names = from_app, names

    def describe(self) -> str:
        return f"Move {len(self.names)} models from {self.from_app}"

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        moved = {(self.from_app, name.lower()) for name in self.names}
        for model in state.models.values():
            for name, field in model.fields.items():
                if not field.is_relation:
                    continue
                app, target = resolve_relation(field.remote_field.model, model.app_label)
                if (app, target) in moved:
                    model.fields[name] = field = field.clone()  # Earlier states share the field.
                    field.remote_field.model = f"{app_label}.{target}"
        for key in moved:
            model = state.models.pop(key)
            model.options["db_table"] = "_".join(key)
            model.app_label = app_label
            state.models[app_label, model.name_lower] = model
        vars(state).pop("apps", None)

    def database_forwards(self, app_label: str, editor: Any, before: Any, after: Any) -> None:
        """Content types carry permissions and the admin site's history, so they move too."""
        self._relabel(before, editor, self.from_app, app_label)

    def database_backwards(self, app_label: str, editor: Any, before: Any, after: Any) -> None:
        self._relabel(before, editor, app_label, self.from_app)

    def _relabel(self, state: ProjectState, editor: Any, old: str, new: str) -> None:
        content_types = state.apps.get_model("contenttypes", "ContentType").objects
        rows = content_types.using(editor.connection.alias)
        rows.filter(app_label=old, model__in=[name.lower() for name in self.names]).update(
            app_label=new
        )
        content_types.clear_cache()
