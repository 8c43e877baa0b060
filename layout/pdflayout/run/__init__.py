"""From files to files: one document, a long one split over processes, or a batch.

    batch -> plan, pool                 which input makes which output, and where it is converted
    single -> splitting -> open_file    the pages of one document, written here or by workers
           -> destination               a file that is written whole or not at all

No module here imports numpy or pdfminer until a document is opened, so the process that only hands out
work never loads them.
"""
