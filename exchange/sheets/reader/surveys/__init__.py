"""What a workbook's XML says that calamine does not: its size, its errors and its merged cells."""
