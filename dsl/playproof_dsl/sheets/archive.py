"""Looks a workbook over before any of its XML is parsed, since a small file can unpack to any size."""

from __future__ import annotations

import io
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from playproof_dsl.diagnostics import Fault
from playproof_dsl.limits import MAX_WORKBOOK_BYTES, MAX_WORKBOOK_TAGS
from playproof_dsl.source import Span

# Styles, names and the like are read whole, at many times the cost of a cell.
_COST_OUTSIDE_SHEETS = 10


def refuse_if_too_large(name: str, data: bytes, used_at: Span) -> None:
    def too_large(what: str) -> Fault:
        advice = "copy the table into a workbook of its own, or save it as CSV"
        return Fault("limit-exceeded", f"{name} unpacks to more than {what}", used_at, help=advice)

    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise too_large(f"{MAX_WORKBOOK_BYTES >> 20} MiB")
        tags = 0
        for part in archive.infolist():
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("no spreadsheet packs its parts in this way")
            with archive.open(part) as file:
                # Asking for one byte more also checks that the part is no longer than it claims.
                content = file.read(part.file_size + 1).replace(b"\0", b"")
            if not content.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"<"):
                continue
            if b"<!ENTITY" in content:
                raise BadZipFile("no spreadsheet defines XML entities")
            tags += (content.count(b"<") - content.count(b"</")) * _cost(part.filename)
            if tags > MAX_WORKBOOK_TAGS:
                raise too_large(f"{MAX_WORKBOOK_TAGS:,} XML elements")


def _cost(part: str) -> int:
    return _COST_OUTSIDE_SHEETS if part.endswith(("styles.xml", "workbook.xml", ".rels", "].xml")) else 1
