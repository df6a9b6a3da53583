"""Reads a table and forgets it. The browser keeps the file."""

from gdviz.data.dataset import Dataset
from gdviz.data.packing import MAX_PACKED, pack
from gdviz.data.table_options import OPTIONS
from gdviz.data.tables import AmbiguousTable, Layout, Table, TableError, read_table
from gdviz.render.downloads.sheets import data_csv
from gdviz.render.page.render import render
from gdviz.service.messages import FileReply, TableReply, TableRequest

COLUMNS_SHOWN = 40
COLUMNS_OFFERED = 1000
ENCODINGS = {
    "utf_8": "Unicode (UTF-8)",
    "utf_16": "Unicode (UTF-16)",
    "cp1252": "Western",
    "mac_roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Chinese (simplified)",
    "cp950": "Chinese (traditional)",
}


def answer_table(request: TableRequest, file: bytes) -> TableReply | FileReply:
    options = {name: request["options"].get(name) for name in ("x", "y", *OPTIONS)}
    table = None
    try:
        table = read_table(file, **options)
        dataset = Dataset.of_table(table)
    except TableError as error:
        return sheet(error.layout, options, None, error)
    except ValueError as error:  # it was read, but its numbers are out of bounds
        return sheet(table.layout if table else Layout(), options, None, error)
    if request.get("want") == "csv":
        return {"content": data_csv(dataset), "type": "text/csv"}
    reply = sheet(table.layout, options, table, None)
    reply["xy"] = pack(dataset, request.get("want") == "points" and dataset.count <= MAX_PACKED)
    return reply


def sheet(
    layout: Layout, options: object, table: Table | None, error: ValueError | None
) -> TableReply:
    chosen = {*layout.x_columns, layout.y_column}
    width = max([len(layout.columns), *(len(row.cells) for row in layout.rows)])
    columns = [c for c in range(1, width + 1) if c <= COLUMNS_SHOWN or c in chosen]
    names = enumerate(layout.columns, 1)
    html = render(
        "table.html",
        layout=layout,
        options=options,
        table=table,
        error=error,
        question=error if isinstance(error, AmbiguousTable) else None,
        columns=columns,
        offered=[(c, name) for c, name in names if c <= COLUMNS_OFFERED or c in chosen],
        ENCODINGS=ENCODINGS,
    )
    return {"html": html, "x": list(layout.x_columns), "y": layout.y_column}
