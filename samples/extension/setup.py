from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

setup(
    name="row_sums",
    ext_modules=[
        CUDAExtension(
            "row_sums",
            ["row_sums.cu"],
            extra_compile_args={"cxx": [], "nvcc": ["-O3", "--expt-relaxed-constexpr", "-lineinfo"]},
        )
    ],
    cmdclass={"build_ext": BuildExtension.with_options(no_python_abi_suffix=True)},
)
