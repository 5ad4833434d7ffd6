"""Part of hipshift's support files. SPDX-License-Identifier: MIT

Builds this project's Python extensions for AMD GPUs. Its scripts still name nvcc's options and CUDA's
libraries; this file gives ROCm's in their place. Porting again replaces it.
"""

from __future__ import annotations

import atexit
import functools
import inspect
import os
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
KEEPS_CUDA = (HERE / "kept.toml").exists()
INCLUDE_FOLDERS = [str(HERE / "include")] if KEEPS_CUDA else []
PRELUDE = ["-include", "hipshift_prelude.h"] if KEEPS_CUDA else []

# What hipcc takes for each of nvcc's options that the project names. $1 is the option's value.
PLAIN_OPTIONS: dict[str, str] = {}
OPTIONS_WITH_VALUE: dict[str, str | dict[str, str]] = {}
LIBRARIES: dict[str, str] = {}
HOST_FAST_MATH = re.compile(r"-Ofast|-f(fast|associative|reciprocal|finite|unsafe)-math.*|-fno-signed-zeros")


def for_host(option: str) -> list[str]:
    """nvcc keeps the host's fast arithmetic from kernels, and Clang does not."""
    return ["-Xarch_host", option] if HOST_FAST_MATH.fullmatch(option) else [option]


def with_value(name: str, value: str) -> list[str]:
    hip = OPTIONS_WITH_VALUE[name]
    if isinstance(hip, dict):
        return hip[value].split() if value in hip else [name, value]
    if hip == "$host":
        return [word for option in re.split(r",(?=-)|\s+", value.strip("'\"")) for word in for_host(option)]
    return [word.replace("$1", value) for word in hip.split()]


def alone(option: str) -> list[str]:
    if option in PLAIN_OPTIONS:
        return PLAIN_OPTIONS[option].split()
    if option.startswith("-l"):
        return ["-l" + LIBRARIES.get(option[2:], option[2:])]
    if re.fullmatch(r"--?std=c\+\+(03|11|14)", option):
        return ["-std=c++17"]
    if re.fullmatch(r"-[DU]__CUDA_NO_\w+", option):
        return [option.replace("CUDA", "HIP").replace("HALF2", "HALF")]
    # PyTorch makes -DWITH_HIP of -DWITH_CUDA, which the sources still test. It passes over two words.
    return [option[:2], option[2:], option] if re.match(r"-[DU]\w*CUDA", option) else [option]


def for_hipcc(options: Iterable[str] | None) -> list[str]:
    words = [word for option in options or [] for word in split_at_blank(str(option).strip())]
    translated: list[str] = []
    while words:
        option = words.pop(0)
        name, equals, value = option.partition("=")
        if name in OPTIONS_WITH_VALUE and (equals or words):
            translated += with_value(name, value if equals else words.pop(0))
        elif option:
            translated += alone(option)
    return translated


def split_at_blank(option: str) -> list[str]:
    """`load` hands its options to a shell, so "-Xptxas -v" is two."""
    return option.split(None, 1) if option.split(" ")[0] in OPTIONS_WITH_VALUE else [option]


def rocm_folder() -> Path:
    named = os.environ.get("ROCM_HOME") or os.environ.get("ROCM_PATH")
    hipcc = shutil.which("hipcc")
    return Path(named) if named else Path(hipcc).resolve().parent.parent if hipcc else Path("/opt/rocm")


def make_toolkit() -> Path:
    """A folder that passes for CUDA's, for scripts that look for nvcc, ask for its version or call it."""
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    for name, real in (("include", "include"), ("lib", "lib"), ("lib64", "lib")):
        (folder / name).symlink_to(rocm_folder() / real)
    add_program(folder / "bin/nvcc", f'exec {shlex.join([sys.executable, __file__])} "$@"')
    return folder


def add_program(path: Path, text: str) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def adapt_extensions(by_pytorch: bool) -> None:
    """Once `setup` starts its commands, the script has finished describing its extensions."""
    import setuptools

    base = setuptools.Distribution.__mro__[1]
    run_commands = getattr(base, "run_commands", None)

    pytorch: Any = sys.modules["torch"] if by_pytorch else None
    real_cuda = pytorch and pytorch.version.cuda

    def adapted(distribution: Any) -> None:
        if pytorch:
            # With the version that the script was shown, PyTorch would add options of nvcc's.
            pytorch.version.cuda = real_cuda
        for extension in distribution.ext_modules or []:
            extension.include_dirs = [
                *INCLUDE_FOLDERS,
                *extension.include_dirs,
                str(rocm_folder() / "include"),
            ]
            extension.define_macros = [*extension.define_macros, ("__HIP_PLATFORM_AMD__", "1")]
            extension.libraries = [LIBRARIES.get(name, name) for name in extension.libraries]
            extension.extra_link_args = [word for given in extension.extra_link_args for word in alone(given)]
            if by_pytorch:
                given = extension.extra_compile_args
                options = given if isinstance(given, dict) else {"cxx": given, "nvcc": given}
                extension.extra_compile_args = {
                    **options,
                    "cxx": [*options.get("cxx", []), *PRELUDE],
                    "nvcc": for_hipcc(options.get("nvcc")) + PRELUDE + folders_left_behind(extension.sources),
                }
        if run_commands:
            run_commands(distribution)

    setattr(base, "run_commands", adapted)  # noqa: B010


