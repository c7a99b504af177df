"""Sizes past which content is refused. Each is far above real use, and keeps a run quick."""

MAX_FILE_BYTES = 8 * 1024 * 1024
MAX_JSON_BYTES = 64 * 1024 * 1024  # a JSON case may embed its images
MAX_TOKENS = 500_000  # words and signs of one file, outside its tables
MAX_CELLS = 500_000  # of one file
MAX_PO_LINES = 100_000
MAX_WORKBOOK_BYTES = 32 * 1024 * 1024  # unpacked
MAX_WORKBOOK_TAGS = 500_000
MAX_COLUMNS = 1000
MAX_VALUE_LENGTH = 100_000  # characters of a line, a text or a cell
MAX_BLOCK_DEPTH = 32
MAX_VALUE_DEPTH = 48
MAX_DIGITS = 30
MAX_SYNTAX_ERRORS = 100
MAX_ERRORS = 1000  # of one step in reading an entry
MAX_SEARCHES = 50  # unknown ids for which a near one is looked up
MAX_ALLOWANCES = 2000  # comments of one file
MAX_USE_DEPTH = 32
MAX_CURVE_LENGTH = 1000
MAX_CURVE_BLOCKS = 20_000  # from all the curves of one entry, nested ones too
MAX_ITEMS = 500_000  # blocks and fields of one entry, once `use`, curves and variants are expanded
CHARACTERS_PER_ITEM = 32  # a long value counts as several items, or repeating it would have no bound
MAX_CONSTANTS = 1000  # of one block
MAX_FORMULA_CHAIN = 100  # constants or fields that each wait for the next
MAX_NUMBER = 10**12
