"""The sizes that the server accepts. docs/web.md states them."""

MEGABYTE = 1_000_000

BODY_BYTES = 20 * MEGABYTE
UNPACKED_BYTES = 50 * MEGABYTE
TEXT_CHARACTERS = 200_000
# A file may hold more than one request takes, so that its reader can cut a chapter out of a book.
FILE_CHARACTERS = 2_000_000
FILE_DOCUMENTS = 10_000
