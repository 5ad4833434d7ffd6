# shellcheck shell=bash
# Fetches the compilers and headers that hipshift needs into a cache outside the checkout.
# Sourced by the other scripts; `fetch_toolchains` sets env_dir, llvm_dir, cuda_dir, rocm_dir,
# debian_rocm_dir, hip_nvidia_dir, device_libs_dir and samples_dir.

# shellcheck source=tools/debian.sh
source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"
# shellcheck source=tools/debian_rocm.sh
source "$(dirname "${BASH_SOURCE[0]}")/debian_rocm.sh"

cache_dir=${HIPSHIFT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/hipshift}

say() { printf 'setup: %s\n' "$*" >&2; }
fail() {
  say "$*"
  exit 2
}

# A folder is named for its contents, so a changed package list never meets a stale folder.
folder_for() {
  local name=$1
  shift
  printf '%s/%s-%s' "$cache_dir" "$name" "$(printf '%s\n' "$@" | sha256sum | cut -c1-10)"
}

find_conda() {
  local candidate
  for candidate in "${MAMBA_EXE:-}" micromamba mamba "${CONDA_EXE:-}" conda; do
    if [[ -n $candidate ]] && command -v "$candidate"; then return; fi
  done
  fail "micromamba, mamba or conda is needed to fetch the compilers, and none is on PATH. Install one of them, or build with plain cmake as docs/setup.md describes."
}

# An environment cannot be renamed into place, so a marker tells a whole one from an interrupted one.
create_environment() {
  local prefix=$1 what=$2 conda
  shift 2
  [[ -e $prefix/.complete ]] && return
  conda=$(find_conda) || exit
  say "installing $what into $prefix, once"
  rm -rf "$prefix"
  CONDA_PKGS_DIRS=$cache_dir/conda-packages "$conda" create --yes --quiet --prefix "$prefix" \
    --override-channels --channel conda-forge "$@" >&2 || fail "$conda could not create $prefix"
  touch "$prefix/.complete"
}

# Adds packages without their dependencies, which for CUDA's libraries would be 3 GB of binaries.
add_headers() {
  local prefix=$1 marker conda
  shift
  marker=$prefix/.$(basename "$(folder_for headers "$@")")
  [[ -e $marker ]] && return
  conda=$(find_conda) || exit
  say "installing $*"
  CONDA_PKGS_DIRS=$cache_dir/conda-packages "$conda" install --yes --quiet --prefix "$prefix" --no-deps \
    --override-channels --channel conda-forge "$@" >&2 || fail "$conda could not install $*"
  touch "$marker"
}

# The first of these folders that is a ROCm, or else holds one as core or core-VERSION.
first_rocm() {
  local place prefix
  for place in "$@"; do
    while IFS= read -r prefix; do
      if [[ -e $prefix/include/hip/hip_runtime.h ]]; then
        echo "$prefix"
        return
      fi
    done < <(printf '%s\n' "$place" "$place/core" && printf '%s\n' "$place"/core-[0-9]* | sort -rV)
  done
  return 1
}

own_rocm() {
  local versions
  if [[ -n ${ROCM_PATH:-} ]]; then
    first_rocm "$ROCM_PATH" || echo "$ROCM_PATH"
  elif command -v hipconfig >/dev/null; then
    hipconfig --rocmpath
  else
    mapfile -t versions < <(printf '%s\n' /opt/rocm-[0-9]* | sort -rV)
    first_rocm /opt/rocm "${versions[@]}" || true
  fi
}

# The emulator's LLVM 22 cannot read the device libraries of a ROCm whose own Clang is newer.
needs_device_libs() {
  local clang version
  for clang in "$rocm_dir"/{llvm,lib/llvm}/bin/clang++; do
    if [[ -z $device_libs_dir && -x $clang ]] && version=$("$clang" -dumpversion) && ((${version%%.*} > 22)); then return; fi
  done
  return 1
}

