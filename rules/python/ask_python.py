"""What hipshift runs in the user's Python, to learn about its PyTorch and to build a project's extensions.

describe                                     prints what a parser needs to know of PyTorch
headers VENDOR CACHE                         prints the folder with what PyTorch lacks of a build for VENDOR
build VENDOR VERSION CACHE LOG SCRIPT ARG... builds as PyTorch would with a GPU of VENDOR, cuda or rocm

Any build of PyTorch serves, also one for the CPU alone.
"""

from __future__ import annotations

import ast
import hashlib
import inspect
import os
import runpy
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest import mock

# Only a build of PyTorch for a GPU has these.
CONFIGURED_HEADERS = {
    "c10/cuda/impl/cuda_cmake_macros.h": "#define C10_CUDA_BUILD_SHARED_LIBS",
    "ATen/cuda/CUDAConfig.h": "\n".join(
        f"#define AT_{part}_ENABLED() 0" for part in ("CUDNN", "CUSPARSELT", "HIPSPARSELT", "MAGMA", "ROCM")
    ),
    "THC/THCAtomics.cuh": "#include <ATen/cuda/Atomic.cuh>",
    "THC/THCDeviceUtils.cuh": "#include <c10/macros/Macros.h>\n#include <ATen/cuda/DeviceUtils.cuh>",
}
GPU_HEADER_FOLDERS = ("ATen/cuda", "ATen/native/cuda", "THC", "c10/cuda", "torch/csrc/cuda")


def describe() -> None:
    import torch
    from torch.utils import cpp_extension

    print("version", torch.__version__)
    print("standard", "c++20" if "c++20" in inspect.getsource(cpp_extension) else "c++17")
    print("cmake", torch.utils.cmake_prefix_path)
    print("vendor", "rocm" if torch.version.hip else "other")
    for folder in [*cpp_extension.include_paths(), sysconfig.get_path("include")]:
        print("include", folder)


def installed_headers() -> Path:
    import torch

    places = [Path(torch.__file__).parent / "include", Path(sys.base_prefix) / "include"]
    return next(place for place in places if (place / "ATen").is_dir())


