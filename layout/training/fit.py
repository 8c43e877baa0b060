"""Write the weights again, from generated documents, the specimens and any labelled PDFs."""

import argparse
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from training.labels import read_labels
from training.specimens import write_specimens

# Each is a module here with `fit_all(labelled, validate)`. A later one builds on what the earlier ones find.
SUBJECTS = ("tables", "lines")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", nargs="*", type=Path, help="folders with a labels.json, or such files")
    parser.add_argument("--only", choices=SUBJECTS, help="fit only these decisions")
    parser.add_argument("--validate", action="store_true", help="also give cross-validated figures")
    options = parser.parse_args()
    labelled = list(read_labels(options.labels))
    with TemporaryDirectory() as folder:
        write_specimens(specimens := Path(folder, "specimens"))
        labelled += read_labels([specimens])
        for subject in [options.only] if options.only else SUBJECTS:
            import_module(f"training.{subject}").fit_all(labelled, options.validate)


if __name__ == "__main__":
    main()
