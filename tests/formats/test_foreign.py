import gzip
import io
import pickle
import zipfile

import pytest

from tests.formats.samples import read, refusal


def zipped(name):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, "1,2")
    return file.getvalue()


KINDS = {
    "a PDF": b"%PDF-1.4\n1 0 obj\n2 0 obj",
    "a picture": b"\x89PNG\r\n",
    "a Word document": zipped("word/document.xml"),
    "a KMZ file": zipped("doc.kml"),
    "a ZIP archive": zipped("cities.csv"),
    "an archive": gzip.compress(b"1,2"),
    "a Python pickle": pickle.dumps([(1, 2)]),
    "a web page": b"<!DOCTYPE html>\n<p>1 2</p>",
    "XML other": b'<?xml version="1.0"?><graph/>',
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_is_refused_by_what_it_is(kind):
    assert refusal(KINDS[kind]).startswith(f"This is {kind}")


def test_a_name_is_not_taken_for_the_mark_of_a_tar_archive():
    assert len(read("\n" * 256 + "Custard,1,2").cities) == 1