fetch_environment() {
  local packages=(gxx=14 cmake ninja make ccache fmt gtest cli11 nlohmann_json tomlplusplus shellcheck)
  [[ -n $llvm_dir ]] || packages+=(clangdev=22 llvmdev=22 lld=22 clangxx=22 clang-tools=22)
  # Clang's CUDA mode includes a cuRAND header in every unit.
  [[ -n $cuda_dir ]] || packages+=(cuda-version=12.9 cuda-nvcc-impl cuda-cudart-dev cuda-cudart-static
    cuda-profiler-api cuda-driver-dev cuda-cccl libcurand-dev)
  env_dir=$(folder_for env "${packages[@]}")
  create_environment "$env_dir" "the compilers (about 5 GB)" "${packages[@]}"
  local headers=(inja libboost-headers eigen libopenblas libgfortran5)
  [[ -n $cuda_dir ]] || headers+=(cuda-version=12.9 libcublas-dev libcufft-dev libcusparse-dev libcusolver-dev
    cuda-nvrtc cuda-nvrtc-dev cuda-nvtx-dev cuda-nvml-dev nccl=2.32 libcudnn-dev=9.10)
  add_headers "$env_dir" "${headers[@]}"
  llvm_dir=${llvm_dir:-$env_dir}
  cuda_dir=${cuda_dir:-$env_dir}
}

# Debian's newest is fetched beside the machine's own too: the emulator is built against its headers.
fetch_rocm() {
  local wanted=${HIPSHIFT_ROCM_VERSION:-}
  debian_rocm_dir=$(debian_rocm '') || debian_rocm_dir=
  if [[ -n $wanted ]]; then
    rocm_dir=$(debian_rocm "$wanted") || fail "could not fetch ROCm $wanted. Unset HIPSHIFT_ROCM_VERSION, or set ROCM_PATH."
  fi
  rocm_dir=${rocm_dir:-$debian_rocm_dir}
  [[ -n $rocm_dir ]] || fail "could not fetch ROCm. Set ROCM_PATH to a ROCm 6.4 or later."
  if needs_device_libs; then
    device_libs_dir=$debian_rocm_dir
    [[ -n $device_libs_dir ]] || say "no hip-emu target: set HIPSHIFT_DEVICE_LIBS to a ROCm whose Clang is 22 or older"
  fi
}

fetch_optional_parts() {
  local prefix
  if [[ -z $hip_nvidia_dir ]]; then
    # The newest Debian package that has HIP's NVIDIA headers.
    prefix=$(folder_for hip-nvidia libamdhip64-dev/trixie)
    if unpack_debian "$prefix" libamdhip64-dev/trixie; then hip_nvidia_dir=$prefix/usr; else
      say "no hip-nvidia target: set HIPSHIFT_HIP_NVIDIA to a prefix with include/hip/nvidia_detail"
    fi
  fi
  if [[ -z $samples_dir ]]; then
    prefix=$(folder_for samples nvidia-cuda-samples/sid)
    if unpack_debian "$prefix" nvidia-cuda-samples/sid; then
      samples_dir=$prefix/usr/share/doc/nvidia-cuda-toolkit/examples
    else
      say "no NVIDIA samples: set HIPSHIFT_CUDA_SAMPLES to a folder with Common/ and Samples/"
    fi
  fi
}

# For extensions, where the user's Python has no PyTorch. A build for the CPU has all that hipshift needs.
# `fetch_pytorch NAME VERSION` is for the tests, which want another version too.
fetch_pytorch() {
  mkdir -p "$cache_dir"
  {
    flock 9
    create_environment "$cache_dir/${1:-pytorch}" "PyTorch (about 2 GB)" "pytorch=${2:-*}=cpu*" setuptools
  } 9>"$cache_dir/lock"
}

# For the tests: ROCm 6.4, for as long as Debian has it. Sets oldest_rocm_dir.
fetch_oldest_rocm() {
  {
    flock 9
    # shellcheck disable=SC2034 # for the caller
    oldest_rocm_dir=$(debian_rocm 6.4) || oldest_rocm_dir=
  } 9>"$cache_dir/lock"
}

fetch_toolchains() {
  llvm_dir=${HIPSHIFT_LLVM:-}
  cuda_dir=${CUDA_PATH:-}
  rocm_dir=$(own_rocm)
  hip_nvidia_dir=${HIPSHIFT_HIP_NVIDIA:-}
  device_libs_dir=${HIPSHIFT_DEVICE_LIBS:-}
  samples_dir=${HIPSHIFT_CUDA_SAMPLES:-}
  mkdir -p "$cache_dir" || fail "cannot create $cache_dir. Set HIPSHIFT_CACHE to a folder that you can write."
  {
    flock 9
    fetch_environment
    fetch_rocm
    fetch_optional_parts
  } 9>"$cache_dir/lock"
}
