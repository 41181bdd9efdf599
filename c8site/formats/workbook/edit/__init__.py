"""Changes cells of the organizer's workbook, and leaves all else in it as it was."""
