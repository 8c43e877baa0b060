"""From files to files: one document, a long one split over processes, or a batch.

    batch -> plan, workers          which input makes which output, and where it is converted
    single -> reading               the pages of one document, rendered here or by workers
           -> writing -> encoding   the pages joined into one output, as bytes
           -> output                a file that is written whole or not at all

No module here imports numpy or pdfminer until a document is opened, so the process that only hands out
work never loads them.
"""
