"""Checks a workbook's archive before any of its XML is parsed, since a small file can unpack to any size."""

from __future__ import annotations

import io
import posixpath
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from playproof_dsl.diagnostics import Fault
from playproof_dsl.limits import MAX_WORKBOOK_BYTES, MAX_WORKBOOK_TAGS
from playproof_dsl.source import Span

# Styles, names and the like are read whole, at many times the cost of a cell.
_COST_OUTSIDE_SHEETS = 10
_STRICT = b'"http://purl.oclc.org/ooxml/spreadsheetml/main"'


class Package(ZipFile):
    """Finds a part as Excel does: in any case, and with either slash."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self.parts = {part_name(part.filename): part for part in self.infolist()}

    def getinfo(self, name: str) -> ZipInfo:
        return self.parts[part_name(name)]


def part_name(written: str) -> str:
    path = unquote(written).replace("\\", "/").lower()
    # openpyxl takes a path that starts with a backslash for a relative one, and joins it to its folder.
    return posixpath.normpath(path.rpartition("//")[2]).lstrip("/")


def check_archive(name: str, data: bytes, used_at: Span) -> None:
    def too_large(what: str) -> Fault:
        advice = "copy the table into a workbook of its own, or save it as CSV"
        return Fault("limit-exceeded", f"{name} unpacks to more than {what}", used_at, help=advice)

    with Package(data) as archive:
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
            if _STRICT in content[:4096] and b"workbook " in content[:4096]:
                advice = "save it again as an ordinary Excel Workbook (.xlsx)"
                message = f"{name} is in Excel's Strict Open XML format, which is not read"
                raise Fault("bad-sheet", message, used_at, help=advice)
            tags += (content.count(b"<") - content.count(b"</")) * _cost(part_name(part.filename))
            if tags > MAX_WORKBOOK_TAGS:
                raise too_large(f"{MAX_WORKBOOK_TAGS:,} XML elements")


def _cost(part: str) -> int:
    return _COST_OUTSIDE_SHEETS if part.endswith(("styles.xml", "workbook.xml", ".rels", "].xml")) else 1
