from __future__ import annotations

from ._session import Transaction
from ._shape import CLASSES, Paint, Shape, paint
from ._text import TextHolder


class Cell(TextHolder):
    """The cell at a row and a column of a table."""

    __slots__ = ()

    def _place(self) -> object:
        return {"cell": self._ids[1:]}

    def _edit(self, name: str, **fields: object) -> None:
        slide, table, row, column = self._ids
        self._session.apply({"table": (slide, table, {name: {"row": row, "column": column, **fields}})})

    def set_fill(self, fill: Paint) -> None:
        """A colour, a `Gradient`, the bytes of a picture, or `None`."""
        self._edit("set_cell_fill", fill=paint(fill))

    def merge(self, rows: int = 1, columns: int = 1) -> None:
        """Makes it span that many rows and columns. With the defaults, it splits a merged cell."""
        self._edit("merge", rows=rows, columns=columns)

    def __repr__(self) -> str:
        return f"<Cell {self._ids[2]}, {self._ids[3]}>"


class Table(Shape):
    """`table[row, column]` is a cell; both count from 0."""

    __slots__ = ()

    def _edit_table(self, name: str, **fields: object) -> None:
        self._session.apply({"table": (*self._ids, {name: fields})})

    def __getitem__(self, place: tuple[int, int]) -> Cell:
        if not (isinstance(place, tuple) and len(place) == 2):
            raise TypeError("give a row and a column, as in table[0, 1]; table.rows has the rows")
        rows, columns = range(len(self.row_heights)), range(len(self.column_widths))
        try:
            return Cell(self._session, *self._ids, rows[place[0]], columns[place[1]])
        except IndexError:
            raise IndexError(f"{place} is outside the table of {len(rows)} rows and {len(columns)} columns") from None

    @property
    def rows(self) -> list[list[Cell]]:
        """Its cells, row by row."""
        columns = range(len(self.column_widths))
        return [
            [Cell(self._session, *self._ids, row, column) for column in columns] for row in range(len(self.row_heights))
        ]

    @property
    def row_heights(self) -> tuple[float, ...]:
        """The least height of each row, in points; text makes a row taller."""
        return tuple(self._get("row_heights"))

    @row_heights.setter
    def row_heights(self, heights: tuple[float, ...]) -> None:
        with Transaction(self._session, "Resize rows"):
            for row, height in enumerate(heights):
                self._edit_table("set_row_height", row=row, height=height)

    @property
    def column_widths(self) -> tuple[float, ...]:
        """Points."""
        return tuple(self._get("column_widths"))

    @column_widths.setter
    def column_widths(self, widths: tuple[float, ...]) -> None:
        with Transaction(self._session, "Resize columns"):
            for column, width in enumerate(widths):
                self._edit_table("set_column_width", column=column, width=width)

    def insert_row(self, at: int | None = None) -> None:
        """Formatted like its neighbour; by default at the end."""
        self._edit_table("insert_row", at=len(self.row_heights) if at is None else at)

    def insert_column(self, at: int | None = None) -> None:
        """Formatted like its neighbour; by default at the end."""
        self._edit_table("insert_column", at=len(self.column_widths) if at is None else at)

    def delete_row(self, at: int) -> None:
        """The table gets shorter."""
        self._edit_table("delete_row", at=at)

    def delete_column(self, at: int) -> None:
        """The table gets narrower."""
        self._edit_table("delete_column", at=at)


CLASSES["table"] = Table