def write_configured_headers(installed: Path, folder: Path) -> None:
    (folder / "c10").mkdir(parents=True, exist_ok=True)
    for name, text in CONFIGURED_HEADERS.items():
        if not (installed / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(f"#pragma once\n{text}\n")


def write_rocm_headers(installed: Path, folder: Path) -> None:
    """PyTorch makes its headers for ROCm by running its hipify on its own source tree."""
    from torch.utils.hipify import hipify_python

    for name in GPU_HEADER_FOLDERS:
        if (installed / name).is_dir():
            shutil.copytree(installed / name, folder / name)
    write_configured_headers(installed, folder)
    library = folder / "aten/src"
    library.mkdir(parents=True)
    for name in ("ATen", "THC"):
        (folder / name).rename(library / name)
    with mock.patch("builtins.print"):
        hipify_python.hipify(str(folder), output_directory=str(folder), hip_clang_launch=True).clear()
    for part in library.iterdir():
        part.rename(folder / part.name)
    for name in GPU_HEADER_FOLDERS[:-1]:
        shutil.rmtree(folder / name, ignore_errors=True)


def added_headers(vendor: str, cache: Path) -> Path:
    import torch

    installed = installed_headers()
    key = f"{installed} {torch.__version__} {vendor} {Path(__file__).read_text()}"
    folder = cache / hashlib.sha256(key.encode()).hexdigest()[:16]
    if not folder.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            made = Path(scratch) / "headers"
            lacks_rocm = vendor == "rocm" and not torch.version.hip
            (write_rocm_headers if lacks_rocm else write_configured_headers)(installed, made)
            try:
                made.rename(folder)
            except OSError:
                # Another process was first.
                if not folder.exists():
                    raise
    return folder


def pretend_gpu(vendor: str, version: str) -> None:
    import torch

    chip = os.environ.get("PYTORCH_ROCM_ARCH", "")
    major, minor = (9, 4) if vendor == "rocm" else (8, 0)
    device = SimpleNamespace(name=chip or "GPU", major=major, minor=minor, gcnArchName=chip)
    torch.version.cuda, torch.version.hip = (None, version) if vendor == "rocm" else (version, None)
    answers = {
        "_is_compiled": True,
        "is_available": True,
        "device_count": 1,
        "current_device": 0,
        "get_arch_list": [chip or "sm_80"],
        "get_device_capability": (major, minor),
        "get_device_name": device.name,
        "get_device_properties": device,
    }
    for name, answer in answers.items():
        setattr(torch.cuda, name, mock.Mock(return_value=answer))


def log_renamed_files(log: Path) -> None:
    """Lets hipshift, and the compiler's messages, name the port's files and not hipify's copies of them."""
    from torch.utils.hipify import hipify_python

    hipify = hipify_python.hipify

    def logged(*arguments: Any, **options: Any) -> Any:
        results = hipify(*arguments, **options)
        for source, result in results.items():
            if result.hipified_path in (None, source):
                continue
            copy = Path(result.hipified_path)
            lines = copy.read_bytes().splitlines(keepends=True)
            mark = f'#line 1 "{source}"\n'.encode()
            if mark not in lines:
                lines.insert(max(len(lines) - len(Path(source).read_bytes().splitlines()), 0), mark)
                copy.write_bytes(b"".join(lines))
            with log.open("a") as file:
                file.write(f"{copy}\n{source}\n")
        return results

    hipify_python.hipify = logged


class Loader:
    """Runs a script only as far as its calls of `load`, since the rest needs a GPU."""

    def __init__(self, script: Path) -> None:
        self.script = script
        self.tree = ast.parse(script.read_bytes())
        self.scope: dict[str, Any] = {"__file__": str(script), "__name__": script.stem}
        self.names = {
            alias.asname or alias.name
            for node in ast.walk(self.tree)
            if isinstance(node, ast.ImportFrom) and (node.module or "").endswith("cpp_extension")
            for alias in node.names
            if alias.name == "load"
        }
        self.modules = {"cpp_extension"} | {
            node.asname
            for node in ast.walk(self.tree)
            if isinstance(node, ast.alias) and node.name.endswith("cpp_extension") and node.asname
        }

    def is_load(self, node: ast.AST) -> bool:
        function = node.func if isinstance(node, ast.Call) else None
        if isinstance(function, ast.Attribute):
            return function.attr == "load" and ast.unparse(function.value).split(".")[-1] in self.modules
        return isinstance(function, ast.Name) and function.id in self.names

    def loads(self, statement: ast.stmt) -> bool:
        return any(self.is_load(node) for node in ast.walk(statement))

    def run(self, body: list[ast.stmt]) -> None:
        last = max((index for index, statement in enumerate(body) if self.loads(statement)), default=-1)
        for statement in body[: last + 1]:
            is_main = isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)
            if isinstance(statement, ast.FunctionDef) and self.loads(statement):
                self.bind_defaults(statement.args)
            if (is_main or isinstance(statement, (ast.FunctionDef, ast.ClassDef))) and self.loads(statement):
                self.run(getattr(statement, "body", []))
            elif isinstance(statement, ast.Return) and statement.value:
                self.execute(ast.copy_location(ast.Expr(statement.value), statement))
            else:
                self.execute(statement)

    def bind_defaults(self, parameters: ast.arguments) -> None:
        for parameter, default in zip(reversed(parameters.args), reversed(parameters.defaults)):
            self.execute(ast.parse(f"{parameter.arg} = {ast.unparse(default)}").body[0])

    def execute(self, statement: ast.stmt) -> None:
        try:
            exec(compile(ast.Module([statement], []), self.script, "exec"), self.scope)
        except Exception:
            # Most of a script is not needed for its build, such as the import of a package that is missing.
            if self.loads(statement):
                raise


def build(vendor: str, version: str, cache: Path, log: Path, script: Path, arguments: list[str]) -> None:
    if b"torch" in script.read_bytes():
        headers = added_headers(vendor, cache)
        pretend_gpu(vendor, version)
        log_renamed_files(log)
        from torch.utils import cpp_extension

        include_paths = cpp_extension.include_paths
        cpp_extension.include_paths = lambda *given, **named: [str(headers), *include_paths(*given, **named)]
        cpp_extension._import_module_from_library = mock.MagicMock()
    os.chdir(script.parent)
    sys.path[0] = str(script.parent)
    loader = Loader(script)
    if script.name != "setup.py" and any(map(loader.loads, loader.tree.body)):
        sys.argv = [str(script), *arguments]
        loader.run(loader.tree.body)
    else:
        sys.argv = [str(script), "build_ext", *arguments]
        runpy.run_path(str(script), run_name="__main__")


def main(action: str, *given: str) -> None:
    if action == "describe":
        describe()
    elif action == "headers":
        print(added_headers(given[0], Path(given[1])))
    else:
        build(given[0], given[1], Path(given[2]), Path(given[3]), Path(given[4]).absolute(), list(given[5:]))


if __name__ == "__main__":
    main(*sys.argv[1:])
