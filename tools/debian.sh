# shellcheck shell=bash disable=SC2154 # toolchains.sh sets cache_dir
# Unpacks Debian's packages into the cache, on any machine that has apt.

debian_mirror() {
  if [[ -n ${HIPSHIFT_DEBIAN_MIRROR:-} ]]; then
    echo "$HIPSHIFT_DEBIAN_MIRROR"
  else
    # shellcheck disable=SC2016 # apt expands the field, not the shell
    apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -E '/debian(\.list)?/?$' | sed -n 1p
  fi
}

# apt with its own sources and state: it needs no root and changes nothing in the system.
private_apt() {
  local state=$cache_dir/apt
  apt-get -qq -oDir::Etc::SourceList="$state/sources.list" -oDir::Etc::SourceParts=/dev/null \
    -oDir::State::Lists="$state/lists" -oDir::Cache="$state/cache" -oDir::State::status=/dev/null \
    -oAPT::Sandbox::User="$(id -un)" -oAcquire::Retries=3 "$@"
}

update_debian_index() {
  [[ -n ${debian_index_is_fresh:-} ]] && return
  local keyring=${HIPSHIFT_DEBIAN_KEYRING:-/usr/share/keyrings/debian-archive-keyring.gpg} mirror suite
  if ! command -v apt-get >/dev/null || ! mirror=$(debian_mirror) || [[ -z $mirror || ! -e $keyring ]]; then
    say "Debian's packages need apt-get, a Debian mirror (HIPSHIFT_DEBIAN_MIRROR) and its keyring (HIPSHIFT_DEBIAN_KEYRING)"
    return 1
  fi
  mkdir -p "$cache_dir"/apt/{lists/partial,cache/archives/partial}
  for suite in experimental sid trixie; do
    echo "deb [signed-by=$keyring] $mirror $suite main contrib"
  done >"$cache_dir/apt/sources.list"
  private_apt update >&2 && list_debian_packages >"$cache_dir/apt/packages" && debian_index_is_fresh=1
}

# A line for each version of each package: name, version, suite, bytes, "rocm" or "other", and the names that it needs.
list_debian_packages() {
  local suite index
  # shellcheck disable=SC2016 # apt expands the fields, not the shell
  private_apt indextargets --format '$(RELEASE) $(FILENAME)' 'Identifier: Packages' | while read -r suite index; do
    /usr/lib/apt/apt-helper cat-file "$index" | awk -v suite="$suite" '
      $1 == "Package:" { name = $2; team = "other"; needs = "" }
      $1 == "Version:" { version = $2 }
      $1 == "Maintainer:" && /ROCm/ { team = "rocm" }
      $1 == "Depends:" { needs = substr($0, 10); gsub(/\([^)]*\)|\|[^,]*/, "", needs); gsub(/,/, " ", needs) }
      $1 == "Size:" { print name, version, suite, $2, team, needs }'
  done
}

# Unpacks Debian packages into a folder that appears only when it is whole.
unpack_debian() {
  local prefix=$1 downloads package
  shift
  [[ -d $prefix ]] && return
  update_debian_index || return
  say "downloading $# of Debian's packages into $prefix"
  downloads=$(folder_for debs/packages "$@")
  mkdir -p "$downloads"
  (cd "$downloads" && private_apt download "$@" >&2) || return
  rm -rf "$prefix.partial"
  mkdir -p "$prefix.partial"
  for package in "$downloads"/*.deb; do dpkg-deb -x "$package" "$prefix.partial" || return; done
  mv "$prefix.partial" "$prefix" && rm -r "$downloads"
}
