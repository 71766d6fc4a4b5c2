DATE_FORMAT = "j M Y"
LONG_DATE_FORMAT = "j F Y"  # See `core.wording.long_date`.
TIME_FORMAT = "H:i"
DATETIME_FORMAT = "j M Y, H:i"
MONTH_DAY_FORMAT = "j M"
