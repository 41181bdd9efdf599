"""A workbook with no sheets yet, and the styles of c8site's own."""

import io
import zipfile

from c8site.formats.workbook.edit.cell_styles import HEADER_FILL, Look

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_TEXT, _DATE = 49, 164
_FONTS = {
    "plain": '<sz val="11"/>',
    "bold": '<b/><sz val="11"/>',
    "white": '<b/><sz val="11"/><color rgb="FFFFFFFF"/>',
    "grey": '<sz val="10"/><color rgb="FF5A5566"/>',
}
_FILLS = {  # Excel keeps the first two for itself
    "none": '<patternFill patternType="none"/>',
    "reserved": '<patternFill patternType="gray125"/>',
    "dark": f'<patternFill patternType="solid"><fgColor rgb="{HEADER_FILL}"/></patternFill>',
    "cream": '<patternFill patternType="solid"><fgColor rgb="FFFFF8E1"/></patternFill>',
}


def _style(alignment: str = "", *, font: str = "plain", fill: str = "none", number: int = 0, border: int = 0) -> str:
    return (
        f'<xf numFmtId="{number}" fontId="{list(_FONTS).index(font)}" fillId="{list(_FILLS).index(fill)}" '
        f'borderId="{border}" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" applyBorder="1" '
        f'applyAlignment="1"><alignment {alignment}/></xf>'
    )


_STYLES: dict[Look, str] = {
    "header": _style('horizontal="center"', font="white", fill="dark"),
    "text": _style(number=_TEXT),  # so that a typed 007 or =Ace stays as typed
    "centred": _style('horizontal="center"'),
    "ruled": _style('horizontal="center"', border=1),
    "topic": _style('vertical="center" wrapText="1"', font="bold"),
    "prose": _style('vertical="center" wrapText="1"'),
    "help": _style(font="grey"),
    "field": _style('horizontal="left"', fill="cream"),
    "text field": _style('horizontal="left" vertical="top" wrapText="1"', fill="cream", number=_TEXT),
    "date field": _style('horizontal="left"', fill="cream", number=_DATE),
}
LOOKS = {look: n for n, look in enumerate(_STYLES, 1)}


def _group(name: str, entries: list[str]) -> str:
    return f'<{name} count="{len(entries)}">{"".join(entries)}</{name}>'


def _link(kind: str, target: str) -> str:
    link = f'<Relationship Id="rId1" Type="{_SCHEMAS}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{link}</Relationships>'


def workbook() -> bytes:
    tops = ("<top/>", '<top style="thin"><color rgb="FF8A8499"/></top>')
    styles = (
        _group("numFmts", [f'<numFmt numFmtId="{_DATE}" formatCode="yyyy-mm-dd"/>']),
        _group("fonts", [f'<font>{font}<name val="Calibri"/><family val="2"/></font>' for font in _FONTS.values()]),
        _group("fills", [f"<fill>{fill}</fill>" for fill in _FILLS.values()]),
        _group("borders", [f"<border><left/><right/>{top}<bottom/><diagonal/></border>" for top in tops]),
        _group("cellStyleXfs", ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>']),
        _group("cellXfs", ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>', *_STYLES.values()]),
        _group("cellStyles", ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
    )
    parts = {
        "[Content_Types].xml": (
            f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
            '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            '<Default Extension="xml" ContentType="application/xml"/>'
            f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
            f'<Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/></Types>'
        ),
        "_rels/.rels": _link("officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook xmlns="{_MAIN}"><workbookPr/><sheets/></workbook>',
        "xl/_rels/workbook.xml.rels": _link("styles", "styles.xml"),
        "xl/styles.xml": f'<styleSheet xmlns="{_MAIN}">{"".join(styles)}</styleSheet>',
    }
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for path, xml in parts.items():
            declared = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}'
            archive.writestr(zipfile.ZipInfo(path), declared, zipfile.ZIP_DEFLATED)
    return out.getvalue()
