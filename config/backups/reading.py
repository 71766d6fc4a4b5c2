"""Opening a backup, and checking all of it before anything is changed."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from django.db import models
from django.db.migrations.loader import MigrationLoader

from config.backups import layout
from core.errors import Refusal

MAX_MANIFEST_BYTES = 10 * 1024 * 1024
NOT_A_BACKUP = (
    "This is not a Tiltyard backup, or only part of one. "
    "A single league's archive is read by import_league."
)

# What zipfile, zlib, json and pydantic raise between them, on bytes that are not what they expect.
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, LookupError, RuntimeError, ValueError)


class Backup:
    def __init__(self, file: IO[bytes]) -> None:
        with _refusing(NOT_A_BACKUP):
            self._zip = ZipFile(file)
            text = self._zip.open(layout.MANIFEST).read(MAX_MANIFEST_BYTES)
            version = layout.Heading.model_validate_json(text).version
        if version > layout.VERSION:
            raise _too_new(f"It has format {version}, and this release reads {layout.VERSION}.")
        with _refusing(_damaged(layout.MANIFEST)):
            self.manifest = layout.Manifest.model_validate_json(text)
        self.models = self._models()

    def check(self) -> None:
        for table in self.models:
            if sum(map(len, self.rows(table))) != self.manifest.tables[table].rows:
                raise Refusal(_damaged(table))

    def rows(self, table: str) -> Iterator[list[list[Any]]]:
        """Yield a table's rows in batches, in the order of the manifest's columns."""
        columns = self.manifest.tables[table].columns
        fields = {field.attname: field for field in self.models[table]._meta.concrete_fields}
        written_as_text = [
            (index, fields[column].to_python)
            for index, column in enumerate(columns)
            if isinstance(fields[column], models.DateField | models.BinaryField)
        ]
        with _refusing(_damaged(table)), self._zip.open(layout.member_name(table)) as member:
            for line in member:
                rows = json.loads(line)
                for row in rows:
                    if not isinstance(row, list) or len(row) != len(columns):
                        raise Refusal(_damaged(table))
                    for index, to_python in written_as_text:
                        row[index] = to_python(row[index])
                yield rows

    def _models(self) -> dict[str, type[models.Model]]:
        """The models as they were when the backup was made."""
        loader = MigrationLoader(None)
        if unknown := set(self.manifest.migrations) - loader.graph.nodes.keys():
            raise _too_new(f"This release does not know its migration {'.'.join(min(unknown))}.")
        found = layout.models_by_table(loader.project_state(self.manifest.migrations))
        expected = {table: layout.columns_of(model) for table, model in found.items()}
        held = {table: sorted(about.columns) for table, about in self.manifest.tables.items()}
        if not expected or held != expected:
            raise Refusal("The backup's tables are not the ones that its migrations make.")
        return found


@contextmanager
def _refusing(message: str) -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, TypeError, ValidationError) as error:
        raise Refusal(message) from error


def _damaged(part: str) -> str:
    return f"The backup is damaged, in {part}. Nothing was changed."


def _too_new(reason: str) -> Refusal:
    return Refusal(f"A newer release of Tiltyard made this backup, so upgrade first. {reason}")
