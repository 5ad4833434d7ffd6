# shellcheck shell=bash disable=SC2154 # toolchains.sh sets cache_dir, env_dir and llvm_dir
# Makes a ROCm of Debian's packages that works outside Debian, and without root. docs/setup.md describes the result.

# The libraries that hold kernels have 40 to 630 MB each. The runtime and the LLVM that it needs are below this.
largest_rocm_package=36000000
# Raise this when the layout changes, so that the cache gets a new folder.
rocm_layout=3

rocm_packages=(libamdhip64-dev hipcc libamd-comgr-dev libhsa-runtime-dev libhipcub-dev librocprim-dev librocthrust-dev
  libhipblas-dev libhipblas-common-dev libhipblaslt-dev librocblas-dev libhipfft-dev libhiprand-dev librocrand-dev
  libhipsparse-dev librocsparse-dev libhipsolver-dev librocsolver-dev librocfft-dev librccl-dev libmiopen-dev libroctx-dev libamd-smi-dev)

# newest_package NAME_PATTERN SERIES: the line of the newest version in a series such as 7.2, in whichever suite.
# A package that has no version of that series, as one that is not ROCm's, comes from Debian unstable.
newest_package() {
  grep -E "^($1) " "$cache_dir/apt/packages" |
    awk -v series="$2." '$5 == "rocm" && index($2, series) == 1 { print 2, $0 } $3 == "sid" { print 1, $0 }' |
    sort -k1,1n -k3,3V | tail -n 1 | cut -d ' ' -f 2-
}

# The series of Debian's newest HIP. With an argument such as 6.4 or 7, the newest that starts so.
newest_rocm_series() {
  awk -v start="${1:+$1.}" '$1 == "libamdhip64-dev" && substr($2, 1, length(start)) == start { print $2 }' \
    "$cache_dir/apt/packages" | sort -V | tail -n 1 | cut -d . -f 1-2
}

