"""`mlcourse export`: handouts and slide decks that open from disk. Needs the extra `teach`."""

from mlcourse.classroom.export.pages import export_course

__all__ = ["export_course"]
