"""The build hook, which compiles the busiest modules with Cython if there is a C compiler.

The wheel keeps their source, and Python prefers the compiled file beside it. An editable install is never
compiled, since that would hide later edits. PDFLAYOUT_COMPILE=0 turns compiling off, and with
PDFLAYOUT_COMPILE=1 a failure to compile is an error.

Cython mistranslates min([a, *b]) and its like, so run the tests on the wheel after changing these modules.
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SOURCE = Path(__file__).with_name("pdflayout")
MAX_PROCESSES = 8
# An annotation is no C type: a float may be numpy's, and a tuple a named one. The .pxd files give the types.
DIRECTIVES = "annotation_typing=False,auto_pickle=False"
CYTHON = [sys.executable, "-m", "cython", "-3", "-X", DIRECTIVES, "-I", "."]
# Fused arithmetic would round differently from Python's.
FLAGS = ["-g0", "-ffp-contract=off", "-fwrapv", "-fno-plt", "-DNDEBUG", "-w"]
# Translated Python mostly calls the interpreter, so more optimisation would only lengthen the build.
OPTIMISATION = {".py": "-O1", ".pyx": "-O2"}


class Compile(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        wanted = os.environ.get("PDFLAYOUT_COMPILE")
        if version == "editable" or wanted == "0":
            return
        self._folder = tempfile.TemporaryDirectory()
        modules = [Path(SOURCE.name, name) for name in self.config["modules"]]
        try:
            built = _compile_all(modules, Path(self._folder.name))
        except (OSError, subprocess.CalledProcessError) as error:
            if wanted == "1":
                raise
            self.app.display_warning(f"pdflayout is built as plain Python, which is slower: {error}")
            return
        build_data["force_include"].update(built)
        build_data.update(pure_python=False, infer_tag=True)


def _compile_all(modules: list[Path], folder: Path) -> dict[str, str]:
    """Each compiled file, and its place in the wheel. Nothing is written beside the real source."""
    # CPython names its compiler everywhere but on Windows.
    linker = shlex.split(sysconfig.get_config_var("LDSHARED") or "")
    compiler = shlex.split(os.environ.get("CC", "")) or linker[:1]
    if not linker or not shutil.which(compiler[0]):
        raise OSError("there is no C compiler")
    build = [*compiler, *linker[1:], "-fPIC", *FLAGS, "-I", sysconfig.get_path("include")]
    shutil.copytree(SOURCE, folder / SOURCE.name)
    places = [module.with_suffix(sysconfig.get_config_var("EXT_SUFFIX")) for module in modules]
    # Cython is slow to warm up, so each of its processes takes several modules.
    cores = min(os.cpu_count() or 1, MAX_PROCESSES)
    translate = [[*CYTHON, *modules[at::cores]] for at in range(cores)]
    link = [
        [*build, OPTIMISATION[module.suffix], module.with_suffix(".c"), "-o", place]
        for module, place in zip(modules, places, strict=True)
    ]
    with ThreadPoolExecutor(cores) as pool:
        for commands in (translate, link):
            list(pool.map(partial(subprocess.run, check=True, cwd=folder), commands))
    return {str(folder / place): place.as_posix() for place in places}
