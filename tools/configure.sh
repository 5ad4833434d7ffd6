# shellcheck shell=bash disable=SC2154 # fetch_toolchains sets the variables
# `configure FOLDER [OPTION...]` sets up a build folder with the toolchains that `fetch_toolchains` has found.

configure() {
  local folder=$1 root launcher
  shift
  root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
  # Without that sloppiness, ccache passes over whatever uses a precompiled header.
  launcher="$env_dir/bin/cmake;-E;env;CCACHE_DIR=$cache_dir/ccache;CCACHE_BASEDIR=$root"
  launcher+=";CCACHE_SLOPPINESS=pch_defines,time_macros;$env_dir/bin/ccache"
  "$env_dir/bin/cmake" -S "$root" -B "$folder" -G Ninja --log-level=WARNING \
    -DCMAKE_MAKE_PROGRAM="$env_dir/bin/ninja" \
    -DCMAKE_C_COMPILER="$env_dir/bin/gcc" \
    -DCMAKE_CXX_COMPILER="$env_dir/bin/g++" \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$launcher" \
    -DCMAKE_PREFIX_PATH="$llvm_dir;$env_dir" \
    -DCMAKE_COMPILE_WARNING_AS_ERROR="${HIPSHIFT_WERROR:-OFF}" \
    -DHIPSHIFT_CUDA="$cuda_dir" \
    -DHIPSHIFT_ROCM="$rocm_dir" \
    -DHIPSHIFT_DEBIAN_ROCM="$debian_rocm_dir" \
    -DHIPSHIFT_HIP_NVIDIA="$hip_nvidia_dir" \
    -DHIPSHIFT_DEVICE_LIBS="$device_libs_dir" \
    -DHIPSHIFT_CUDA_SAMPLES="$samples_dir" "$@" >&2
}
