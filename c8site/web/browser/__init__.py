"""The app inside a browser's worker, under Pyodide. templates/app/ is the other half."""
