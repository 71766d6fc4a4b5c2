from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from tests.exchange.other_tools import files


@pytest.fixture
def bring(db, tmp_path):
    """`bring(file, "--public")` imports it into the league `club`, and gives what is printed.

    `bring.notes` then holds what the command wrote to standard error.
    """

    def run(file, *options, command="import_tournament"):
        path = tmp_path / "export"
        path.write_bytes(files.as_bytes(file))
        output, notes = StringIO(), StringIO()
        call_command(command, "club", str(path), *options, stdout=output, stderr=notes)
        run.notes = notes.getvalue()
        return output.getvalue().strip()

    return run


@pytest.fixture
def upload(league, organiser, signed_in):
    def post(file, follow=False, **fields):
        fields["file"] = SimpleUploadedFile("export", files.as_bytes(file))
        address = reverse("import_tournament", args=["club"])
        return signed_in(organiser).post(address, fields, follow=follow)

    return post
