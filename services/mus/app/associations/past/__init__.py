"""Import the results of past years from a club's spreadsheet, and take them back."""
