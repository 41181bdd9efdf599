"""A workbook's sheets to placed text."""
