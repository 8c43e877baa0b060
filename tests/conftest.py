import os

# A fault on one page is otherwise only a warning, which a test could overlook. Commands inherit this.
os.environ["PDFLAYOUT_RAISE"] = "1"