# Prints "TEAM NAME=VERSION" for ROCm's packages and for the small shared libraries that they need.
choose_rocm_packages() {
  # Clang 22 reads the bitcode of no later version.
  local pending=('rocm-device-libs-(1[0-9]|2[0-2])' "${rocm_packages[@]}") name version bytes team needs need
  local -A seen
  while ((${#pending[@]} > 0)); do
    read -r name version _ bytes team needs <<<"$(newest_package "${pending[0]//+/\\+}" "$1")"
    pending=("${pending[@]:1}")
    if [[ -z $name ]] || ((bytes > largest_rocm_package)); then continue; fi
    echo "$team $name=$version"
    for need in $needs; do
      if [[ $need =~ ^z?lib && $need != *-dev && -z ${seen[$need]:-} ]]; then
        seen[$need]=1
        pending+=("$need")
      fi
    done
  done
}

# write_script FILE WORD...: a script that runs those words with its own arguments after them.
write_script() {
  local file=$1
  shift
  printf '#!/bin/bash\nexec %s "$@"\n' "${*@Q}" >"$file" && chmod +x "$file"
}

# Debian's programs and libraries need a newer C library than many machines have, so they start with Debian's own.
add_rocm_programs() {
  local rocm=$1 system=$2/usr/lib/x86_64-linux-gnu program
  mkdir -p "$rocm/libexec"
  cat >"$rocm/libexec/hipshift-start" <<SCRIPT
#!/bin/bash
exec ${system@Q}/ld-linux-x86-64.so.2 --library-path \\
  ${system@Q}:"\${LD_LIBRARY_PATH:+\$LD_LIBRARY_PATH:}"${rocm@Q}/lib/x86_64-linux-gnu "\$@"
SCRIPT
  for program in hipcc hipconfig; do
    mv "$rocm/bin/$program" "$rocm/libexec/$program" || return
    cat >"$rocm/bin/$program" <<SCRIPT
#!/bin/bash
rocm=${rocm@Q}
export ROCM_PATH=\$rocm HIP_PATH=\$rocm HIP_CLANG_PATH=\${HIP_CLANG_PATH:-\$rocm/compilers} HIP_PLATFORM=\${HIP_PLATFORM:-amd}
exec "\$rocm/libexec/hipshift-start" "\$rocm/libexec/$program" "\$@"
SCRIPT
  done
  chmod +x "$rocm/libexec/hipshift-start" "$rocm"/bin/{hipcc,hipconfig}
}

# Compilers that find this ROCm and the machine's other libraries, and not the CUDA that lies beside them.
add_rocm_compilers() {
  local rocm=$1 series=$2 folder=$1/compilers name
  local bitcode=("$rocm"/lib/llvm-*/lib/clang/*/amdgcn/bitcode) libraries=$rocm/lib/x86_64-linux-gnu
  local search=(-idirafter /usr/local/include -idirafter /usr/include/x86_64-linux-gnu -idirafter /usr/include)
  local link=("-Wl,-rpath=$libraries,-rpath=$env_dir/lib,--enable-new-dtags,--allow-shlib-undefined")
  local last=("-Wl,-L$env_dir/lib,-L/usr/local/lib,-L/usr/lib/x86_64-linux-gnu,-L/usr/lib64")
  local clang=("--rocm-path=$rocm" "--rocm-device-lib-path=${bitcode[0]}" -isystem "$rocm/include" "-L$libraries")
  [[ -d ${bitcode[0]} ]] || {
    say "Debian has no device libraries of ROCm $series that Clang 22 can read"
    return 1
  }
  # Up to GCC 12, <string> brought <cstdint> with it, and many programs count on that.
  mkdir -p "$folder/older-gcc/bits"
  printf '%s\n' '#include <cstdint>' '#include_next <bits/char_traits.h>' >"$folder/older-gcc/bits/char_traits.h"
  search+=(-isystem "$folder/older-gcc")
  if [[ -d $llvm_dir/x86_64-conda-linux-gnu/sysroot ]]; then
    clang+=("--sysroot=$llvm_dir/x86_64-conda-linux-gnu/sysroot")
    last=("-Wl,-L$llvm_dir/x86_64-conda-linux-gnu/sysroot/usr/lib64" "${last[@]}")
  fi
  if [[ $series == 6.* ]]; then
    # These headers read a macro that Clang 22 no longer defines.
    printf '%s\n' '#if defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__)' '#define __AMDGCN_WAVEFRONT_SIZE 32' \
      '#else' '#define __AMDGCN_WAVEFRONT_SIZE 64' '#endif' >"$folder/wavefront.h"
    clang+=(-imacros "$folder/wavefront.h")
  fi
  # Clang does not warn of a configuration file's unused options. It puts those with a $ last, and only when it links.
  { printf '"%s"\n' "${clang[@]}" "${search[@]}" "${link[@]}" && printf '"$%s"\n' "${last[@]}"; } >"$folder/clang.cfg"
  for name in clang clang++; do
    write_script "$folder/$name" "$llvm_dir/bin/$name" --no-default-config "--config=$folder/clang.cfg"
  done
  for name in gcc g++ cc c++; do write_script "$folder/$name" "$env_dir/bin/$name" "${search[@]}" "${link[@]}" "${last[@]}"; done
  # The machine's own compilers, such as gfortran, must link with these libraries and this C++ library too.
  mkdir "$folder/c++-library" && ln -s "$env_dir/lib/libstdc++.so" "$folder/c++-library"
  write_script "$folder/ld" /usr/bin/ld --allow-shlib-undefined "-L$folder/c++-library" "-rpath=$libraries:$env_dir/lib"
  ln -s "$env_dir"/bin/{cmake,ctest,make,ninja} "$folder"
}

# The functions that a library's main header declares.
declared_functions() {
  local rocm=$1 name=${2,,}
  [[ -e $rocm/include/$name/$name.h ]] || return 0
  "$rocm/compilers/clang++" -D__HIP_PLATFORM_AMD__ -w -fsyntax-only -Xclang -ast-dump -x c++ "$rocm/include/$name/$name.h" |
    sed -nE "s/^[|\` -]*FunctionDecl [^']* (${name/rccl/nccl}[a-z0-9_]*) '.*/\1/Ip" | sort -u
}

# Programs link with a stub in place of each library that was too large to fetch, and load the real one on a machine
# that has it. ROCm's CMake packages name the files. A mark beside each keeps hipshift from running a program with it.
add_library_stubs() {
  local rocm=$1 libraries=$1/lib/x86_64-linux-gnu file name soname
  while read -r file; do
    [[ ! -e $libraries/$file ]] || continue
    if [[ $file == *.a ]]; then
      echo '!<arch>' >"$libraries/$file"
      continue
    fi
    name=${file#lib} name=${name%%.*} soname=${file%"${file#*.so.*.}"} soname=${soname%.} soname=${soname:-$file}
    {
      cat <<STUB
#include <stdio.h>
#include <stdlib.h>
static void missing(void) {
  fputs("hipshift: this ROCm has only a stub of lib$name. Install ROCm and set ROCM_PATH.\n", stderr);
  abort();
}
STUB
      declared_functions "$rocm" "$name" | sed 's/.*/void &(void) __attribute__((alias("missing")));/'
    } | "$env_dir/bin/gcc" -shared -fPIC -x c - -Wl,-soname,"$soname" -o "$libraries/$file" || return
    touch "$libraries/$file.stub"
    [[ $soname == "$file" ]] || ln -sf "$file" "$libraries/$soname"
  done < <(grep -rhoE '/lib[A-Za-z0-9_-]+\.(so\.[0-9.]+|a\b)' "$libraries/cmake" | cut -c 2- | sort -u)
}

# Builds look for libraries and CMake packages where AMD's installer puts them.
add_usual_places() {
  local rocm=$1 file relative
  (cd "$rocm/lib" && ln -s x86_64-linux-gnu/*.so x86_64-linux-gnu/*.so.*[0-9] .) || return
  for file in "$rocm"/lib/x86_64-linux-gnu/cmake/*/*{-config,-config-version,Config,ConfigVersion,FindHIP}.cmake; do
    [[ -e $file ]] || continue
    relative=${file#"$rocm"/lib/x86_64-linux-gnu/}
    mkdir -p "$(dirname "$rocm/lib/$relative")"
    # A link would not do: a package finds its prefix by the depth of its own file.
    printf 'include([==[%s]==])\n' "$file" >"$rocm/lib/$relative"
  done
}

# debian_rocm VERSION: prints the folder of Debian's newest ROCm of that version, or of any. Fetches it once.
debian_rocm() {
  local prefix series chosen ours theirs
  prefix=$(folder_for "rocm${1:+-$1}" "$rocm_layout" "$env_dir" "$llvm_dir" "${rocm_packages[@]}")
  if [[ ! -e $prefix/.complete ]]; then
    update_debian_index || return
    series=$(newest_rocm_series "$1")
    [[ -n $series ]] || {
      say "Debian has no ROCm $1"
      return 1
    }
    say "fetching ROCm $series"
    chosen=$(choose_rocm_packages "$series")
    mapfile -t ours < <(sed -n 's/^rocm //p' <<<"$chosen")
    mapfile -t theirs < <(sed -n 's/^other //p' <<<"$chosen")
    rm -rf "$prefix"
    unpack_debian "$prefix" "${ours[@]}" && unpack_debian "$prefix/system" "${theirs[@]}" &&
      add_rocm_programs "$prefix/usr" "$prefix/system" && add_rocm_compilers "$prefix/usr" "$series" &&
      add_library_stubs "$prefix/usr" && add_usual_places "$prefix/usr" && touch "$prefix/.complete" || return
  fi
  echo "$prefix/usr"
}