def folders_left_behind(sources: Iterable[str]) -> list[str]:
    """hipify moves the files of a folder with "cuda" in its name, but not those of unknown kinds."""
    moved = {
        os.path.dirname(os.path.relpath(source)) for source in sources if "hip" in os.path.dirname(source)
    }
    originals = {os.path.abspath(folder.replace("hip", "cuda")) for folder in moved}
    return [f"-I{folder}" for folder in sorted(originals) if os.path.isdir(folder)]


def restrain_hipify() -> None:
    """The sources are ported already, so hipify has only PyTorch's own names to change."""
    from torch.utils.hipify import hipify_python

    hipify = hipify_python.hipify

    def restrained(*arguments: Any, **options: Any) -> Any:
        options["ignores"] = [*options.get("ignores", []), str(HERE / "*"), "*/glm/*", "*/Eigen/*"]
        options["hip_clang_launch"] = True
        return hipify(*arguments, **options)

    def open_as_saved(path: str, mode: str = "r", **_: Any) -> Any:
        return open(path, mode, encoding="utf-8-sig" if mode == "r" else "utf-8", errors="surrogateescape")

    hipify_python.hipify = restrained
    # It would make ::max of std::max, and on the host that takes only int.
    hipify_python.replace_math_functions = lambda text: text
    hipify_python.open = open_as_saved


def adapt_load() -> None:
    from torch.utils import cpp_extension

    load = cpp_extension.load

    @functools.wraps(load)
    def adapted(*arguments: Any, **options: Any) -> Any:
        call = inspect.signature(load).bind(*arguments, **options).arguments
        sources = [call["sources"]] if isinstance(call["sources"], (str, Path)) else call["sources"]
        folders = sorted({Path(source).resolve().parent for source in sources})
        # Other packages load their own extensions in the same process.
        if any(HERE.parent in (folder, *folder.parents) for folder in folders):
            shared = [shlex.quote(f"-I{folder}") for folder in INCLUDE_FOLDERS] + PRELUDE
            call["extra_cflags"] = [*(call.get("extra_cflags") or []), *shared]
            call["extra_cuda_cflags"] = for_hipcc(call.get("extra_cuda_cflags"))
            call["extra_ldflags"] = [
                word for given in call.get("extra_ldflags") or [] for word in alone(given)
            ]
            # hipify looks for the project's headers only there.
            call["extra_include_paths"] = [*(call.get("extra_include_paths") or []), *map(str, folders)]
        return load(**call)

    cpp_extension.load = adapted


def for_pytorch(script: str) -> None:
    """For a script that uses torch.utils.cpp_extension, before it imports from that."""
    import torch
    from torch.utils import cpp_extension

    adapted = vars(cpp_extension).setdefault("hipshift_projects", set())
    if HERE in adapted:
        return
    adapted.add(HERE)
    restrain_hipify()
    adapt_load()
    if Path(script).resolve() != Path(sys.argv[0]).resolve() or not Path(script).name.startswith("setup"):
        return
    adapt_extensions(by_pytorch=True)
    # A script that knows nothing of ROCm would find no CUDA, and build for the CPU alone.
    if not re.search(rb"version\.hip|ROCM_HOME|IS_HIP_EXTENSION", Path(script).read_bytes()):
        cpp_extension.CUDA_HOME = str(make_toolkit())
        torch.version.cuda = "12.9"


def for_nvcc(_script: str) -> None:
    """For a setup.py that calls nvcc or CMake by itself."""
    toolkit = make_toolkit()
    if KEEPS_CUDA and (cmake := shutil.which("cmake")):
        add_program(
            toolkit / "bin/cmake",
            'case $1 in --build | --install | --version | -E | -P) ;; *) set -- "$@" -DUSE_HIP=ON ;; esac\n'
            f'exec {shlex.quote(cmake)} "$@"',
        )
    os.environ.update(dict.fromkeys(("CUDA_HOME", "CUDAHOME", "CUDA_PATH", "CUDA_ROOT"), str(toolkit)))
    os.environ["PATH"] = f"{toolkit / 'bin'}{os.pathsep}{os.environ['PATH']}"
    adapt_extensions(by_pytorch=False)


def run_as_nvcc(arguments: list[str]) -> None:
    if arguments in (["-V"], ["--version"]):
        print("Cuda compilation tools, release 12.9, V12.9.0")
        return
    hipcc = shutil.which("hipcc") or str(rocm_folder() / "bin/hipcc")
    chips = [f"--offload-arch={chip}" for chip in re.findall(r"[^\s;,]+", os.environ.get("HIP_ARCH", ""))]
    folders = [f"-I{folder}" for folder in INCLUDE_FOLDERS]
    os.execv(hipcc, [hipcc, *chips, *folders, *PRELUDE, *for_hipcc(arguments)])


if __name__ == "__main__":
    run_as_nvcc(sys.argv[1:])
